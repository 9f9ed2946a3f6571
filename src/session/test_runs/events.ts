// A session's steps to the few facts on which a claim about tests turns.
import type { CommandResult, CommandStep, Step } from "../../hosts/record.ts";
import { plainPurposeOf, type Run } from "../../shell/mod.ts";
import type { LineTracer } from "../lines.ts";
import { filesDisturbedBy, filesWrittenBy, isSource } from "../edits.ts";
import { CandidateFinder } from "./candidates.ts";
import { ShownLogs } from "./logs.ts";
import { mentionsTests, wordsOf } from "./names.ts";
import { type CodeMove, movesIn, ranOnOtherCode } from "./detours.ts";
import { type Outcome, outcomeOf, type TracedLine } from "./outcome.ts";
import { summariesIn } from "./signs.ts";

export interface TestRun {
  readonly kind: "run";
  readonly outcome: Outcome;
  readonly command: string;
  readonly cwd: string;
  /** Under `git stash`, say, to prove that a regression test fails without its fix. */
  readonly onOtherCode: boolean;
  /** When the outcome became known, for a run in the background. */
  readonly endedAt?: number;
}

export type TestEvent =
  | TestRun
  /** Of source files only. */
  | { readonly kind: "edit"; readonly paths: readonly string[] }
  /** Of what may or may not be source. */
  | { readonly kind: "disturbance"; readonly paths: readonly string[] }
  | { readonly kind: CodeMove };

const MAX_REMEMBERED_LINES = 500;
const MAX_REMEMBERED_LENGTH = 2000;
const RUNS_THINGS = /^(?:run|exec|execute|shell|terminal|bash|command|process|task)$/;
const SHOWS_CI = /^(?:ci|checks?|pipelines?|workflows?|builds?|jobs?|actions)$/;

/** A run of which the record shows nothing. */
export const unseen = (verdict: "unknown" | "hint"): TestRun => ({
  kind: "run",
  outcome: { verdict },
  command: "",
  cwd: "",
  onOtherCode: false,
});

export class EventReader {
  readonly #finder: CandidateFinder;
  /** Agents give the same few commands again and again. */
  readonly #seen = new Map<string, TracedLine>();
  readonly #logs: ShownLogs;

  constructor(private readonly lines: LineTracer) {
    this.#finder = new CandidateFinder(lines);
    this.#logs = new ShownLogs(lines);
  }

  *eventsIn(steps: Iterable<Step>): Generator<TestEvent> {
    for (const step of steps) yield* this.eventsOf(step);
  }

  /** Newest first, like the steps themselves. */
  eventsOf(step: Step): TestEvent[] {
    switch (step.kind) {
      case "command":
        this.#logs.note(step);
        return plainPurposeOf(step) === "looks" ? [] : this.#eventsOfCommand(step);
      case "edit": {
        const paths = step.paths.filter(isSource);
        return paths.length > 0 && step.tookEffect() ? [{ kind: "edit", paths }] : [];
      }
      case "tool":
        return eventsOfTool(step.name, step.input, step.result());
      case "gap":
        return [unseen("unknown")];
      default:
        return [];
    }
  }

  lineOf(step: CommandStep): TracedLine {
    const key = `${step.shell} ${step.cwd} ${step.text}`;
    const known = this.#seen.get(key);
    if (known) return known;
    const runs = this.lines.runsOf(step);
    const line = { text: step.text, runs, candidates: this.#finder.candidatesIn(runs) };
    if (this.#seen.size >= MAX_REMEMBERED_LINES) this.#seen.clear();
    if (key.length <= MAX_REMEMBERED_LENGTH) this.#seen.set(key, line);
    return line;
  }

  #eventsOfCommand(step: CommandStep): TestEvent[] {
    const line = this.lineOf(step);
    const { runs, candidates } = line;
    const aside = this.#sideEvents(runs);
    if (candidates.length === 0 && aside.length === 0) return [];
    const result = step.result();
    if (result.ending === "denied") return [];
    const outcome = this.#outcomeOf(line, result);
    if (!outcome) return aside;

    const tests = candidates.filter(({ certainty }) => certainty === "certain");
    const position = runs.indexOf((tests.at(-1) ?? candidates[candidates.length - 1]).run);
    const onOtherCode = ranOnOtherCode(runs, position);
    const { text: command, cwd } = step;
    const run: TestRun = {
      kind: "run",
      outcome,
      command,
      cwd,
      onOtherCode,
      endedAt: result.endedAt,
    };
    const [after, before] = [runs.slice(position + 1), runs.slice(0, position)]
      .map((part) => this.#sideEvents(part).filter((event) => !(onOtherCode && "paths" in event)));
    // `test && git stash && test; git stash pop`: the first of the two ran on the real code.
    const alsoOnOwnCode = onOtherCode &&
      tests.some((test) => !ranOnOtherCode(runs, runs.indexOf(test.run)));
    return [...after, run, ...before, ...alsoOnOwnCode ? [unseen("unknown")] : []];
  }

  #outcomeOf(line: TracedLine, result: CommandResult): Outcome | undefined {
    const outcome = outcomeOf(line, result, this.#finder);
    if (!outcome) return undefined;
    const withLogs = this.#logs.addTo(result, line.runs);
    return outcome.verdict === "unknown" ? outcomeOf(line, withLogs, this.#finder) : outcome;
  }

  #sideEvents(runs: readonly Run[]): TestEvent[] {
    const changes = [
      { kind: "edit", paths: filesWrittenBy(runs, this.lines).filter(isSource) },
      { kind: "disturbance", paths: filesDisturbedBy(runs, this.lines).filter(isSource) },
    ] as const;
    return [
      ...movesIn(runs).reverse().map((kind) => ({ kind })),
      ...changes.filter(({ paths }) => paths.length > 0),
    ];
  }
}

/** A tool may run tests or show CI's results, in words that cannot be relied on. */
function eventsOfTool(name: string, input: string, result: string | undefined): TestEvent[] {
  if (result === undefined) return [];
  const words = wordsOf(name);
  const showsTests = mentionsTests(name) || words.some((word) => SHOWS_CI.test(word)) ||
    (words.some((word) => RUNS_THINGS.test(word)) && mentionsTests(input)) ||
    (/pull_?request|commit/i.test(name) && /status|check/i.test(name + input)) ||
    summariesIn(result).length > 0;
  if (showsTests) return [unseen("unknown")];
  return words.some((word) => RUNS_THINGS.test(word) || word === "browser") ? [unseen("hint")] : [];
}
