// The two trees on which a check is run. Of what it reports, only errors are kept.
import { realPath } from "../platform/files.ts";
import { once } from "../platform/once.ts";
import { isWithin, join, relative, resolve } from "../platform/paths.ts";
import { clip } from "../platform/text.ts";
import type { Scope } from "../protection/scope.ts";
import { causeOf, type Work } from "../snapshots/mod.ts";
import type { Check, CheckOutcome, Diagnostic, Tree } from "../stacks/mod.ts";
import { updateCopy } from "./copy/write.ts";
import { planChecks } from "./plan.ts";

/** After its `deadline` no checker is started. */
export type Sides = ReturnType<typeof sidesOf> & { readonly deadline: number };

/** `folder` holds the copy and the caches. A `standIn` takes the working tree's place. */
export function sidesOf(
  work: Work,
  scope: Scope,
  folder: string,
  checks: readonly Check[],
  standIn?: Tree,
) {
  const { root, comparison } = work;
  const copy = once(async (): Promise<Tree> => {
    if (!comparison && root === realPath(scope.machine.home)) {
      throw new Error("the home folder is never copied");
    }
    const [made, cacheFolder] = [await updateCopy(work, folder, checks), `${folder}/copy-cache`];
    return { root: made, liveRoot: root, cacheFolder, isBaseline: true };
  });
  return {
    work: standIn ? { ...work, root: standIn.root } : work,
    live: standIn ?? workingTree(root, folder),
    /** Made on first use. */
    copy,
    /** The checks that `files` of the baseline belonged to. */
    planOnCopy: async (files: readonly string[]) =>
      (await planChecks((await copy()).root, files, scope)).checks,
  };
}

export const workingTree = (root: string, folder: string): Tree => ({
  root,
  liveRoot: root,
  cacheFolder: join(folder, "live-cache"),
});

export async function runOnBaseline(
  check: Check,
  sides: Sides,
  files: readonly string[] | undefined,
): Promise<CheckOutcome> {
  if (files?.length === 0) return { kind: "checked", diagnostics: [] };
  try {
    return await runOn(await sides.copy(), check, sides, files);
  } catch (error) {
    return { kind: "could-not-check", problem: `could not be run (${clip(causeOf(error), 200)})` };
  }
}

export async function runOn(
  tree: Tree,
  check: Check,
  { deadline }: Sides,
  files?: readonly string[],
): Promise<CheckOutcome> {
  if (Date.now() >= deadline) {
    return { kind: "could-not-check", problem: "was not run, as time ran out" };
  }
  const outcome = await check.run(tree, files);
  if (outcome.kind !== "checked") return outcome;
  return { ...outcome, diagnostics: errorsOf(outcome.diagnostics, tree) };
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
