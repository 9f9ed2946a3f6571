// What is wrong with a file tool's changes.
import { exists } from "../platform/files.ts";
import { type Denial, levelOf } from "./denial.ts";
import type { Loss } from "./losses/loss.ts";
import type { Scope } from "./scope.ts";
import type { Write } from "./write_rules.ts";
import { judgeWrite } from "./writes.ts";

export async function judgeEdit(changes: readonly Write[], scope: Scope): Promise<Denial[]> {
  const denials: Denial[] = [];
  for (const change of changes) {
    const denial = await judgeWrite(change, scope);
    if (denial) denials.push(denial);
  }
  const losses = changes.flatMap((change, i) => lossOf(change, changes[i + 1]) ?? []);
  if (losses.length === 0 || denials.some((it) => levelOf(it, scope.config) === "block")) {
    return denials;
  }
  const { judgeLosses } = await import("./losses/judge.ts");
  return [...denials, ...[...(await judgeLosses(losses, scope)).values()].flat()];
}

/** An edit of a part loses nothing that the turn's restore point lacks, and costs no look at git. */
function lossOf(change: Write, next: Write | undefined): Loss | undefined {
  const { path, operation, wholeTree } = change;
  if (operation === "delete") {
    // A patch's move is a delete, and then a whole file that its hunks drive.
    const isMoved = next?.script !== undefined && wholeTextOf(next) !== undefined;
    return isMoved ? undefined : { how: wholeTree ? "sweep" : "delete", paths: [path] };
  }
  const text = wholeTextOf(change);
  if (text === undefined || !exists(path)) return undefined;
  return { how: "replace", paths: [path], text };
}

/** The new text, if nothing of the old one bears on it. */
function wholeTextOf({ rewrite }: Write): string | undefined {
  const text = rewrite?.("");
  return text !== undefined && text === rewrite?.("other text") ? text : undefined;
}
