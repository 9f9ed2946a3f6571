// The two trees on which a check is run. Of what it reports, only errors are kept.
import { isWithin, relative, resolve } from "../platform/paths.ts";
import { clip } from "../platform/text.ts";
import { causeOf, type Work } from "../snapshots/mod.ts";
import type { Check, CheckOutcome, Diagnostic, Tree } from "../stacks/mod.ts";

export interface Sides {
  readonly work: Work;
  readonly live: Tree;
  /** Made on first use. */
  copy(): Promise<Tree>;
  /** The checks that `files` of the baseline belonged to. */
  planOnCopy(files: readonly string[]): Promise<readonly Check[]>;
  /** After this time no checker is started. */
  readonly deadline: number;
}

export function runOnWorkingTree(check: Check, sides: Sides): Promise<CheckOutcome> {
  return runOn(sides.live, check, sides);
}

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

async function runOn(
  tree: Tree,
  check: Check,
  { deadline }: Sides,
  files?: readonly string[],
): Promise<CheckOutcome> {
  if (Date.now() >= deadline) {
    return { kind: "could-not-check", problem: "was not run, as time ran out" };
  }
  const outcome = await check.run(tree, files);
  return outcome.kind === "checked"
    ? { ...outcome, diagnostics: errorsOf(outcome.diagnostics, tree) }
    : outcome;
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
