// Files that were there all along, and only came into view when a `.gitignore` changed.
import { writeAtomic } from "../platform/files.ts";
import { basename } from "../platform/paths.ts";
import {
  type Change,
  diffTrees,
  FIND_RENAMES,
  joinNul,
  linkInfo,
  type Moment,
  readTexts,
  splitNul,
  type Store,
  type Versions,
  withDraft,
} from "../snapshots/mod.ts";

export async function fromIgnoreRules(
  store: Store,
  seen: Moment,
  now: Moment,
  changes: readonly Change[],
): Promise<Versions> {
  const rules = changes.filter(({ path, before }) => before && basename(path) === ".gitignore");
  if (rules.length === 0) return new Map();
  // No snapshot has seen these files, so only their times can tell that they are not new.
  const isOld = (path: string) =>
    (linkInfo(`${store.root}/${path}`)?.mtime?.getTime() ?? Infinity) < seen.at;
  const appeared = (await diffTrees(store, seen.tree, now.tree, FIND_RENAMES))
    .filter(({ path, before }) => !before && isOld(path));
  const texts = await readTexts(store, rules.map(({ before }) => before));
  const ignored = await withDraft(store, async (folder) => {
    rules.forEach(({ path }, i) => writeAtomic(`${folder}/${path}`, texts[i]));
    const place = [`--git-dir=${store.gitFolder}`, `--work-tree=${folder}`, "-C", folder];
    const stdin = joinNul(appeared.map(({ path }) => `./${path}`));
    // It fails when none is ignored.
    const question = [...place, "check-ignore", "--no-index", "-z", "--stdin"];
    return new Set(await store.git(question, { stdin }).then(splitNul, () => []));
  });
  return new Map(
    appeared.filter(({ path }) => ignored.has(`./${path}`)).map((it) => [it.path, it.after]),
  );
}
