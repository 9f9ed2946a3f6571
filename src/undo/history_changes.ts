// What became of the index, the stashes and the branches since a working tree's condition was noted.
import { exists, makePrivateDirectory } from "../platform/files.ts";
import { join } from "../platform/paths.ts";
import { type Git, gitWritingTo, type Store, type TreeEntry } from "../snapshots/mod.ts";
import { type History, historyOf } from "./condition.ts";
import { type Comparison, saveBlobs } from "./file_changes.ts";
import { copyHistory } from "./mirror.ts";
import { commitsFolder, type FileChange, type TreeChanges } from "./point.ts";

type HistoryChanges = Partial<
  Pick<TreeChanges, "staged" | "stashes" | "branches" | "head" | "worktree">
>;

/** `live` is the repository as it is now, if git can read it. */
export async function historyChanges(
  comparison: Comparison,
  live: Store | undefined,
): Promise<HistoryChanges> {
  const { earlier: { root, history: before, repository, objects, mirror }, store, now, point } =
    comparison;
  if (!before) return {};
  const folder = commitsFolder(point, root);
  const gitIn = (gitFolder: string): Git => {
    makePrivateDirectory(join(folder, "objects"));
    const place = { root: folder, folder, userObjects: objects[0] };
    return gitWritingTo(place, [`--git-dir=${gitFolder}`], Infinity, [join(mirror, "objects")]);
  };
  // What cannot be copied is still listed, and the repository may well have it.
  const copy = (gitFolder: string, tips: readonly string[]) =>
    tips.length > 0 && copyHistory(gitIn(gitFolder), root, folder, tips).catch(() => {});

  if (!live || !now) {
    if (!repository || !exists(repository) || exists(`${root}/.git`)) return {};
    const staged = stagedChanges(before.staged, []);
    await Promise.all([
      saveBlobs(store, point, staged),
      copy(repository, [before.head.commit ?? []].flat()),
    ]);
    return { staged, worktree: { ...before.head, repository } };
  }

  const after = await historyOf(live, now);
  const staged = stagedChanges(before.staged, after.staged);
  const stashes = before.stashes.filter(({ id }) => !after.stashes.some((it) => it.id === id));
  const isLeft = async (earlier: string, later: string | undefined) =>
    earlier !== later &&
    (!later ||
      await live.git(["merge-base", "--is-ancestor", earlier, later]).then(
        () => false,
        () => true,
      ));
  const [branches, tips] = [[] as TreeChanges["branches"][number][], stashes.map(({ id }) => id)];
  const present = new Map(Object.entries(after.branches));
  for (const [name, commit] of Object.entries(before.branches)) {
    if (!await isLeft(commit, present.get(name))) continue;
    branches.push({ name, before: commit, after: present.get(name) });
    tips.push(commit);
  }
  const { commit, branch } = before.head;
  if (commit && !branch && await isLeft(commit, after.head.commit)) tips.push(commit);
  await Promise.all([saveBlobs(store, point, staged), copy(live.gitFolder, tips)]);
  const hasMoved = commit !== after.head.commit || branch !== after.head.branch;
  return {
    staged,
    stashes,
    branches,
    head: hasMoved ? { before: before.head, after: after.head } : undefined,
  };
}

export const isSameEntry = (a: TreeEntry | undefined, b: TreeEntry | undefined): boolean =>
  a?.id === b?.id && a?.mode === b?.mode;

function stagedChanges(...sides: History["staged"][]): FileChange[] {
  const [before, after] = sides.map((side) =>
    new Map(side.map(({ path, ...entry }) => [path, entry]))
  );
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((path) => ({ path, before: before.get(path), after: after.get(path) }))
    .filter(({ before, after }) => !isSameEntry(before, after));
}
