// Which changes `clawback check` is to judge.
import { type Invocation, UsageError } from "../../cli/command.ts";
import { exists, linkInfo, realPath } from "../../platform/files.ts";
import { basename, dirname, isWithin, join, resolve } from "../../platform/paths.ts";
import { lookSince, stagedTree, type Work, workBeyond, workFrom } from "../../snapshots/mod.ts";

/** Git sets these for its hooks. They would lead every git that runs in a copy to the repository. */
const HOOK_VARIABLES = ["GIT_INDEX_FILE", "GIT_DIR", "GIT_WORK_TREE"];

export async function workToCheck(invocation: Invocation, since: string): Promise<Work> {
  const { machine, cwd, flag } = invocation;
  // `git commit -a` and `git commit FILE` stage into an index of their own.
  const index = machine.env("GIT_INDEX_FILE");
  for (const name of HOOK_VARIABLES) Deno.env.delete(name);
  const { base, ...present } = await lookSince(machine, cwd, since);
  if (!flag("staged")) return narrowed(await workFrom(present, base), invocation);

  const { store } = present;
  const staged = await stagedTree(store, index && resolve(store.root, index));
  // What a merge brings in from the other branch is not the committer's work.
  const isMerge = since === "HEAD" &&
    ["MERGE_HEAD", "AUTO_MERGE"].every((name) => exists(join(store.gitFolder, name)));
  return narrowed(await workFrom(present, isMerge ? "AUTO_MERGE" : base, staged), invocation);
}

/** With files or folders named, all other changes count as part of the baseline. */
async function narrowed(work: Work, { operands, cwd }: Invocation): Promise<Work> {
  if (operands.length === 0 || !work.comparison) return work;
  const { root, files, tooLarge = [] } = work;
  const named = operands.map((name) => {
    const given = resolve(cwd, name);
    // A changed link is meant itself, and not what it leads to.
    const own = join(realPath(dirname(given)), basename(given));
    const path = isWithin(root, own) ? own : realPath(given);
    const wasThere = files.some(({ oldPath }) => isWithin(path, join(root, oldPath)));
    if (isWithin(root, path) && (wasThere || linkInfo(path))) return path;
    throw new UsageError(`"${name}" is no file or folder of this repository.`);
  });
  const isNamed = (file: string) => named.some((path) => isWithin(path, join(root, file)));
  const others = files.map(({ path, oldPath }) => [path, oldPath])
    .filter((names) => !names.some(isNamed));
  const rest = await workBeyond(work.comparison, new Set(others.flat()));
  return { ...rest, tooLarge: tooLarge.filter(isNamed) };
}
