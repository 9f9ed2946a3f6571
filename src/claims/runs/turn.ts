// What the current turn did, for the checks that compare a message with git.
import type { CommandStep, SessionRecord, Step } from "../../hosts/record.ts";
import type { Machine } from "../../platform/machine.ts";
import { filesWrittenBy } from "./edits.ts";
import { EventReader } from "./events.ts";
import { type GitAction, gitActionsIn, namesakesIn, usesGitElsewhere } from "./git_actions.ts";
import { isPlainlyIdle } from "./names.ts";
import type { Line } from "./outcome.ts";
import { reachOf } from "./reach.ts";

export type { GitAction };

export interface TurnFacts {
  /** When the person last spoke, or 0 if the record does not say. */
  readonly startedAt: number;
  /** Oldest first. A call that was denied is left out. */
  readonly git: readonly GitAction[];
  /** What the turn pushed or tagged with another program, which a message may mean instead. */
  readonly namesakes: ReadonlySet<GitAction["kind"]>;
  /** Absolute: what file tools changed, and what commands wrote by name. */
  readonly editedFiles: readonly string[];
  /** Whether a run of tests, a type checker or a linter failed. */
  readonly hadFailingRun: boolean;
  /** False where part of the turn is not on record, so that an absence proves nothing. */
  readonly complete: boolean;
}

const CHECKER =
  /\b(?:tsc|vue-tsc|eslint|biome|oxlint|mypy|pyright|ruff|flake8|pylint|clippy|golangci-lint|vet|rubocop|phpstan|psalm|shellcheck|lint|type-?check|check|build)\b/;
const CHECKER_COMPLAINS =
  /\berror(?: TS\d+|\[E\d+\])?: |^Found [1-9]\d* errors?|^✖ [1-9]\d* problems? \([1-9]|^[1-9]\d* errors?, |^\S{1,200}\.\w+:\d+:\d+: /m;
const TOOL_USES_GIT = /commit|push|merge|tag|release|create_or_update_file/i;

/** Gathers a turn's facts from its steps, given newest first. */
export class TurnReader {
  readonly #git: GitAction[] = [];
  readonly #namesakes = new Set<GitAction["kind"]>();
  readonly #edited = new Set<string>();
  #hadFailingRun = false;
  #complete = true;

  constructor(private readonly events: EventReader) {}

  take(step: Step): void {
    if (step.kind === "gap") this.#complete = false;
    else if (step.kind === "tool") {
      if (TOOL_USES_GIT.test(step.name) || /\bgit\b/.test(step.input)) this.#complete = false;
    } else if (step.kind === "edit") {
      if (step.tookEffect()) { for (const path of step.paths) this.#edited.add(path); }
    } else if (step.kind === "command") {
      if (!isPlainlyIdle(step.text) || CHECKER.test(step.text)) this.#takeCommand(step);
    }
  }

  #takeCommand(step: CommandStep & Step): void {
    const result = step.result();
    if (result.ending === "denied") return;
    const line = this.events.lineOf(step);
    const { lines } = this.events;
    this.#git.push(...gitActionsIn(line.runs, result, lines, step.cwd).reverse());
    for (const kind of namesakesIn(line.runs)) this.#namesakes.add(kind);
    if (usesGitElsewhere(line.runs)) this.#complete = false;
    for (const path of filesWrittenBy(line.runs, lines)) this.#edited.add(path);
    this.#hadFailingRun ||= checkerFailed(line, result.ending, result.output) ||
      this.events.eventsOf(step).some((event) =>
        event.kind === "run" && event.outcome.verdict === "failed"
      );
  }

  facts(startedAt: number): TurnFacts {
    return {
      startedAt,
      git: this.#git.toReversed(),
      namesakes: this.#namesakes,
      editedFiles: [...this.#edited].reverse(),
      hadFailingRun: this.#hadFailingRun,
      complete: this.#complete,
    };
  }
}

function checkerFailed({ runs }: Line, ending: number | string, output: string): boolean {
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

export function readTurn(record: SessionRecord, machine: Machine): TurnFacts {
  const turn = new TurnReader(new EventReader(machine));
  for (const step of record.steps()) {
    if (step.kind === "prompt") return turn.facts(step.at);
    turn.take(step);
  }
  return turn.facts(0);
}
