import { print } from "../cli/terminal.ts";
import { isDirectory } from "../platform/files.ts";
import { expandHome, resolve } from "../platform/paths.ts";
import { printable } from "../platform/text.ts";
import { judgeEdit } from "../protection/edits.ts";
import { judgeRead } from "../protection/reads.ts";
import type { Scope } from "../protection/scope.ts";
import { printExplanation, printVerdict, verdictOf } from "./explain_verdict.ts";

/** Prints whether an agent's file tools may write, delete and read a path. */
export async function explainPath(
  spelled: string,
  cwd: string,
  scope: Scope,
  json: boolean,
): Promise<number> {
  const { config, machine } = scope;
  const path = resolve(cwd, expandHome(spelled, machine.home));
  const change = async (operation: "write" | "delete") => {
    const changes = [{ path, spelled, operation, wholeTree: isDirectory(path) }];
    return verdictOf(await judgeEdit(changes, scope), "protect-files", config);
  };
  const [write, remove] = [await change("write"), await change("delete")];
  const unreadable = judgeRead({ path, isShown: true }, scope);
  const read = verdictOf(unreadable ? [unreadable] : [], "read-guard", config);
  if (json) {
    printExplanation({ path, ...write, delete: remove, read });
    return 0;
  }
  print(printable(path));
  printVerdict(write, "write:  ");
  const isSame = remove.messages.join() === write.messages.join();
  printVerdict(isSame ? { ...remove, messages: [], note: undefined } : remove, "delete: ");
  printVerdict(read, "read:   ");
  if (config.hooks["read-guard"] === "off") print("  The read guard is off.");
  return 0;
}
