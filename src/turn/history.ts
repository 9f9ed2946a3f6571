// What arrived in the working tree from commits that the agent did not write.
import { modifiedAt, readText } from "../platform/files.ts";
import { join } from "../platform/paths.ts";
import {
  type Change,
  cleanFiles,
  commitsOf,
  type CommitSpan,
  diffTrees,
  distance,
  type HeadMove,
  isAuthored,
  log,
  type Moment,
  movesOfHead,
  readTexts,
  replayChanges,
  stashesOf,
  type Store,
  type Versions,
  versionsOf,
  writtenAt,
} from "../snapshots/mod.ts";
import type { Baseline } from "./record.ts";

const MAX_OWN_COMMITS = 100;
/** Steps of a rebase after which a commit can no longer be known by its subject. */
const REWRITING = /^rebase.* \((fixup|squash|reword)\):/;

/** The commit that the work since `time` started from, for a tree that has no snapshot of then. */
export async function headAt(store: Store, time: number): Promise<string | undefined> {
  let head = store.head;
  for (const move of (await movesOfHead(store, 0) ?? []).reverse()) {
    if (!isAuthored(move) || writtenAt(store, move) <= time) break;
    head = move.from;
  }
  return head;
}

/** Those of `changes` that commits brought, each as the commits alone would have left its file. */
export async function fromCommits(
  store: Store,
  { seen, since }: Baseline,
  changes: readonly Change[],
): Promise<Versions> {
  const present = versionsOf(changes, "after");
  const arrived = (await arrivedSince(store, seen, since)).filter(({ path }) => present.has(path));
  if (arrived.length === 0) return new Map();
  // A file that is just as it arrived needs no merge, which a filter's output would not survive.
  const clean = await cleanFiles(store);
  const isWhole = ({ path, after }: Change) => after && clean.get(path) === after.id;
  const tree = await replayChanges(store, arrived.filter((it) => !isWhole(it)), seen.tree);
  const merged = await diffTrees(store, seen.tree, tree);
  const versions = versionsOf(merged, "after");
  // HEAD can move without the files, as in a soft reset: keep only what the file really took in.
  const edited = merged.filter(({ path, after }) => after?.id !== present.get(path)?.id);
  const texts = await readTexts(
    store,
    edited.flatMap((it) => [it.before, it.after, present.get(it.path)]),
  );
  for (const [i, { path }] of edited.entries()) {
    const [before, withCommits, now] = texts.slice(3 * i, 3 * i + 3);
    if (distance(before, now) < distance(withCommits, now)) versions.delete(path);
  }
  for (const { path } of arrived.filter(isWhole)) versions.set(path, present.get(path));
  return versions;
}

/** The commit that an unfinished operation of git's names in one of these files. */
function commitIn({ gitFolder }: Store, names: string[], since: number): string | undefined {
  const path = names.map((name) => join(gitFolder, name))
    .find((path) => modifiedAt(path) >= since - 2000);
  return path && readText(path)?.match(/^(?:commit )?([0-9a-f]{40,64})$/m)?.[1];
}

/**
 * The changes that a checkout, pull, merge, rebase or popped stash has brought since `start`.
 * Commits from before `since` are not the agent's.
 */
async function arrivedSince(store: Store, start: Moment, since: number) {
  const merging = commitIn(store, ["MERGE_HEAD", "SQUASH_MSG"], start.at);
  const picking = commitIn(store, ["CHERRY_PICK_HEAD", "REBASE_HEAD"], start.at);
  const stashes = await stashesOf(store);
  const popped = start.stashes.filter((id) => !stashes.some((it) => it.id === id));
  const applied = picking ? [picking, ...popped] : popped;
  const isPending = merging || applied.length > 0;
  if (!store.head || (store.head === start.head && !isPending)) return [];
  const moves = await movesOfHead(store, start.reflogBytes ?? 0);
  if (!isPending && moves?.length && moves.every(isAuthored)) return [];

  let tree = store.head;
  const takeIn = async (from: string | undefined, to: string) => {
    tree = await replayChanges(store, await diffTrees(store, from, to), tree, "both");
  };
  if (merging) await takeIn(await store.git.answer("merge-base", store.head, merging), merging);
  for (const commit of await commitsOf(store, applied)) {
    if (writtenAt(store, commit) < since) await takeIn(commit.from, commit.to);
  }
  for (const { from, to } of await ownCommits(store, start, moves, merging)) {
    tree = await replayChanges(store, await diffTrees(store, to, from), tree);
  }
  return diffTrees(store, start.head, tree);
}

/** The commits written since `start` whose work is under HEAD or being merged, newest first. */
async function ownCommits(
  store: Store,
  start: Moment,
  moves: readonly HeadMove[] | undefined,
  merging: string | undefined,
): Promise<CommitSpan[]> {
  const range = ["--no-merges", "--topo-order", "HEAD", ...start.head ? [`^${start.head}`] : []];
  if (!moves?.length) {
    const commits = await log(store, ["--first-parent", `-${MAX_OWN_COMMITS}`, ...range]);
    return commits.filter((commit) => writtenAt(store, commit) > start.at);
  }
  const written = moves.filter(isAuthored).slice(-MAX_OWN_COMMITS).reverse();
  if (written.length === 0) return [];
  const [originals, present] = await Promise.all([
    commitsOf(store, written.map(({ to }) => to)),
    log(store, ["-5000", ...range, ...merging ? [merging] : []]),
  ]);
  const identities = new Set(present.map(({ identity }) => identity));
  const lastRewrite = moves.findLastIndex(({ message }) => REWRITING.test(message));
  const kept = new Set<string | undefined>([
    ...originals.filter(({ identity }) => identities.has(identity)),
    ...moves.slice(0, lastRewrite + 1).filter(isAuthored),
  ].map(({ to }) => to));
  // A commit that was amended is gone, but its work lives on in the one that took its place.
  return written.filter(({ from, to }) => kept.has(to) && kept.add(from));
}
