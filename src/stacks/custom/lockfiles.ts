// The path policy asks on every edit, so nothing more is loaded unless the user's file exists.
import { isFile } from "../../platform/files.ts";
import type { Machine } from "../../platform/machine.ts";
import type { ToolScope } from "../check.ts";
import { customStackFile } from "./location.ts";

/** The answers by folder. One is undefined when the user's file is broken. */
const answers = new WeakMap<Machine, Map<string, readonly string[] | undefined>>();

/** The names that the user's custom stack protects in a folder. */
export async function customLockfiles(
  folder: string,
  scope: ToolScope,
): Promise<readonly string[]> {
  const { lockfiles: described = [] } = scope.config.customStack;
  if (!isFile(customStackFile(scope.machine))) return described;
  const known = answers.get(scope.machine) ?? new Map<string, readonly string[] | undefined>();
  answers.set(scope.machine, known);
  // A file that hangs is waited for once, however many paths a command writes.
  if (!known.has(folder) && ![...known.values()].includes(undefined)) {
    known.set(folder, await (await import("./detect.ts")).lockfilesIn(folder, scope));
  }
  return [...described, ...known.get(folder) ?? []];
}
