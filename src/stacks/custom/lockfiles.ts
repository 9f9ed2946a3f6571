// The path policy asks on every edit, so nothing more is loaded unless the file exists.
import { isFile } from "../../platform/files.ts";
import type { Machine } from "../../platform/machine.ts";
import { dirname, join } from "../../platform/paths.ts";
import type { Scope } from "../../protection/scope.ts";
import { stateHome } from "../../state/home.ts";

export function customStackFile(machine: Machine): string {
  return join(stateHome(machine), "detect-stack.local.js");
}

/** The names that the custom stack protects in the folder of `path`. */
export async function customLockfiles(path: string, scope: Scope): Promise<readonly string[]> {
  if (!isFile(customStackFile(scope.machine))) return [];
  const { lockfilesIn } = await import("./detect.ts");
  return lockfilesIn(dirname(path), scope);
}
