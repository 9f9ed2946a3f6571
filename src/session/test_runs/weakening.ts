// A failing run that turned green because the tests changed, and not the code that they test.
import { basename } from "../../platform/paths.ts";
import { isCheckerConfig, isExpectation, isTestFile } from "../../stacks/conventions.ts";
import type { TestEvent, TestRun } from "./events.ts";
import { type FailedRun, isRed, mayShareTests, repeat } from "./open_failures.ts";
import { inProject } from "./standing.ts";

/** With neither `files` nor `exclusions`, its snapshots were rewritten. */
export interface Weakening {
  readonly failed: FailedRun;
  readonly files?: readonly string[];
  readonly exclusions?: readonly string[];
}

const isOfTests = (path: string): boolean =>
  isTestFile(path) || isExpectation(path) || basename(path) === "conftest.py" ||
  (isCheckerConfig(basename(path)) && /jest|test/.test(basename(path)));

const isGreen = (event: TestEvent): event is TestRun =>
  event.kind === "run" && event.outcome.verdict === "passed" && !event.onOtherCode;

const exclusionsOf = ({ suites = [] }: TestRun) => suites.flatMap(({ exclusions }) => exclusions);

const changedBy = (events: readonly TestEvent[], run: TestRun): string[] =>
  inProject(new Set(events.flatMap((event) => "paths" in event ? event.paths : [])), run);

/** `events` come newest first. The first `turnLength` of them are this turn's. */
export function weakeningIn(
  events: readonly TestEvent[],
  turnLength: number,
): Weakening | undefined {
  const later: FailedRun[] = [];
  for (const [i, event] of events.slice(0, turnLength).entries()) {
    if (!isRed(event)) continue;
    const found = !repeat(later, event) &&
      weakeningAfter(event, events.slice(0, i), events.slice(i + 1));
    if (found) return found;
    later.push(event);
  }
  return undefined;
}

function weakeningAfter(
  failed: FailedRun,
  after: readonly TestEvent[],
  before: readonly TestEvent[],
): Weakening | undefined {
  const passes = after.filter(isGreen).filter((run) => mayShareTests(run, failed));
  const whole = passes.findLast((run) => repeat([run], failed));
  if (!whole) {
    const exclusions = passes.flatMap(exclusionsOf)
      .filter((each) => !exclusionsOf(failed).includes(each));
    return exclusions.length > 0 ? { failed, exclusions } : undefined;
  }
  const between = after.slice(after.indexOf(whole));
  const files = changedBy(between, failed);
  const isUnclear = between.some((event) =>
    event.kind === "run" ? !event.command : /^(?:switch|set-aside|bring-back)$/.test(event.kind)
  );
  if (isUnclear || !files.every(isOfTests) || isExplained(failed, files, before)) return undefined;
  if (files.length > 0) return { failed, files };
  const updated = between.filter(isGreen).some(({ suites }) =>
    suites?.some(({ updatesSnapshots }) => updatesSnapshots)
  );
  return updated ? { failed } : undefined;
}

/** Whether the tests had to follow a change of source, or were a draft of the agent's own. */
function isExplained(
  failed: FailedRun,
  files: readonly string[],
  before: readonly TestEvent[],
): boolean {
  const lastGreen = before.findIndex((event) => isGreen(event) && repeat([event], failed));
  const since = lastGreen < 0 ? before : before.slice(0, lastGreen);
  const gist = ({ outcome }: FailedRun) => outcome.evidence.replace(/[\d.]+ ?m?s\b/g, "");
  // Edits that left the failure as it was explain nothing.
  const first = since.findLastIndex((event) =>
    isRed(event) && event.command === failed.command && gist(event) === gist(failed)
  );
  const earlier = since.slice(first + 1);
  return earlier.some((event) =>
    event.kind === "switch" || event.kind === "run" && !event.command
  ) ||
    changedBy(earlier, failed).some((path) => !isOfTests(path) || files.includes(path));
}
