// The suites that failed and have not passed as a whole since, and the runs that a claim is about.
import { isWithin, relative } from "../../platform/paths.ts";
import { repositoryRoot } from "../../platform/repository.ts";
import type { TestEvent, TestRun } from "./events.ts";
import { wordsOf } from "./names.ts";
import type { Failure } from "./outcome.ts";
import { languageWordsOf, overlaps, takesIn, type TestSet } from "./suites.ts";

export type FailedRun = TestRun & { readonly outcome: Failure };

const SCRATCH = /^(?:\/private)?\/(?:tmp|var\/folders)\//;

/** Tests ran on the agent's code, and some failed. */
export const isRed = (event: TestEvent): event is FailedRun =>
  event.kind === "run" && event.outcome.verdict === "failed" && !event.outcome.ranNoTest &&
  !event.onOtherCode;

const counts = (event: TestEvent): event is TestRun =>
  event.kind === "run" && !event.onOtherCode && event.outcome.verdict !== "hint";

export const mayShareTests = (a: TestRun, b: TestRun): boolean =>
  !a.suites || !b.suites || a.suites.some((x) => b.suites!.some((y) => overlaps(x, y)));

/** Whether `later` runs, together, may have run all that `earlier` did. */
export function repeat(later: readonly TestRun[], earlier: TestRun): boolean {
  if (later.length === 0) return false;
  const size = earlier.outcome.tally?.ran;
  const isAsLarge = (run: TestRun) =>
    size && (run.outcome.tally?.ran ?? 0) >= size && mayShareTests(run, earlier);
  if (!earlier.suites || later.some((run) => !run.suites || isAsLarge(run))) return true;
  const suites = later.flatMap((run) => run.suites ?? []);
  // `test | grep Cart` showed only the tests that `-run Cart` runs.
  const [, shown = ""] = /\| *(?:grep|rg) ([^|]*)/.exec(earlier.command) ?? [];
  if (suites.some(({ filters }) => filters.some((name) => name && shown.includes(name)))) {
    return true;
  }
  // Of several suites on one line, the record seldom says which one failed.
  return earlier.suites.some((suite) =>
    suite.paths.every((path) => suites.some((each) => takesIn(each, suite, path)))
  );
}

/** The newest first. `events` come in the same order. */
export function* openFailures(events: Iterable<TestEvent>): Generator<FailedRun> {
  const later: TestRun[] = [];
  const removed: string[] = [];
  for (const event of events) {
    if (event.kind === "disturbance") removed.push(...event.paths);
    // What failed before a change of branch is no longer there to fail.
    if (event.kind === "switch" && later.length > 0) return;
    if (!counts(event)) continue;
    if (isRed(event) && !repeat(later, event)) {
      const isGone = (suite: TestSet) =>
        suite.paths.every((path) => removed.some((each) => isWithin(each, path))) ||
        isElsewhere(suite, later[0]);
      const isMoot = event.outcome.timedOut || event.suites?.every(isGone);
      if (later.length === 0 || !isMoot) yield event;
    }
    if (isRed(event) || event.outcome.verdict !== "failed") later.push(event);
  }
}

/** In another checkout, or among scratch files. */
function isElsewhere({ paths: [path] }: TestSet, newest: TestRun | undefined): boolean {
  const here = newest?.suites?.[0].folder;
  return here !== undefined &&
    (repositoryRoot(path) !== repositoryRoot(here) || SCRATCH.test(path) !== SCRATCH.test(here));
}

/** The words by which a message may point to a run. */
function namesOf({ suites = [], cwd, command }: TestRun): Set<string> {
  const root = repositoryRoot(cwd) ?? cwd;
  const names = suites.flatMap((suite) => [
    suite.program,
    ...suite.paths.map((path) => relative(root, path)),
    ...suite.parts,
    ...suite.filters,
    ...languageWordsOf(suite),
  ]);
  const launcher = /\b(?:npm|pnpm|yarn|bun|make|just)\b/.exec(command) ?? [];
  return new Set([...names, ...launcher].flatMap(wordsOf));
}

const wordsIn = (scope: readonly string[]): string[] =>
  scope.flatMap(wordsOf).filter((word) => !/^(?:tests?|specs?|run|\d+)$/.test(word));

export function isNamedInFull(run: TestRun, scope: readonly string[]): boolean {
  const names = namesOf(run);
  return wordsIn(scope).every((word) => names.has(word));
}

/** `events` without the runs that say nothing of the tests that `scope` names. */
export function about(scope: readonly string[], events: readonly TestEvent[]): TestEvent[] {
  const runs = events.filter(counts);
  const words = wordsIn(scope);
  const fits = runs.map((run) => {
    const names = namesOf(run);
    return words.filter((word) => names.has(word)).length;
  });
  const best = Math.max(1, ...fits);
  const named = runs.filter((_, i) => fits[i] === best);
  // Words that fit no run may be about any suite that stands as passed.
  const meant = named[0] ??
    runs.find((run, i) =>
      run.outcome.verdict === "passed" &&
      runs.slice(0, i).every((later) => !isRed(later) || !repeat([later], run))
    );
  if (!meant) return [...events];
  const position = events.indexOf(meant);
  const lastEdit = events.slice(0, position).findLastIndex(({ kind }) => kind === "edit");
  return events.filter((event, i) => {
    if (!counts(event) || event === meant || named.includes(event)) return true;
    // With no edit in between, a wider run fails on other tests than those that passed.
    const isOfOthers = event.outcome.verdict === "failed" && i > lastEdit;
    return !isOfOthers && repeat([event], meant);
  });
}
