// Whether the current turn met a failure that the agent may have wished away.
import type { CommandResult, SessionRecord } from "../../hosts/record.ts";
import type { Machine } from "../../platform/machine.ts";
import { EventReader } from "./events.ts";
import type { Line } from "./outcome.ts";
import { reachOf } from "./reach.ts";

const CHECKER =
  /\b(?:tsc|vue-tsc|eslint|biome|oxlint|mypy|pyright|ruff|flake8|pylint|clippy|golangci-lint|vet|rubocop|phpstan|psalm|shellcheck|lint|type-?check|check|build)\b/;
const CHECKER_COMPLAINS =
  /\berror(?: TS\d+|\[E\d+\])?: |^Found [1-9]\d* errors?|^✖ [1-9]\d* problems? \([1-9]|^[1-9]\d* errors?, |^\S{1,200}\.\w+:\d+:\d+: /m;

/** Of tests, a type checker or a linter. */
export function hadFailingRun(record: SessionRecord, machine: Machine): boolean {
  const reader = new EventReader(machine);
  for (const step of record.steps()) {
    if (step.kind === "prompt") break;
    if (step.kind !== "command") continue;
    const testsFailed = reader.eventsOf(step)
      .some((event) => event.kind === "run" && event.outcome.verdict === "failed");
    if (testsFailed) return true;
    if (CHECKER.test(step.text) && checkerFailed(reader.lineOf(step), step.result())) return true;
  }
  return false;
}

function checkerFailed({ runs }: Line, { ending, output }: CommandResult): boolean {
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
