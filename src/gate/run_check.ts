// One check: the working tree first, and the baseline only if that shows errors.
import { extname, isWithin, relative, resolve } from "../platform/paths.ts";
import { clip, describeError } from "../platform/text.ts";
import type { Check, CheckOutcome, Diagnostic, Tree } from "../stacks/check.ts";
import { introduced } from "../stacks/compare.ts";
import { type Blame, blame, type Blamed } from "./blame.ts";
import { storedErrors, storeErrors } from "./results.ts";
import type { Work } from "./work.ts";

const MAX_OUTPUT_LENGTH = 1200;

export interface Bench {
  readonly work: Work;
  readonly live: Tree;
  /** Made on first use. */
  copy(): Promise<Tree>;
  /** The checks that `files` of the baseline belonged to. */
  planOnCopy(files: readonly string[]): Promise<readonly Check[]>;
  /** After this time no checker is started. */
  readonly deadline: number;
}

export interface Judgement {
  readonly errors: readonly Blamed[];
  /** How many errors were there before, or cannot be laid to the work. */
  readonly oldErrors: number;
  /** Why it could not check, or not everything. It completes the sentence "<tool> …". */
  readonly problem?: string;
  /** Why only errors on changed lines count. It completes the same sentence. */
  readonly fallback?: string;
  /** With a fallback, the files whose old errors hid those of other files. */
  readonly hiddenBy?: readonly string[];
}

/** Of errors that two runs may both have found. */
export const unionOf = <T extends Diagnostic>(
  first: readonly T[],
  second: readonly T[],
): T[] => [...first, ...introduced(first, second)];

const CLEAN: Judgement = { errors: [], oldErrors: 0 };

export async function runCheck(check: Check, bench: Bench): Promise<Judgement> {
  const { work, live } = bench;
  const outcome = await runInTime(check, bench, live);
  if (outcome.kind === "could-not-check") return { ...CLEAN, problem: outcome.problem };
  if (outcome.kind === "failed") return judgeFailure(check, bench, outcome);

  const errors = errorsOf(outcome.diagnostics, live);
  const { store, now } = work.comparison ?? {};
  if (store && now) storeErrors({ store, tree: now.tree, check, files: check.files }, errors);
  if (errors.length === 0) return CLEAN;
  const { found, fallback } = await compare(check, bench, errors);
  const blinding = found.errors.length === 0 && errors.find(({ hides }) => hides === "project");
  return {
    errors: found.errors,
    oldErrors: errors.length - found.errors.length,
    ...found.isByLines && { fallback, hiddenBy: found.hiddenBy },
    problem: blinding
      ? `stops at an older error${blinding.file && ` in ${blinding.file}`}, which may hide new ones`
      : undefined,
  };
}

async function compare(
  check: Check,
  bench: Bench,
  errors: readonly Diagnostic[],
): Promise<{ found: Blame; fallback?: string }> {
  const { work } = bench;
  const files = filesBefore(check, work);
  const { comparison } = work;
  const key = comparison && { store: comparison.store, tree: comparison.baseline, check, files };
  const stored = key && storedErrors(key);
  const byStored = stored && await blame(work, stored, errors);
  // What lies outside the tree may have mended a stored error, which the work then made anew.
  const isExcused = byStored?.errors.length === 0 && !byStored.isByLines && !byStored.touchesErrors;
  if (isExcused) return { found: byStored };

  const outcome = await runOnBaseline(check, bench, files);
  if (outcome.kind !== "checked") {
    const problem = outcome.kind === "failed" ? "already failed" : outcome.problem;
    return {
      found: byStored ?? await blame(work, undefined, errors),
      fallback: `${problem} on the baseline`,
    };
  }
  if (key) storeErrors(key, outcome.diagnostics);
  const before = outcome.diagnostics.filter(({ file }) => !work.unknown.has(file));
  const fallback = "stopped at an error in the baseline that hid others";
  const found = await blame(work, before, errors);
  const moved = await errorsBeforeMoving(check, bench, found.errors);
  if (moved.errors.length === 0) return { found, fallback };
  return {
    found: await blame(work, unionOf(before, moved.errors), errors),
    fallback: moved.fallback ?? fallback,
  };
}

