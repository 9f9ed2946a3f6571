// The baseline is the working tree as it would be without the agent's work. It starts as a snapshot
// and takes in everyone else's changes, so that their errors show on both sides of the comparison.
import { linkInfo } from "../platform/files.ts";
import {
  type Change,
  diffTrees,
  diffWithRenames,
  ignoredEarlier,
  isOfIgnoreRules,
  type Moment,
  replayChanges,
  type Snapshot,
  type Store,
  storeText,
  type Versions,
  versionsOf,
} from "../snapshots/mod.ts";
import { startOf } from "./activity.ts";
import { type Author, editsOf, type Inquiry, textWithout } from "./authorship.ts";
import { fromConflicts } from "./conflicts.ts";
import { fromCommits } from "./history.ts";
import { type Baseline, momentOf } from "./record.ts";
import { sightingsOf, treesOf, withStoredTrees } from "./sightings.ts";
import { takenFromCommits } from "./taken_files.ts";

/** Takes in what others have changed since the last look. */
export async function advance(
  store: Store,
  baseline: Baseline,
  now: Snapshot,
  evidence: Omit<Inquiry, "root">,
): Promise<Baseline> {
  const { seen, since } = baseline;
  const skipped = new Set(now.skipped);
  const all = await diffTrees(store, seen.tree, now.tree);
  const changes = all.filter(({ path }) => !skipped.has(path));
  if (changes.length === 0) return { ...baseline, seen: momentOf(now) };

  const { root } = store;
  const running = evidence.calls.filter(({ until }) => until >= seen.at);
  const calls = await withStoredTrees(store, running);
  const between = treesOf(root, calls).filter(({ at }) => at > seen.at && at < now.at);
  const earlier = calls.filter((call) => startOf(call) < now.at);
  const paths = changes.map(({ path }) => path);
  const sightings = await sightingsOf(store, paths, [seen, ...between, now], earlier);
  const inquiry = { ...evidence, root, calls };
  const files = changes.map((change) => {
    // A call that ended after the snapshot may have seen the file later still.
    const own = sightings.get(change.path)!.filter(({ at }) => at <= now.at);
    return { change, last: own.at(-1)!, edits: editsOf(`${root}/${change.path}`, own, inquiry) };
  });

  const edited = new Set(
    calls.flatMap(({ tool, files }) => tool === "edit" ? [...files.keys()] : []),
  );
  const unedited = changes.filter(({ path }) => !edited.has(`${root}/${path}`));
  // By path, a file as git left it. Each source knows better than those before it.
  const fromGit: Versions = new Map([
    ...await fromCommits(store, baseline, changes),
    // A ref that git cannot read must not cost the whole baseline.
    ...await takenFromCommits(store, seen, now, since, unedited).catch(() => []),
    ...await fromConflicts(store, changes, calls),
    ...await fromIgnoreRules(store, seen, now, changes),
  ]);

  /** `tree` with every change taken in but those of `authors`. */
  const without = async (
    tree: string,
    authors: readonly Author[],
    whenUnknown: "kept" | "taken",
  ) => {
    const [brought, written]: Change[][] = [[], []];
    for (const { change, last, edits } of files) {
      const taken = edits.filter(({ author }) => authors.includes(author));
      const isMixed = taken.length < edits.length;
      const text = isMixed && taken.length > 0 ? textWithout(taken, last) : undefined;
      if (isMixed && text === undefined && (taken.length === 0 || whenUnknown === "kept")) {
        written.push(change);
        continue;
      }
      if (fromGit.has(change.path)) brought.push({ ...change, after: fromGit.get(change.path) });
      if (text === undefined) continue;
      const after = text ? await storeText(store, text, change.after?.mode) : undefined;
      written.push({ ...change, after });
    }
    return replayChanges(store, written, await replayChanges(store, brought, tree));
  };
  const tree = await without(baseline.tree, ["agent"], "kept");
  const isClear = baseline.withoutUnclear === baseline.tree &&
    files.every(({ edits }) =>
      edits.every(({ author }) => author !== "unclear" && author === edits[0].author)
    );
  const withoutUnclear = isClear
    ? tree
    : await without(baseline.withoutUnclear, ["agent", "unclear"], "taken");
  return { ...baseline, tree, withoutUnclear, seen: momentOf(now) };
}

/** Files that were there all along, and only came into view when a `.gitignore` changed. */
async function fromIgnoreRules(
  store: Store,
  seen: Moment,
  now: Moment,
  changes: readonly Change[],
) {
  if (!changes.some(isOfIgnoreRules)) return [];
  // No snapshot has seen these files, so only their times can tell that they are not new.
  const isOld = (path: string) =>
    (linkInfo(`${store.root}/${path}`)?.mtime?.getTime() ?? Infinity) < seen.at;
  const appeared = (await diffWithRenames(store, seen.tree, now.tree))
    .filter(({ path, before }) => !before && isOld(path));
  const ignored = await ignoredEarlier(store, changes, appeared.map(({ path }) => path));
  return versionsOf(appeared.filter(({ path }) => ignored.has(path)), "after");
}
