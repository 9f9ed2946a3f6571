// Files that were there all along, and only came into view when a `.gitignore` changed.
import { linkInfo } from "../platform/files.ts";
import {
  type Change,
  diffTrees,
  FIND_RENAMES,
  ignoredEarlier,
  isOfIgnoreRules,
  type Moment,
  type Store,
  type Versions,
} from "../snapshots/mod.ts";

export async function fromIgnoreRules(
  store: Store,
  seen: Moment,
  now: Moment,
  changes: readonly Change[],
): Promise<Versions> {
  if (!changes.some(isOfIgnoreRules)) return new Map();
  // No snapshot has seen these files, so only their times can tell that they are not new.
  const isOld = (path: string) =>
    (linkInfo(`${store.root}/${path}`)?.mtime?.getTime() ?? Infinity) < seen.at;
  const appeared = (await diffTrees(store, seen.tree, now.tree, FIND_RENAMES))
    .filter(({ path, before }) => !before && isOld(path));
  const ignored = await ignoredEarlier(store, changes, appeared.map(({ path }) => path));
  return new Map(appeared.filter(({ path }) => ignored.has(path)).map((it) => [it.path, it.after]));
}
