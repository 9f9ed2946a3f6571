// Runs the checks that some work calls for, side by side.
import pLimit from "p-limit";
import { endRun } from "../background/mod.ts";
import type { Config } from "../config/model.ts";
import { withLock } from "../platform/lock.ts";
import { join } from "../platform/paths.ts";
import type { Scope } from "../protection/scope.ts";
import { isSourceFile } from "../stacks/languages.ts";
import type { Check, Plan, Tree } from "../stacks/mod.ts";
import { planChecks, planFor } from "./plan.ts";
import { sidesOf } from "./sides.ts";
import {
  causeOf,
  MAX_FILE_BYTES,
  storeFolder,
  usableCaches,
  type Work,
  workBeyond,
} from "../snapshots/mod.ts";
import { type Judgement, notChecked } from "./results.ts";
import { runCheck, unionOf } from "./run_check.ts";

const MAX_LOCK_WAIT_MS = 180_000;
const MAX_SIDE_BY_SIDE = 6;
const MAX_UNCHECKED_FILES = 20;

export interface CheckRun extends Judgement {
  readonly check: Check;
  readonly milliseconds: number;
  /** Whether it was run in the background. */
  readonly wasAhead?: boolean;
}

export interface Verification {
  readonly work: Work;
  readonly runs: readonly CheckRun[];
  /** Sentences about what kept checks from being planned or run. */
  readonly problems: readonly string[];
  /** Whole messages from the planning, as about a broken custom stack. */
  readonly notices: readonly string[];
  /** The copy that was checked in place of the working tree. */
  readonly standIn?: Tree;
}

type Judge = (check: Check) => Promise<Judgement>;

export interface VerifyOptions {
  /** After this time no checker is started. */
  readonly deadline?: number;
  readonly onProgress?: (running: readonly Check[], done: number, total: number) => void;
  /** A check's result, where that is known already. */
  readonly known?: (check: Check) => Judgement | undefined;
  /** Stands between each check and its judging. */
  readonly around?: (check: Check, judge: Judge) => Promise<Judgement>;
  /** Any other run first ends the one in the background. */
  readonly inBackground?: boolean;
  /** A copy to check in place of the working tree, and the checks to run there. */
  readonly standIn?: Tree;
  readonly plan?: Plan;
}

export const hasErrors = ({ runs }: Verification): boolean =>
  runs.some(({ errors }) => errors.length > 0);

/** `config` with each checker's time limit changed. */
export function withLimits(
  config: Config,
  change: (seconds: number, role: Check["role"]) => number,
): Config {
  const timeouts = { ...config.timeouts };
  for (const role of ["typecheck", "lint", "extra"] as const) {
    timeouts[role] = change(timeouts[role], role);
  }
  const extraChecks = config.extraChecks
    .map((it) => ({ ...it, timeout: change(it.timeout ?? config.timeouts.extra, "extra") }));
  return { ...config, timeouts, extraChecks };
}

/** Never throws: whatever goes wrong is among the problems. */
export async function verify(
  work: Work,
  scope: Scope,
  options: VerifyOptions = {},
): Promise<Verification> {
  try {
    const problems = await leftUnchecked(work, scope);
    if (!work.files.length && !work.regenerated?.length) {
      return { work, runs: [], problems, notices: [] };
    }
    const { checks, problems: notices } = options.plan ?? await planFor(work, scope);
    if (checks.length > 0 && work.obstacle) throw new Error(work.obstacle);
    const known = checks.flatMap((check): CheckRun[] => {
      const judgement = options.known?.(check);
      return judgement ? [{ ...judgement, check, milliseconds: 0, wasAhead: true }] : [];
    });
    const open = checks.filter((check) =>
      !known.some((run) => run.check === check) && !(options.inBackground && check.waitsForStop)
    );
    const runs = open.length > 0 ? await runAll(open, work, scope, options) : [];
    // A worker would store this second look, which has another baseline, under the first.
    const completed = options.inBackground
      ? runs
      : await lookBehindFixes(runs, work, scope, options).catch(() => runs);
    return { work, runs: [...completed, ...known], problems, notices, standIn: options.standIn };
  } catch (error) {
    const problems = [`The checks could not be run: ${causeOf(error)}.`];
    return { work, runs: [], problems, notices: [] };
  }
}

