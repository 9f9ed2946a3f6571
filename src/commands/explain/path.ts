import { lines } from "../../cli/terminal.ts";
import { isDirectory } from "../../platform/files.ts";
import { expandHome, resolve } from "../../platform/paths.ts";
import { printable } from "../../platform/text.ts";
import { judgeEdit } from "../../protection/edits.ts";
import { judgeRead } from "../../protection/reads.ts";
import type { Scope } from "../../protection/scope.ts";
import { describeVerdict, type Explanation, verdictOf } from "./verdict.ts";

/** Whether an agent's file tools may write, delete and read a path. */
export async function explainPath(
  spelled: string,
  cwd: string,
  scope: Scope,
): Promise<Explanation> {
  const { config, machine } = scope;
  const path = resolve(cwd, expandHome(spelled, machine.home));
  const change = async (operation: "write" | "delete") => {
    const changes = [{ path, spelled, operation, wholeTree: isDirectory(path) }];
    return verdictOf(await judgeEdit(changes, scope), "protect-files", config);
  };
  const [write, remove] = [await change("write"), await change("delete")];
  const unreadable = judgeRead({ path, isShown: true }, scope);
  const read = verdictOf(unreadable ? [unreadable] : [], "read-guard", config);
  const isSame = remove.messages.join() === write.messages.join();
  const text = lines(
    printable(path),
    `write:  ${describeVerdict(write)}`,
    `delete: ${describeVerdict(isSame ? { ...remove, messages: [], note: undefined } : remove)}`,
    `read:   ${describeVerdict(read)}`,
    config.hooks["read-guard"] === "off" && "  The read guard is off.",
  );
  return { json: { path, ...write, delete: remove, read }, text };
}
