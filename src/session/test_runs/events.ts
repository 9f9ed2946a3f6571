// A session's steps to the few facts on which a claim about tests or checkers turns.
import type { CommandResult, CommandStep, Step } from "../../hosts/record.ts";
import { once } from "../../platform/once.ts";
import { plainPurposeOf, type Run } from "../../shell/mod.ts";
import { type CheckerResult, checkerResultsIn } from "../checker_runs.ts";
import type { LineTracer } from "../lines.ts";
import { filesDisturbedBy, filesWrittenBy, isSource } from "../edits.ts";
import { CandidateFinder, isCertain } from "./candidates.ts";
import { ShownLogs } from "./logs.ts";
import { mentionsTests, wordsOf } from "./names.ts";
import { type CodeMove, movesIn, ranOnOtherCode } from "./detours.ts";
import { outcomeOf, type TestOutcome, type TracedLine } from "./outcome.ts";
import { summariesIn } from "./signs.ts";
import { suiteOf, type TestSet } from "./suites.ts";

export interface TestRun {
  readonly kind: "run";
  readonly outcome: TestOutcome;
  readonly command: string;
  readonly cwd: string;
  /** Undefined where it may have run any tests. */
  readonly suites?: readonly TestSet[];
  /** Under `git stash`, say, to prove that a regression test fails without its fix. */
  readonly onOtherCode: boolean;
  /** When the outcome became known, for a run in the background. */
  readonly endedAt?: number;
}

export type CheckerRun =
  & { readonly kind: "checker" }
  & CheckerResult
  & Pick<TestRun, "command" | "onOtherCode" | "endedAt">;

export type TestEvent =
  | TestRun
  | CheckerRun
  | { readonly kind: "prompt" }
  /** Stands after every hundredth step, so that a search can give up where nothing happens. */
  | { readonly kind: "milestone" }
  /** What a file tool changed, in any file. */
  | { readonly kind: "patch"; diff(): string }
  /** Of source files only. */
  | { readonly kind: "edit"; readonly paths: readonly string[] }
  /** Of what may or may not be source. */
  | { readonly kind: "disturbance"; readonly paths: readonly string[] }
  | { readonly kind: CodeMove };

const STEPS_PER_MILESTONE = 100;
const MAX_REMEMBERED_LINES = 500;
const MAX_REMEMBERED_LENGTH = 2000;
const RUNS_THINGS = /^(?:run|exec|execute|shell|terminal|bash|command|process|task)$/;
const SHOWS_CI = /^(?:ci|checks?|pipelines?|workflows?|builds?|jobs?|actions)$/;

/** A run of which the record shows nothing. */
export const unseen = (verdict: "unknown" | "hint"): TestRun => (
  { kind: "run", outcome: { verdict }, command: "", cwd: "", onOtherCode: false }
);

export class EventReader {
  readonly #finder: CandidateFinder;
  /** Agents give the same few commands again and again. */
  readonly #seen = new Map<string, TracedLine>();
  readonly #logs: ShownLogs;
  #steps = 0;

  constructor(private readonly lines: LineTracer) {
    this.#finder = new CandidateFinder(lines);
    this.#logs = new ShownLogs(lines);
  }

  *eventsIn(steps: Iterable<Step>): Generator<TestEvent> {
    for (const step of steps) yield* this.eventsOf(step);
  }

  /** Newest first, like the steps themselves. */
  eventsOf(step: Step): TestEvent[] {
    const events = this.#eventsOfStep(step);
    return ++this.#steps % STEPS_PER_MILESTONE ? events : [...events, { kind: "milestone" }];
  }

  #eventsOfStep(step: Step): TestEvent[] {
    switch (step.kind) {
      case "prompt":
        return [{ kind: "prompt" }];
      case "command":
        this.#logs.note(step);
        return plainPurposeOf(step) === "looks" ? [] : this.#eventsOfLine(step);
      case "edit": {
        const paths = step.paths.filter(isSource);
        if (!step.tookEffect()) return [];
        const patch = step.diff ? [{ kind: "patch", diff: step.diff } as const] : [];
        return paths.length > 0 ? [{ kind: "edit", paths }, ...patch] : patch;
      }
      case "tool":
        return eventsOfTool(step.name, step.input, step.result());
      case "gap":
        return [unseen("unknown")];
      default:
        return [];
    }
  }

  #lineOf(step: CommandStep): TracedLine {
    const key = `${step.shell} ${step.cwd} ${step.text}`;
    const known = this.#seen.get(key);
    if (known) return known;
    const runs = this.lines.runsOf(step);
    const line = { text: step.text, runs, candidates: this.#finder.candidatesIn(runs) };
    if (this.#seen.size >= MAX_REMEMBERED_LINES) this.#seen.clear();
    if (key.length <= MAX_REMEMBERED_LENGTH) this.#seen.set(key, line);
    return line;
  }

  #eventsOfLine(step: CommandStep): TestEvent[] {
    const line = this.#lineOf(step);
    const result = once(step.result);
    const checkers = checkerResultsIn(line, result).map((checker): CheckerRun => ({
      kind: "checker",
      ...checker,
      command: step.text,
      onOtherCode: movesIn(line.runs).includes("set-aside"),
      endedAt: result().endedAt,
    }));
    return [...checkers, ...this.#eventsOfCommand({ ...step, result }, line)];
  }

  #eventsOfCommand(step: CommandStep, line: TracedLine): TestEvent[] {
    const { runs, candidates } = line;
    const aside = this.#sideEvents(runs);
    if (candidates.length === 0 && aside.length === 0) return [];
    const result = step.result();
    if (result.ending === "denied") return [];
    const outcome = this.#outcomeOf(line, result);
    if (!outcome) return aside;

    const tests = candidates.filter(isCertain);
    const position = runs.indexOf((tests.at(-1) ?? candidates[candidates.length - 1]).run);
    const onOtherCode = ranOnOtherCode(runs, position);
    const { text: command, cwd } = step;
    const suites = tests.flatMap((test) => suiteOf(test, this.lines) ?? [])
      .map((suite) =>
        tests.length > 1 ? suite : { ...suite, ecosystem: suite.ecosystem ?? outcome.ecosystem }
      );
    const run: TestRun = {
      kind: "run",
      outcome,
      command,
      cwd,
      suites: tests.length > 0 && suites.length === tests.length ? suites : undefined,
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

  #outcomeOf(line: TracedLine, result: CommandResult): TestOutcome | undefined {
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
