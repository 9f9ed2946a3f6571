import type { FileChange, Verdict } from "../src/hosts/event.ts";
import { readText } from "../src/platform/files.ts";
import { displayPath } from "../src/platform/paths.ts";
import { printable } from "../src/platform/text.ts";
import { type Pitfall, pitfallsOf } from "../src/ui/pitfalls.ts";
import type { Hook } from "./hook.ts";

const MAX_FILE_BYTES = 256 << 10;
const MAX_SHOWN = 5;

/** Layout and quotes do not count: the formatter has just run. */
const identity = ({ rule, source }: Pitfall): string => rule + source.replace(/[\s"';,()]/g, "");

function newPitfalls({ path, original }: FileChange): Pitfall[] {
  const text = readText(path, MAX_FILE_BYTES) ?? "";
  const found = pitfallsOf(text);
  if (found.length === 0) return [];
  const before = original?.(text) ?? "";
  const old = new Set(pitfallsOf(before.slice(0, MAX_FILE_BYTES)).map(identity));
  return found.filter((pitfall) => !old.has(identity(pitfall)));
}

export const hook: Hook<"after-tool"> = ({ call: { action }, outcome }, { machine, project }) => {
  if (action.kind !== "edit" || outcome.status !== "succeeded") return [];
  return action.changes
    .filter(({ path, operation }) => operation === "write" && /\.[jt]sx$/i.test(path))
    .flatMap((change) => {
      const file = printable(displayPath(change.path, machine.home, project));
      return newPitfalls(change).map(({ rule, line, advice }): Verdict => ({
        kind: "advise",
        rule,
        text: `Clawback UI warning, ${file}:${line}: ${advice}`,
      }));
    }).slice(0, MAX_SHOWN);
};
