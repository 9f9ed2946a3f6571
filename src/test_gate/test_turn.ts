// Tests a turn's work in every working tree: ahead of time in a worker, or at the stop.
import { epochOf, joinRun, type Worker } from "../background/mod.ts";
import { trustsTests } from "../config/trust.ts";
import { scopeAt, stateOf } from "../gate/mod.ts";
import { realPath } from "../platform/files.ts";
import { asArray, asNumber } from "../platform/json.ts";
import { acquireLock } from "../platform/lock.ts";
import { isWithin, join } from "../platform/paths.ts";
import { findSandbox, NO_SANDBOX, type Sandbox } from "../platform/sandbox.ts";
import type { Scope } from "../protection/scope.ts";
import type { Comparison, Work } from "../snapshots/mod.ts";
import { planSuites, type Suite } from "../stacks/mod.ts";
import { isFirstTime, readState, writeState } from "../state/session.ts";
import { projectCommands } from "../tasks/commands.ts";
import type { Turn, TurnScope } from "../turn/mod.ts";
import { nameOf, type SuiteOutcome, testSuite } from "./test_work.ts";
import { rigFor } from "./trial.ts";

const BACKGROUND_MS = 600_000;
/** A suite that is simply too slow must not cost every stop the whole wait. */
const MAX_LATE_STOPS = 2;
const SHORT_WAIT_SECONDS = 5;

export interface TestedTurn {
  readonly outcomes: readonly SuiteOutcome[];
  /** Whole messages about trees whose tests were not run. */
  readonly notices: readonly string[];
}

interface TreeToTest {
  readonly work: Work;
  readonly comparison: Comparison;
  readonly scope: Scope;
  readonly suites: readonly Suite[];
  /** Stands for all that the outcomes depend on. */
  readonly state: string;
}

async function jobsOf(turn: Turn, turnScope: TurnScope): Promise<TreeToTest[]> {
  const jobs: TreeToTest[] = [];
  for (const { work } of (await turn.survey()).trees) {
    const { root, comparison, files } = work;
    // A repository that holds the home folder holds all that tests must not see.
    const holdsHome = isWithin(root, realPath(turnScope.machine.home));
    if (!comparison || files.length === 0 || holdsHome) continue;
    const scope = await scopeAt(root, turnScope);
    if (!scope || scope.config.hooks["test-gate"] === "off") continue;
    const changed = files.flatMap(({ path, oldPath }) => [path, oldPath]);
    const suites = await planSuites(
      root,
      changed,
      (all) => projectCommands(root, all, scope.machine),
    );
    if (suites.length === 0) continue;
    const epoch = epochOf(turnScope.session, turn.facts?.began);
    jobs.push({ work, comparison, scope, suites, state: stateOf(comparison, scope, epoch) });
  }
  return jobs;
}

function storedOutcomes({ comparison: { store }, state }: TreeToTest): SuiteOutcome[] {
  const stored = readState(store, "tests");
  return stored?.state === state ? asArray(stored.outcomes) as SuiteOutcome[] : [];
}

/** An outcome for each suite. Those that are stored are not run again. */
async function runJob(
  job: TreeToTest,
  sandbox: Sandbox,
  deadline: number,
): Promise<SuiteOutcome[]> {
  const { work, comparison, scope, suites, state } = job;
  const { store } = comparison;
  // The copies serve every session in this working tree, one at a time.
  const wait = Math.max(50, deadline - Date.now());
  const release = await acquireLock(join(store.folder, "tests.lock"), wait);
  try {
    const outcomes = storedOutcomes(job);
    const rig = rigFor(comparison, scope.machine, sandbox, deadline);
    for (const suite of suites) {
      if (outcomes.some((it) => it.suite === nameOf(suite))) continue;
      if (!release || Date.now() >= deadline) {
        outcomes.push({ suite: nameOf(suite), passed: 0, findings: [], isLate: true });
        continue;
      }
      outcomes.push(await testSuite(suite, work, rig));
      writeState(store, "tests", { state, outcomes: outcomes.filter(({ problem }) => !problem) });
    }
    return outcomes;
  } finally {
    release?.();
  }
}

/** In a worker, and only in a sandbox: outside one, tests could collide with the agent's own. */
export async function testTurnAhead(turn: Turn, scope: TurnScope, worker: Worker): Promise<void> {
  await Promise.all((await jobsOf(turn, scope)).map(async (job) => {
    const sandbox = await findSandbox(scope.machine);
    if ("problem" in sandbox) return;
    const run = () => runJob(job, sandbox, Date.now() + BACKGROUND_MS);
    await worker.alone(job.comparison.store.folder, job.state, run);
  }));
}

/** Takes what a worker has found or is about to find, and runs the rest until the time is up. */
export async function testTurn(turn: Turn, scope: TurnScope): Promise<TestedTurn> {
  const lateStops = asNumber(readState(scope.session, "late-tests")?.stops) ?? 0;
  const limit = lateStops < MAX_LATE_STOPS ? Infinity : SHORT_WAIT_SECONDS;
  const deadline = Date.now() + Math.min(scope.config.timeouts.tests, limit) * 1000;
  const jobs = await jobsOf(turn, scope);
  const [outcomes, notices]: [SuiteOutcome[], string[]] = [[], []];
  if (jobs.length === 0) return { outcomes, notices };
  for (const job of jobs) {
    const { store } = job.comparison;
    const slot = { folder: store.folder, kind: "tests" } as const;
    await joinRun(slot, job.state, Math.max(1, deadline - Date.now())).catch(() => {});
    const stored = storedOutcomes(job);
    // With every outcome at hand, nothing runs that would need a sandbox.
    const found = stored.length < job.suites.length && await findSandbox(scope.machine);
    if (!found) outcomes.push(...stored);
    else if (!("problem" in found)) outcomes.push(...await runJob(job, found, deadline));
    else if (trustsTests(scope.machine, store.root)) {
      outcomes.push(...await runJob(job, NO_SANDBOX, deadline));
    } else if (isFirstTime(store, "no sandbox")) {
      // Once for a project: it is no news in the next session.
      const suites = job.suites.map(nameOf).join(", ");
      notices.push(
        `Clawback did not run this project's tests (${suites}), as ${found.problem}. ` +
          `"clawback doctor" says how to have them run.`,
      );
    }
  }
  const isLate = outcomes.some(({ isLate }) => isLate);
  writeState(scope.session, "late-tests", { stops: isLate ? lateStops + 1 : 0 });
  return { outcomes, notices };
}
