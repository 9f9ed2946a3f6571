// One check: the working tree first, and the baseline only if that shows errors.
import { count } from "../platform/text.ts";
import { type Check, type CheckOutcome, type Diagnostic, introduced } from "../stacks/mod.ts";
import { runOn, runOnBaseline, type Sides } from "./sides.ts";
import { blame } from "./blame/blame.ts";
import { setAsideGenerated } from "./blame/generated_files.ts";
import { errorsBeforeMoving, filesBefore } from "./blame/moved_files.ts";
import { type Judgement, notChecked, storedErrors, storeResult } from "./results.ts";

const MAX_OUTPUT_LENGTH = 1200;
/** With so many where no CI looks, the checker is not set up for that code, and new ones mean little. */
const NEGLECTED_ERRORS = 10;

/** Of errors that two runs may both have found. */
export const unionOf = <T extends Diagnostic>(first: readonly T[], second: readonly T[]): T[] =>
  first.concat(introduced(first, second));

const CLEAN: Judgement = { errors: [], oldErrors: 0 };

export async function runCheck(check: Check, sides: Sides): Promise<Judgement> {
  const { work } = sides;
  const outcome = await runOn(sides.live, check, sides);
  if (outcome.kind === "could-not-check") return notChecked(outcome.problem, outcome.cause);
  if (outcome.kind === "failed") return judgeFailure(check, sides, outcome);

  const errors = outcome.diagnostics;
  const { store, now } = work.comparison ?? {};
  if (store && now) storeResult({ store, state: now.tree, check }, { errors });
  if (errors.length === 0) return CLEAN;
  const { found, fallback, doubt, replaced = [] } = await compare(check, sides, errors);
  const sure = await setAsideGenerated(check, work, errors, found.errors);
  const oldErrors = errors.length - sure.errors.length;
  if (check.isUnenforced && sure.errors.length > 0 && oldErrors >= NEGLECTED_ERRORS) {
    const finds = `finds ${count(sure.errors.length, "new error")} beside ${oldErrors} old ones`;
    return notChecked(`${finds}, where the project's CI does not run it`);
  }
  return {
    errors: sure.errors,
    oldErrors,
    ...found.isByLines && { fallback, hiddenBy: found.hiddenBy },
    problem: sure.problem ??
      (sure.errors.length === 0 ? doubt ?? doubtAbout(errors, replaced) : undefined),
  };
}

/** Why a check that found only old errors may have missed new ones. */
function doubtAbout(old: readonly Diagnostic[], replaced: readonly string[]): string | undefined {
  const blinding = old.find(({ hides }) => hides === "project");
  const place = blinding?.file && ` in ${blinding.file}`;
  if (blinding) return `stops at an older error${place}, which may hide new ones`;
  if (replaced.length === 0) return undefined;
  const [errors, packages] = [count(old.length, "error"), replaced.join(", ")];
  return `reports ${errors} that may be old, or may come from the new version of ${packages}`;
}

async function compare(check: Check, sides: Sides, errors: readonly Diagnostic[]) {
  const { work } = sides;
  const files = filesBefore(check, work);
  const { comparison } = work;
  const key = comparison && { store: comparison.store, state: comparison.baseline, check, files };
  const stored = key && storedErrors(key);
  const byStored = stored && await blame(work, stored, errors);
  // What lies outside the tree may have mended a stored error, which the work then made anew.
  const isExcused = byStored?.errors.length === 0 && !byStored.isByLines && !byStored.touchesErrors;
  if (isExcused) return { found: byStored };

  const outcome = await runOnBaseline(check, sides, files);
  if (outcome.kind !== "checked") {
    const problem = outcome.kind === "failed" ? "already failed" : outcome.problem;
    return {
      found: byStored ?? await blame(work, undefined, errors),
      fallback: `${problem} on the baseline`,
      doubt: !byStored && outcome.kind === "could-not-check" && outcome.cause === "killed"
        ? "was killed on the baseline, so old errors cannot be told from new ones"
        : undefined,
    };
  }
  const { replaced } = outcome;
  if (key && !replaced?.length) storeResult(key, { errors: outcome.diagnostics });
  const before = outcome.diagnostics.filter(({ file }) => !work.unknown.has(file));
  const found = await blame(work, before, errors);
  const moved = await errorsBeforeMoving(check, sides, found.errors);
  return {
    found: moved.errors.length > 0
      ? await blame(work, unionOf(before, moved.errors), errors)
      : found,
    fallback: moved.fallback ?? "stopped at an error in the baseline that hid others",
    replaced,
  };
}

/** A command that names no lines is judged by its status alone. */
async function judgeFailure(
  check: Check,
  sides: Sides,
  { exitCode, output }: Extract<CheckOutcome, { kind: "failed" }>,
): Promise<Judgement> {
  const before = await runOnBaseline(check, sides, filesBefore(check, sides.work));
  if (before.kind === "could-not-check") {
    return notChecked(`exits with ${exitCode}, and there is no baseline to compare that with`);
  }
  if (before.kind === "failed" || before.diagnostics.length > 0) return { ...CLEAN, oldErrors: 1 };
  const tail = output.trim().slice(-MAX_OUTPUT_LENGTH);
  const lead = `passed before these changes and now exits with ${exitCode}`;
  const error = { file: "", line: 0, code: "", message: tail ? `${lead}:\n${tail}` : lead };
  return { ...CLEAN, errors: [{ ...error, severity: "error", nearness: "elsewhere" }] };
}
