// The path policy asks on every edit, so nothing more is loaded unless the file exists.
import { isFile } from "../../platform/files.ts";
import type { Machine } from "../../platform/machine.ts";
import { dirname, join, normalize } from "../../platform/paths.ts";
import type { Scope } from "../../protection/scope.ts";
import { stateHome } from "../../state/home.ts";

export function customStackFile(machine: Machine): string {
  return join(stateHome(machine), "detect-stack.local.js");
}

/** `key` is `path` in its canonical spelling, which is in lower case. */
export async function isCustomLockfile(path: string, key: string, scope: Scope): Promise<boolean> {
  if (!isFile(customStackFile(scope.machine))) return false;
  const { lockfilesIn } = await import("./detect.ts");
  const names = await lockfilesIn(dirname(path), scope);
  return names.some((name) => key.endsWith(`/${normalize(name).toLowerCase()}`));
}