/** Names the changed files that a checker would read, but that cannot be compared. */
async function leftUnchecked({ root, files, tooLarge = [] }: Work, scope: Scope) {
  const causes = [
    ...tooLarge.map((path) => [path, `is over ${MAX_FILE_BYTES >> 20} MB`]),
    // Clawback reads a backslash in a path as a slash, on every system.
    ...files.filter(({ path, status }) => path.includes("\\") && status !== "deleted")
      .map(({ path }) => [path, "has a backslash in its name"]),
  ];
  const problems: string[] = [];
  for (const [path, cause] of causes.slice(0, MAX_UNCHECKED_FILES)) {
    const isRead = isSourceFile(path) || (await planChecks(root, [path], scope)).checks.length > 0;
    if (isRead) problems.push(`${path} has changed, but ${cause}`);
  }
  return problems;
}

/**
 * Where the work fixed an error that hid others, a baseline with that fix shows what the rest of
 * the work broke.
 */
async function lookBehindFixes(
  runs: readonly CheckRun[],
  { comparison, files }: Work,
  scope: Scope,
  options: VerifyOptions,
): Promise<readonly CheckRun[]> {
  const hidden = runs.filter(({ check, hiddenBy }) => hiddenBy?.length && !check.files);
  const fixed = new Set(hidden.flatMap(({ hiddenBy = [] }) => hiddenBy));
  const fixes = files.filter(({ path }) => fixed.has(path)).length;
  if (!comparison || fixes === 0 || fixes === files.length) return runs;
  const rest = await workBeyond(comparison, fixed);
  const again = await runAll(hidden.map(({ check }) => check), rest, scope, options);
  return runs.map((run) => {
    const second = again.find(({ check }) => check === run.check);
    if (!second) return run;
    const errors = unionOf(run.errors, second.errors);
    const oldErrors = run.oldErrors + run.errors.length - errors.length;
    return { ...run, errors, oldErrors, milliseconds: run.milliseconds + second.milliseconds };
  });
}

async function runAll(
  checks: readonly Check[],
  work: Work,
  scope: Scope,
  { deadline = Infinity, onProgress, around, inBackground, standIn }: VerifyOptions,
): Promise<CheckRun[]> {
  const { root, comparison } = work;
  const folder = comparison?.store.folder ?? storeFolder(usableCaches(scope.machine), root);
  if (!inBackground) await endRun({ folder, kind: "checks" });
  const sides = { ...sidesOf(work, scope, folder, checks, standIn), deadline };
  const judge: Judge = (check) => runCheck(check, sides);
  const running = new Set<Check>();
  let done = 0;
  const run = async (check: Check): Promise<CheckRun> => {
    const start = performance.now();
    onProgress?.([...running.add(check)], done, checks.length);
    const judgement = await (around?.(check, judge) ?? judge(check))
      .catch((error) => notChecked(`could not be compared with the baseline (${causeOf(error)})`));
    running.delete(check);
    onProgress?.([...running], ++done, checks.length);
    return { ...judgement, check, milliseconds: Math.round(performance.now() - start) };
  };
  const limit = pLimit(Math.min(MAX_SIDE_BY_SIDE, Math.max(2, navigator.hardwareConcurrency)));
  const runEach = () => Promise.all(checks.map((check) => limit(run, check)));
  return withCopyLock(join(folder, "lock"), deadline, runEach);
}

/** A copy and the tools' caches serve every session in a working tree, one at a time. */
export function withCopyLock<T>(path: string, deadline: number, work: () => Promise<T>) {
  const wait = Math.max(1000, Math.min(MAX_LOCK_WAIT_MS, deadline - Date.now()));
  return withLock(path, wait, "another check of this project did not finish in time", work);
}
