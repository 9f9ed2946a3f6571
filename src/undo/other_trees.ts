// A turn watches the working trees that it began in. What its commands destroyed in others, such as
// a removed worktree, joins its restore point from theirs.
import { exists, inFolderOf, readText, realPath } from "../platform/files.ts";
import { git } from "../platform/git.ts";
import type { Machine } from "../platform/machine.ts";
import { dirname, join, resolve } from "../platform/paths.ts";
import { entriesOf, type Look, lookAt, usableCaches } from "../snapshots/mod.ts";
import { type Condition, noteCondition } from "./condition.ts";
import { filesBelow } from "./disk.ts";
import { type FileChange, pointFolder, readPoint, type TreeChanges } from "./point.ts";

const MAX_ASIDE = 8;
const ASIDE_TIME_MS = 2500;

/** The repositories' other worktrees that hold uncommitted work, which a script could remove unseen. */
export async function worktreesAside(
  machine: Machine,
  looks: readonly Look[],
): Promise<Condition[]> {
  const deadline = Date.now() + ASIDE_TIME_MS;
  const linked = looks.flatMap((look) =>
    "store" in look ? entriesOf(join(dirname(look.store.userObjects), "worktrees")) : []
  ).sort((a, b) => b.time - a.time)
    .map(({ path }) => realPath(dirname(resolve(path, readText(`${path}/gitdir`)?.trim() ?? ""))));
  const roots = [...new Set(linked)]
    .filter((root) => exists(`${root}/.git`) && !looks.some((it) => it.root === root));
  const conditions = await Promise.all(
    roots.slice(0, MAX_ASIDE).map(async (root) => {
      const status = await git(root, ["status", "--porcelain"], { timeoutMs: ASIDE_TIME_MS });
      if (status.kind !== "exited" || !status.stdout) return [];
      const look = await lookAt(usableCaches(machine), root, deadline);
      if ("problem" in look) return [];
      return noteCondition(machine, look.store, look.now, deadline)
        .then((condition) => [{ ...condition, isAside: true }], () => []);
    }),
  );
  return conditions.flat();
}

export function withOtherTrees(
  machine: Machine,
  { id, commands = [] }: { readonly id: string; readonly commands?: readonly string[] },
  own: readonly TreeChanges[],
): TreeChanges[] {
  const others = new Map<string, TreeChanges>();
  for (const command of commands) {
    const trees = readPoint(machine, command)?.trees.filter(({ root }) =>
      !own.some((it) =>
        it.root === root
      )
    ) ?? [];
    if (trees.length > 0) copyContents(pointFolder(machine, command), pointFolder(machine, id));
    for (const tree of trees) others.set(tree.root, joined(others.get(tree.root), tree));
  }
  return [...own, ...others.values()];
}

function copyContents(from: string, to: string): void {
  for (const path of [...filesBelow(from, "files"), ...filesBelow(from, "commits")]) {
    const copy = join(to, path);
    if (exists(copy)) continue;
    const draft = `${copy}.${Deno.pid}.tmp`;
    inFolderOf(copy, () => Deno.copyFileSync(join(from, path), draft));
    Deno.renameSync(draft, copy);
  }
}

function joined(first: TreeChanges | undefined, next: TreeChanges): TreeChanges {
  if (!first) return next;
  const chained = (changes: readonly FileChange[]) =>
    [...Map.groupBy(changes, ({ path }) => path).values()].map((all) => ({
      ...all[0],
      after: all.at(-1)!.after,
    }));
  return {
    ...next,
    files: chained([...first.files, ...next.files]),
    staged: chained([...first.staged, ...next.staged]),
    stashes: [...first.stashes, ...next.stashes],
    branches: [...first.branches, ...next.branches],
    unkept: [...first.unkept, ...next.unkept],
    head: first.head ? { ...first.head, after: (next.head ?? first.head).after } : next.head,
  };
}
