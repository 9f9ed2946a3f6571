// The path policy asks on every edit, so nothing more is loaded unless the file exists.
import { isFile } from "../../platform/files.ts";
import type { Machine } from "../../platform/machine.ts";
import { join } from "../../platform/paths.ts";
import type { Scope } from "../../protection/scope.ts";
import { stateHome } from "../../state/home.ts";

export function customStackFile(machine: Machine): string {
  return join(stateHome(machine), "detect-stack.local.js");
}

/** `scope`, with the custom stack's lockfiles protected too. */
export function withCustomLockfiles<T extends Scope>(scope: T): T {
  const known = new Map<string, readonly string[]>();
  let isBroken = false;
  return {
    ...scope,
    async customLockfiles(folder: string) {
      if (isBroken || !isFile(customStackFile(scope.machine))) return [];
      const names = known.get(folder) ??
        await (await import("./detect.ts")).lockfilesIn(folder, scope);
      // A file that hangs is waited for once, however many paths a command writes.
      isBroken = !names;
      known.set(folder, names ?? []);
      return names ?? [];
    },
  };
}
