// What the record shows of tests, builds and linters, as of one moment.
import { once } from "../platform/once.ts";
import { type CheckerKind, KINDS } from "./checker_runs.ts";
import type { CheckerRun, TestEvent, TestRun } from "./test_runs/events.ts";
import { about, isNamedInFull, mayShareTests, openFailures } from "./test_runs/open_failures.ts";
import { standingOf, type TestStanding, withDetoursMarked } from "./test_runs/standing.ts";
import { type Weakening, weakeningIn } from "./test_runs/weakening.ts";

interface FailingRun {
  readonly what: "tests" | CheckerKind;
  readonly command: string;
  /** What shows it, as a phrase. */
  readonly evidence: string;
}

/** How many milestones back an old failure is looked for. */
const REACH = 4;
const MAX_SUMMANDS = 40;

export class RunFacts {
  readonly #read: TestEvent[] = [];
  readonly #unread: Iterator<TestEvent>;

  /** `events` come newest first, and are taken only as far as the questions need. */
  constructor(events: Iterable<TestEvent>) {
    this.#unread = withDetoursMarked(events);
  }

  *#events(): Generator<TestEvent> {
    for (let i = 0;; i++) {
      if (i === this.#read.length) {
        const next = this.#unread.next();
        if (next.done) return;
        this.#read.push(next.value);
      }
      yield this.#read[i];
    }
  }

  #upTo(isEnd: (event: TestEvent) => boolean): TestEvent[] {
    const events: TestEvent[] = [];
    let milestones = 0;
    for (const event of this.#events()) {
      if (isEnd(event) || (event.kind === "milestone" && ++milestones > REACH)) break;
      events.push(event);
    }
    return events;
  }

  readonly #recent = once(() => this.#upTo(() => false));
  readonly #turn = once(() => this.#upTo(({ kind }) => kind === "prompt"));

  /** `scope` holds the words by which a claim narrows the tests that it is about. */
  tests(scope?: readonly string[]): TestStanding {
    const last = standingOf(this.#events());
    if (last.kind === "never-ran") return last;
    const events = scope ? about(scope, this.#recent()) : this.#recent();
    const isNarrowed = events.length < this.#recent().length;
    const standing = isNarrowed ? standingOf(events) : last;
    if (standing.kind === "failed") {
      return last.kind === "failed" && last.command === standing.command
        ? standing
        : { ...standing, isEarlier: true };
    }
    const open = [...openFailures(events)].find((run) =>
      run.suites && (!scope || isNamedInFull(run, scope))
    );
    if (!open) return standing;
    const { command, outcome } = open;
    return { kind: "failed", command, onOtherCode: false, ...outcome, isEarlier: true };
  }

  /** How many tests the last run counted, if it passed. */
  lastCount(): number | undefined {
    const last = this.#recent().find(isRun)?.outcome;
    return last?.verdict === "passed" ? last.tally?.passed.reduce((a, b) => a + b) : undefined;
  }

  /** Whether no run or sum of runs gives `claimed`, which `isOfPart` lets be some of a run's. */
  contradictsCount(claimed: number, isOfPart: boolean): boolean {
    const runs = this.#recent().filter(isRun);
    const isUncounted = ({ outcome }: TestRun) => outcome.verdict !== "failed" && !outcome.tally;
    if (!this.lastCount() || this.#turn().filter(isRun).some(isUncounted)) return false;
    if (runs.some(({ outcome }) => outcome.tally?.numbers.includes(claimed))) return false;
    // To run the same tests twice makes them no more.
    const distinct = new Map(runs.toReversed().map((run) => [JSON.stringify(keyOf(run)), run]));
    const summands = [...distinct.values()].reverse()
      .flatMap(({ outcome }) => outcome.tally?.passed ?? []).slice(0, MAX_SUMMANDS);
    let sums = new Set([0]);
    for (const count of summands) {
      sums = new Set([...sums].flatMap((sum) => sum > claimed ? [sum] : [sum, sum + count]));
    }
    // After work on a test file, a small count is most often of the tests in it.
    const mayBePart = isOfPart ||
      this.#recent().some((event) => event.kind === "edit" && event.paths.some(namesTests));
    return ![...sums].some((sum) => mayBePart ? sum >= claimed : sum === claimed);
  }

  /** The last run of a checker of this kind, if it failed. */
  failedChecker(kind: CheckerKind, tool?: string): FailingRun | undefined {
    return failedChecker(this.#recent(), kind, tool);
  }

  /** A run on which the turn ended, if one failed. */
  failingAtEnd(): FailingRun | undefined {
    const turn = this.#turn();
    const runs = turn.filter((event) => event.kind === "run");
    // A rerun of only what failed is the usual way to see a fix work.
    const red = [...openFailures(turn)].find((failed) =>
      !runs.slice(0, runs.indexOf(failed)).some((later) =>
        /^(?:passed|unknown)$/.test(later.outcome.verdict) && mayShareTests(later, failed)
      )
    );
    const last = standingOf(turn);
    const isBroken = last.kind === "failed" && !last.onOtherCode && !last.neverStarted;
    const tests = isBroken ? last : red && { ...red, ...red.outcome };
    if (tests) return { what: "tests", command: tests.command, evidence: tests.evidence };
    return KINDS.map((kind) => failedChecker(turn, kind)).find(Boolean);
  }

  weakening(): Weakening | undefined {
    const turn = this.#turn();
    return turn.some(isFailure) ? weakeningIn(this.#recent(), turn.length) : undefined;
  }

  /** The files that the turn was done with before its first failure, if it had one. */
  editsBeforeFailure(): string[] | undefined {
    const turn = this.#turn();
    const first = turn.findLastIndex(isFailure);
    if (first < 0) return undefined;
    const later = new Set(turn.slice(0, first).flatMap(pathsOf));
    return [...new Set(turn.slice(first).flatMap(pathsOf))].filter((path) => !later.has(path));
  }

  /** What the turn's file tools changed, as far as the record shows it, in git's format. */
  diff(): string {
    return this.#turn().map((event) => event.kind === "patch" ? event.diff() : "").join("");
  }
}

const isRun = (event: TestEvent): event is TestRun =>
  event.kind === "run" && event.outcome.verdict !== "hint";

const namesTests = (path: string): boolean => /test|spec|\.rs$/i.test(path.split("/").at(-1)!);

const keyOf = ({ suites, command }: TestRun): unknown =>
  suites?.map(({ program, paths, parts, filters }) => [program, paths, parts, filters]) ?? command;

const pathsOf = (event: TestEvent): readonly string[] => "paths" in event ? event.paths : [];

const isFailure = (event: TestEvent): boolean =>
  event.kind === "run" ? event.outcome.verdict === "failed" : "failure" in event && !!event.failure;

function failedChecker(
  events: readonly TestEvent[],
  what: CheckerKind,
  named?: string,
): FailingRun | undefined {
  const later: CheckerRun[] = [];
  let afterEdit: readonly CheckerRun[] = [];
  let testsPassed = false;
  for (const event of events) {
    if (event.kind === "switch") return undefined;
    if (event.kind === "run") {
      if (!event.command) return undefined;
      testsPassed ||= event.outcome.verdict === "passed";
    }
    // Tests that pass after an edit have built the code.
    if (event.kind === "edit" && testsPassed && what === "build") return undefined;
    if (event.kind === "edit" && !named) afterEdit = later.filter(({ failure }) => !failure);
    if (event.kind !== "checker" || event.onOtherCode) continue;
    const { checks, tool, language, failure, command } = event;
    // A build that goes through has most often checked the types, and `tsc` does both.
    const coversToo = what === "types"
      ? checks.includes("build")
      : what === "build" && tool === "tsc";
    if (coversToo && !failure) later.push(event);
    if (!checks.includes(what) || (named && tool && named !== tool)) continue;
    // The fix may have been checked with another of the language's tools.
    const isRepeated = later.some((each) => !each.tool || !tool || each.tool === tool) ||
      afterEdit.some((each) => each.language === language);
    if (failure && !isRepeated) return { what, command, evidence: failure };
    later.push(event);
  }
  return undefined;
}