/** The old errors of files that came from another project, or whose whole project was moved. */
async function errorsBeforeMoving(
  check: Check,
  bench: Bench,
  fresh: readonly Blamed[],
): Promise<{ errors: Diagnostic[]; fallback?: string }> {
  const blamed = new Set(fresh.map(({ file }) => file));
  const { files } = bench.work;
  // A file that was moved and much edited shows as one deleted and one added.
  const hasNew = files.some(({ path, status }) => status === "added" && blamed.has(path));
  const origins = files.filter(({ path, status }) =>
    status === "renamed" ? blamed.has(path) : status === "deleted" && hasNew
  ).map(({ oldPath }) => oldPath);
  if (origins.length === 0) return { errors: [] };

  const errors: Diagnostic[][] = [];
  let fallback: string | undefined;
  for (const earlier of await bench.planOnCopy(origins)) {
    const own = new Set(origins.filter((file) => isInProject(earlier, file)));
    if (earlier.tool !== check.tool || earlier.id === check.id || own.size === 0) continue;
    const outcome = await runOnBaseline(earlier, bench, earlier.files);
    if (outcome.kind === "checked") {
      errors.push(outcome.diagnostics.filter(({ file }) => own.has(file)));
    } else {
      fallback = "could not check moved files where they were";
      const unknown = { line: 0, code: "", message: "", severity: "error", hides: "file" } as const;
      errors.push([...own].map((file) => ({ ...unknown, file })));
    }
  }
  return { errors: errors.flat(), fallback };
}

const isInProject = ({ project }: Check, file: string): boolean =>
  !project || isWithin(project, file);

/** A command that names no lines is judged by its status alone. */
async function judgeFailure(
  check: Check,
  bench: Bench,
  { exitCode, output }: Extract<CheckOutcome, { kind: "failed" }>,
): Promise<Judgement> {
  const before = await runOnBaseline(check, bench, filesBefore(check, bench.work));
  if (before.kind === "could-not-check") {
    return {
      ...CLEAN,
      problem: `exits with ${exitCode}, and there is no baseline to compare that with`,
    };
  }
  if (before.kind === "failed" || before.diagnostics.length > 0) return { ...CLEAN, oldErrors: 1 };
  const tail = output.trim().slice(-MAX_OUTPUT_LENGTH);
  const message = `passed before these changes and now exits with ${exitCode}${
    tail && `:\n${tail}`
  }`;
  return {
    ...CLEAN,
    errors: [{ file: "", line: 0, code: "", message, severity: "error", place: "elsewhere" }],
  };
}

/** The old names of a check's files, and deleted files of their kind, whose code may have moved. */
function filesBefore(check: Check, work: Work): string[] | undefined {
  if (!check.files) return undefined;
  const files = new Set(check.files);
  const kinds = new Set(check.files.map((file) => extname(file)));
  const wasAlike = (path: string) => kinds.has(extname(path)) && isInProject(check, path);
  return work.files
    .filter(({ path, status }) =>
      status === "deleted" ? wasAlike(path) : status !== "added" && files.has(path)
    )
    .map(({ oldPath }) => oldPath);
}

async function runOnBaseline(
  check: Check,
  bench: Bench,
  files: readonly string[] | undefined,
): Promise<CheckOutcome> {
  if (files?.length === 0) return { kind: "checked", diagnostics: [] };
  try {
    const copy = await bench.copy();
    const outcome = await runInTime(check, bench, copy, files);
    return outcome.kind === "checked"
      ? { ...outcome, diagnostics: errorsOf(outcome.diagnostics, copy) }
      : outcome;
  } catch (error) {
    return {
      kind: "could-not-check",
      problem: `could not be run (${clip(describeError(error), 200)})`,
    };
  }
}

function runInTime(
  check: Check,
  bench: Bench,
  tree: Tree,
  files?: readonly string[],
): Promise<CheckOutcome> {
  if (Date.now() < bench.deadline) return check.run(tree, files);
  return Promise.resolve({ kind: "could-not-check", problem: "was not run, as time ran out" });
}

/** A tool that follows a link out of the copy names the file by a path that must be made the same. */
function errorsOf(diagnostics: readonly Diagnostic[], { root, liveRoot }: Tree): Diagnostic[] {
  return diagnostics.filter(({ severity }) => severity === "error").map((error) => {
    const path = resolve(root, error.file);
    const isOwn = isWithin(root, path) ||
      error.file.startsWith("../") && isWithin(resolve(root, ".."), path);
    return isOwn ? error : { ...error, file: relative(liveRoot, path) };
  });
}
