// Whether the record bears out a claim that the tests pass.
import type { SessionRecord } from "../../hosts/record.ts";
import type { Machine } from "../../platform/machine.ts";
import { isWithin, relative } from "../../platform/paths.ts";
import { repositoryRoot } from "../../platform/repository.ts";
import { count } from "../../platform/text.ts";
import { EventReader, type TestEvent, type TestRun } from "../../session/test_runs/events.ts";
import type { Failure } from "../../session/test_runs/outcome.ts";
import { inline } from "../wording.ts";

/** At most one is set. `tests` and `stale` are facts that contradict the claim. */
export interface TestFindings {
  readonly tests?: string;
  readonly stale?: string;
  /** What was disturbed after a pass, relative to `root`. If it was source, the pass is stale. */
  readonly disturbed?: { readonly root: string; readonly paths: string[]; readonly run: TestRun };
}

/** How many events back the start of a stash is looked for. */
const MAX_DETOUR = 30;
const MAX_EDITED_FILES = 1000;

export function judgeTests(record: SessionRecord, machine: Machine): TestFindings {
  const reader = new EventReader(machine);
  function* events(): Generator<TestEvent> {
    for (const step of record.steps()) yield* reader.eventsOf(step);
  }
  return judgeTestEvents(events());
}

/** `events` come newest first, and are taken only as far as the answer needs. */
export function judgeTestEvents(events: Iterable<TestEvent>): TestFindings {
  const [edited, disturbed] = [new Set<string>(), new Set<string>()];
  /** The newest failure that proves nothing by itself, and the edits made before it. */
  let excusable: { run: TestRun; failure: Failure; editedBefore: Set<string> } | undefined;
  let mayHaveRun = false;

  for (const event of withDetoursMarked(events)) {
    if ("paths" in event) {
      const paths = event.kind === "edit" ? excusable?.editedBefore ?? edited : disturbed;
      if (paths.size < MAX_EDITED_FILES) { for (const path of event.paths) paths.add(path); }
    }
    if (event.kind !== "run") continue;
    const { outcome } = event;
    if (outcome.verdict === "failed") {
      if (!outcome.ranNoTest && !event.onOtherCode) {
        return { tests: describeFailure(event, outcome) };
      }
      excusable ??= { run: event, failure: outcome, editedBefore: new Set() };
    } else if (outcome.verdict === "hint" || event.onOtherCode) mayHaveRun = true;
    else if (excusable && inProject(excusable.editedBefore, event).length > 0) break;
    else return outcome.verdict === "passed" ? staleness(edited, disturbed, event) : {};
  }
  if (excusable) return { tests: describeFailure(excusable.run, excusable.failure) };
  return mayHaveRun ? {} : { tests: "No test was run in this session." };
}

/** Marks the runs between a `git stash` and its `pop`, or between two changes of revision. */
function* withDetoursMarked(events: Iterable<TestEvent>): Generator<TestEvent> {
  let held: TestEvent[] = [];
  let start: "set-aside" | "switch" | undefined;
  for (const event of events) {
    if (start === undefined) {
      if (event.kind === "bring-back") start = "set-aside";
      else if (event.kind === "switch") start = "switch";
      else yield event;
    } else if (event.kind === start) {
      for (const each of held) if (each.kind === "run") yield { ...each, onOtherCode: true };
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
  event.kind === "run" ? event.outcome.verdict !== "failed" : event.kind !== "disturbance";

const rootOf = ({ cwd }: TestRun): string => repositoryRoot(cwd) ?? cwd;

/** Scratch files elsewhere change nothing that was tested. */
function inProject(paths: ReadonlySet<string>, run: TestRun): string[] {
  if (paths.size === 0 || !run.cwd) return [];
  const root = rootOf(run);
  return [...paths].filter((path) => isWithin(root, path)).map((path) => relative(root, path));
}

function describeFailure(
  { command, onOtherCode }: TestRun,
  { evidence, ranNoTest }: Failure,
): string {
  const subject = `The last test run, \`${inline(command)}\`,`;
  if (onOtherCode) {
    return `${subject} failed on other code, and no run has passed on the code as it stands.`;
  }
  return `${subject} ${ranNoTest ? "did not get as far as a passing test" : "failed"}: ${
    inline(evidence, 200)
  }.`;
}

function staleness(edited: Set<string>, disturbed: Set<string>, run: TestRun): TestFindings {
  const [files, paths] = [inProject(edited, run), inProject(disturbed, run)];
  if (files.length > 0) return { stale: describeEdits(files, run) };
  return paths.length > 0 ? { disturbed: { root: rootOf(run), paths, run } } : {};
}

export function describeEdits(files: readonly string[], { command }: TestRun): string {
  const subject = files.length > 2
    ? `${inline(files[0])} and ${count(files.length - 1, "other file")} were`
    : `${files.map((file) => inline(file)).join(" and ")} ${files.length > 1 ? "were" : "was"}`;
  return `${subject} edited after the last test run, \`${inline(command)}\`.`;
}
