// Checks made in the background, so that a stop finds its answer ready. A result counts only for the
// very state that produced it: both trees, the tools, and all else that a checker may read.
import { joinRun, type Worker } from "../background/mod.ts";
import type { Config } from "../config/model.ts";
import { exists } from "../platform/files.ts";
import { asObject, asString, asStrings } from "../platform/json.ts";
import { join } from "../platform/paths.ts";
import type { Scope } from "../protection/scope.ts";
import { storeFolder, treeNow, usableCaches, type Work } from "../snapshots/mod.ts";
import type { Check, Diagnostic } from "../stacks/mod.ts";
import { cachesFolder } from "../state/home.ts";
import { blame } from "./blame/blame.ts";
import { stampOfInputs, stateOf } from "./inputs.ts";
import { planChecks } from "./plan.ts";
import { notChecked, storedJudgement, storeResult } from "./results.ts";
import { workingTree } from "./sides.ts";
import { type Verification, verify, type VerifyOptions, withLimits } from "./verify.ts";

/** A cold typecheck must be let finish, or it never writes the cache that makes it quick. */
const MORE_TIME = { typecheck: 10, lint: 3, extra: 3 } as const;
const MAX_CHECK_SECONDS = 600;

/** Hears what the work added to a linter's findings, warnings included. */
export type OnLint = (check: Check, root: string, findings: readonly Diagnostic[]) => void;

const patient = (scope: Scope): Scope => ({
  ...scope,
  config: withLimits(
    scope.config,
    (seconds, role) => Math.min(seconds * MORE_TIME[role], MAX_CHECK_SECONDS),
  ),
});

const limitOf = ({ role, tool }: Check, { timeouts, extraChecks }: Config): number =>
  (role === "extra" && extraChecks.find(({ name }) => name === tool)?.timeout) || timeouts[role];

/** In a worker: judges each check, and stores the result if nothing changed while it ran. */
export async function verifyAhead(
  work: Work,
  scope: Scope,
  { worker, epoch, onLint }: { worker: Worker; epoch: string; onLint: OnLint },
): Promise<Verification | undefined> {
  const { root, comparison } = work;
  if (!comparison) return undefined;
  const { store, now } = comparison;
  const inputs = stampOfInputs(root, scope);
  if (await treeNow(cachesFolder(scope.machine), root, Infinity) !== now.tree) return undefined;
  const state = stateOf(comparison, scope, epoch, inputs);
  const isUnchanged = () => stampOfInputs(root, scope) === inputs;

  const around: VerifyOptions["around"] = async (check, judge) => {
    let warnings: readonly Diagnostic[] = [];
    let isStale = false;
    const run: Check["run"] = async (tree, files) => {
      const outcome = await check.run(tree, files);
      // What it saw is no state that a snapshot names, and must not be stored as a baseline either.
      isStale ||= !isUnchanged();
      if (isStale) return { kind: "could-not-check", problem: "ran while files changed" };
      if (tree.root === root && outcome.kind === "checked") {
        warnings = outcome.diagnostics.filter(({ severity }) => severity === "warning");
      }
      return outcome;
    };
    const judgement = await judge({ ...check, run });
    const { errors, oldErrors, problem, fallback } = judgement;
    if (isStale || (errors.length + oldErrors > 0 && !isUnchanged())) return judgement;
    // A stop may do better where a tool or the baseline failed, or had too little of the processor.
    if (!fallback && !problem) storeResult({ store, state, check }, judgement);
    if (check.role === "lint") {
      onLint(check, root, [...errors, ...(await blame(work, undefined, warnings)).errors]);
    }
    return judgement;
  };
  return worker.alone(store.folder, state, (step) =>
    verify(work, patient(scope), {
      inBackground: true,
      known: (check) => storedJudgement({ store, state, check }),
      around,
      onProgress: (running) =>
        step(1000 * Math.max(1, ...running.map((check) => limitOf(check, scope.config)))),
    }));
}

/** For someone who waits: takes what a worker has found or is about to find, and runs the rest. */
export async function verifyNow(
  work: Work,
  scope: Scope,
  epoch: string,
  options: VerifyOptions & { readonly deadline: number },
): Promise<Verification> {
  const { comparison } = work;
  if (!comparison || !exists(join(comparison.store.folder, "workers"))) {
    return verify(work, scope, options);
  }
  const { store } = comparison;
  const state = stateOf(comparison, scope, epoch);
  const slot = { folder: store.folder, kind: "checks" } as const;
  const isOver = await joinRun(slot, state, options.deadline - Date.now()).catch(() => true);
  const late = notChecked("timed out, and goes on in the background", "timed-out");
  const known = (check: Check) =>
    storedJudgement({ store, state, check }) ?? (isOver || check.waitsForStop ? undefined : late);
  return verify(work, scope, { ...options, known });
}

/** What `warmUp` needs for the typecheckers that were cut off here. Undefined when none was. */
export function coldChecksIn(
  { work: { root, files }, runs, standIn }: Verification,
): object | undefined {
  // A worker goes on with its own, unless it was ended to make way for a run here.
  if (runs.every(({ wasAhead }) => wasAhead)) return undefined;
  const ids = runs.filter(({ check, cause }) =>
    check.role === "typecheck" && cause === "timed-out" && !check.waitsForStop
  ).map(({ check }) => check.id);
  return ids.length > 0 ? { root, ids, standIn, files: files.map(({ path }) => path) } : undefined;
}

/** In a worker: lets those typecheckers finish once, so that the next stop finds their caches. */
export async function warmUp(worker: Worker, scope: Scope): Promise<void> {
  const detail = asObject(worker.request.detail);
  const [root, ids] = [asString(detail.root) ?? scope.project, asStrings(detail.ids)];
  const folder = storeFolder(usableCaches(scope.machine), root);
  const { checks } = await planChecks(root, asStrings(detail.files), patient(scope));
  const tree = { ...workingTree(root, folder), ...asObject(detail.standIn) };
  await worker.alone(folder, "cold", async () => {
    for (const check of checks.filter(({ id }) => ids.includes(id))) await check.run(tree);
  });
}
