// Whether the current turn met a failure that the agent may have wished away.
import type { CommandResult, SessionRecord } from "../../hosts/record.ts";
import { ofEveryLanguage } from "../../stacks/languages.ts";
import type { LineTracer } from "../lines.ts";
import { EventReader } from "./events.ts";
import type { TracedLine } from "./outcome.ts";
import { reachOf } from "./reach.ts";

const CHECKERS = ofEveryLanguage(({ checkerPrograms }) => checkerPrograms).join("|");
const CHECKER = new RegExp(`\\b(?:${CHECKERS}|vet|lint|type-?check|check|build)\\b`);
const CHECKER_COMPLAINS =
  /\berror(?: TS\d+|\[E\d+\])?: |^Found [1-9]\d* errors?|^✖ [1-9]\d* problems? \([1-9]|^[1-9]\d* errors?, |^\S{1,200}\.\w+:\d+:\d+: /m;

/**
 * The files that the turn was done with before its first failure, of tests, a type checker or a
 * linter. Undefined for a turn with no failure.
 */
export function editsBeforeFailure(record: SessionRecord, lines: LineTracer): string[] | undefined {
  const reader = new EventReader(lines);
  const edited = new Set<string>();
  /** How many of the files, newest first, were changed after the oldest failure so far. */
  let later: number | undefined;
  for (const step of record.steps()) {
    if (step.kind === "prompt") break;
    for (const event of reader.eventsOf(step)) {
      if ("paths" in event) event.paths.forEach((path) => edited.add(path));
      else if (event.kind === "run" && event.outcome.verdict === "failed") later = edited.size;
    }
    const mayCheck = step.kind === "command" && CHECKER.test(step.text);
    if (mayCheck && checkerFailed(reader.lineOf(step), step.result())) later = edited.size;
  }
  return later === undefined ? undefined : [...edited].slice(later);
}

function checkerFailed({ runs }: TracedLine, { ending, output }: CommandResult): boolean {
  const reaches = reachOf(runs);
  return runs.some(({ program, argv }, i) => {
    if (
      /^(?:git|echo|cat|ls|grep|rg|cd|rm|mkdir)$/.test(program) ||
      !CHECKER.test([program, ...argv.slice(1, 3)].join(" "))
    ) return false;
    return reaches[i].status === "hidden"
      ? CHECKER_COMPLAINS.test(output)
      : typeof ending === "number" && ending !== 0;
  });
}
