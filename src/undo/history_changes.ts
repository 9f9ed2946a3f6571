// What became of the index, the stashes and the branches since a working tree's condition was noted.
import { exists } from "../platform/files.ts";
import { gitWritingTo, isAncestor, isSameEntry, type Present } from "../snapshots/mod.ts";
import { type History, historyOf } from "./condition.ts";
import { saveBlobs, type Settling } from "./file_changes.ts";
import { copyHistory } from "./mirror.ts";
import { commitsFolder, type SavedChange, type TreeChanges } from "./point.ts";

/** `live` is the repository as it is now, if git can read it. */
export async function historyChanges(
  { earlier, store, point }: Settling,
  live: Present | undefined,
): Promise<Partial<TreeChanges>> {
  const { root, history: before, repository, objects: [userObjects], mirror } = earlier;
  if (!before) return {};
  const folder = commitsFolder(point, root);
  const place = { root: folder, folder, userObjects };
  const save = (staged: readonly SavedChange[], gitFolder: string, tips: readonly string[]) => {
    const git = gitWritingTo(place, [`--git-dir=${gitFolder}`], Infinity, [`${mirror}/objects`]);
    // What cannot be copied is still listed, and the repository may well have it.
    const copying = copyHistory(git, root, folder, tips).catch(() => {});
    return Promise.all([saveBlobs(store, point, staged), copying]);
  };
  const { commit, branch } = before.head;
  if (!live) {
    if (!repository || !exists(repository) || exists(`${root}/.git`)) return {};
    const staged = differences(before.staged, []);
    await save(staged, repository, commit ? [commit] : []);
    return { staged, worktree: { ...before.head, repository } };
  }

  const after = await historyOf(live, before);
  const staged = differences(before.staged, after.staged);
  const stashes = before.stashes.filter(({ id }) => !after.stashes.some((it) => it.id === id));
  const isLeft = async (was: string, is: string | undefined) =>
    was !== is && !(is && await isAncestor(live.store.git, was, is));
  const present = new Map(Object.entries(after.branches));
  const branches = [];
  for (const [name, tip] of Object.entries(before.branches)) {
    if (await isLeft(tip, present.get(name))) {
      branches.push({ name, before: tip, after: present.get(name) });
    }
  }
  const tips = [...stashes.map(({ id }) => id), ...branches.map(({ before }) => before)];
  if (commit && !branch && await isLeft(commit, after.head.commit)) tips.push(commit);
  await save(staged, live.store.gitFolder, tips);
  const hasMoved = commit !== after.head.commit || branch !== after.head.branch;
  const head = hasMoved ? { before: before.head, after: after.head } : undefined;
  return { staged, stashes, branches, head };
}

function differences(...sides: History["staged"][]): SavedChange[] {
  const [before, after] = sides.map((side) =>
    new Map(side.map(({ path, ...entry }) => [path, entry]))
  );
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((path) => ({ path, before: before.get(path), after: after.get(path) }))
    .filter(({ before, after }) => !isSameEntry(before, after));
}
