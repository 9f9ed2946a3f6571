// A turn watches the working trees that it began in. What its commands destroyed in others, such as
// a removed worktree, joins its restore point from theirs.
import { exists, writeAtomic } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { join } from "../platform/paths.ts";
import type { Watch } from "./condition.ts";
import { filesBelow } from "./disk.ts";
import { pointFolder, readPoint, type SavedChange, type TreeChanges } from "./point.ts";

export function withOtherTrees(
  machine: Machine,
  { id, commands = [] }: Watch,
  own: readonly TreeChanges[],
): TreeChanges[] {
  const isOther = ({ root }: TreeChanges) => !own.some((it) => it.root === root);
  const others = new Map<string, TreeChanges>();
  for (const command of commands) {
    const trees = readPoint(machine, command)?.trees.filter(isOther) ?? [];
    if (trees.length > 0) copyContents(pointFolder(machine, command), pointFolder(machine, id));
    for (const tree of trees) others.set(tree.root, joined(others.get(tree.root), tree));
  }
  return [...own, ...others.values()];
}

function copyContents(from: string, to: string): void {
  for (const path of [...filesBelow(from, "files"), ...filesBelow(from, "commits")]) {
    if (!exists(join(to, path))) writeAtomic(join(to, path), Deno.readFileSync(join(from, path)));
  }
}

function joined(first: TreeChanges | undefined, next: TreeChanges): TreeChanges {
  if (!first) return next;
  const chained = (changes: readonly SavedChange[]) =>
    [...Map.groupBy(changes, ({ path }) => path).values()]
      .map((all) => ({ ...all[0], after: all.at(-1)!.after }));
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
