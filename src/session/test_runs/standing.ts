// Where a session's tests stand: how the last run that counts went, and what changed after it.
import { isWithin, relative } from "../../platform/paths.ts";
import { repositoryRoot } from "../../platform/repository.ts";
import type { TestEvent, TestRun } from "./events.ts";
import type { Failure } from "./outcome.ts";

export type TestStanding =
  | { readonly kind: "never-ran" }
  /** Something may have run tests, with an outcome that the record does not show. */
  | { readonly kind: "unknown" }
  /** `isEarlier`: other tests have run since. */
  | { readonly kind: "failed"; readonly isEarlier?: true }
    & Pick<TestRun, "command" | "onOtherCode">
    & Failure
  | {
    readonly kind: "passed";
    readonly command: string;
    readonly root: string;
    /** The sources that were edited since, relative to `root`. */
    readonly edited: readonly string[];
    /** The paths and patterns that were disturbed since, which may or may not be source. */
    readonly disturbed: readonly string[];
  };

/** How many events back the start of a stash is looked for. */
const MAX_DETOUR = 30;
const MAX_EDITED_FILES = 1000;

/** `events` come newest first with their detours marked, and are taken only as far as the answer needs. */
export function standingOf(events: Iterable<TestEvent>): TestStanding {
  const [edited, disturbed] = [new Set<string>(), new Set<string>()];
  /** The newest failure that proves nothing by itself, and the edits made before it. */
  let excusable: { run: TestRun; failure: Failure; editedBefore: Set<string> } | undefined;
  let mayHaveRun = false;

  for (const event of events) {
    if ("paths" in event) {
      const paths = event.kind === "edit" ? excusable?.editedBefore ?? edited : disturbed;
      if (paths.size < MAX_EDITED_FILES) { for (const path of event.paths) paths.add(path); }
    }
    if (event.kind !== "run") continue;
    const { outcome } = event;
    if (outcome.verdict === "failed") {
      if (!outcome.ranNoTest && !event.onOtherCode) return failed(event, outcome);
      excusable ??= { run: event, failure: outcome, editedBefore: new Set() };
    } else if (outcome.verdict === "hint" || event.onOtherCode) mayHaveRun = true;
    else if (excusable && inProject(excusable.editedBefore, event).length > 0) break;
    else if (outcome.verdict !== "passed") return { kind: "unknown" };
    else {
      const since = { edited: inProject(edited, event), disturbed: inProject(disturbed, event) };
      return { kind: "passed", command: event.command, root: rootOf(event), ...since };
    }
  }
  if (excusable) return failed(excusable.run, excusable.failure);
  return { kind: mayHaveRun ? "unknown" : "never-ran" };
}

/** Marks the runs between a `git stash` and its `pop`, or between two changes of revision. */
export function* withDetoursMarked(events: Iterable<TestEvent>): Generator<TestEvent> {
  let held: TestEvent[] = [];
  let start: "set-aside" | "switch" | undefined;
  for (const event of events) {
    if (start === undefined) {
      if (event.kind !== "bring-back" && event.kind !== "switch") yield event;
      else [held, start] = [[event], event.kind === "switch" ? "switch" : "set-aside"];
    } else if (event.kind === start) {
      for (const each of held) {
        if ("onOtherCode" in each) yield { ...each, onOtherCode: true };
        else if (each.kind === "prompt" || each.kind === "milestone") yield each;
      }
      [held, start] = [[], undefined];
    } else if (held.push(event) > MAX_DETOUR || (start === "switch" && isWork(event))) {
      // Work that goes well, or is edited, between two checkouts is just work on a branch.
      yield* held;
      [held, start] = [[], undefined];
    }
  }
  yield* held;
}

const isWork = (event: TestEvent): boolean =>
  event.kind === "run"
    ? event.outcome.verdict !== "failed"
    : /^(?:edit|set-aside|bring-back)$/.test(event.kind);

const rootOf = ({ cwd }: TestRun): string => repositoryRoot(cwd) ?? cwd;

/** Scratch files elsewhere change nothing that was tested. */
export function inProject(paths: ReadonlySet<string>, run: TestRun): string[] {
  if (paths.size === 0 || !run.cwd) return [];
  const root = rootOf(run);
  return [...paths].filter((path) => isWithin(root, path)).map((path) => relative(root, path));
}

const failed = ({ command, onOtherCode }: TestRun, failure: Failure): TestStanding => (
  { kind: "failed", command, onOtherCode, ...failure }
);
