// A baseline for a working tree that has no snapshot from the start of the turn.
import { linkInfo, stat } from "../platform/files.ts";
import { ancestors, dirname } from "../platform/paths.ts";
import {
  changesFromCommit,
  committedVersions,
  diffWithRenames,
  editTree,
  emptyTree,
  type Snapshot,
  type Store,
  storeText,
  type Versions,
} from "../snapshots/mod.ts";
import { startOf } from "./activity.ts";
import { advance } from "./baseline.ts";
import type { Evidence } from "./evidence.ts";
import { headAt } from "./history.ts";
import { ABSENT, textOf } from "./marks.ts";
import { type Baseline, baselineAt } from "./record.ts";
import { withStoredTrees } from "./sightings.ts";

/** Takes each file that the agent touched back to before its first call, or to the last commit. */
export async function estimateBaseline(
  store: Store,
  now: Snapshot,
  evidence: Evidence,
): Promise<Baseline> {
  const { root } = store;
  const { since, unnamedSince } = evidence;
  const calls = await withStoredTrees(store, evidence.calls.filter(({ until }) => until >= since));
  const first = calls.find(({ isOwn, trees }) => isOwn && trees.get(root)?.before);
  const firstTree = first?.trees.get(root)?.before;
  const start = (since > 0 ? await headAt(store, since) : store.head) ?? await emptyTree(store.git);
  const moved = new Set(
    (await diffWithRenames(store, start, now.tree))
      .filter(({ path, oldPath }) => path !== oldPath).map(({ path }) => path),
  );
  // Up to the first snapshot, only the times of files tell what a command changed.
  const watchedFrom = first?.begin ?? Infinity;
  const isRecent = (path: string) => {
    const own = moved.has(path) ? undefined : linkInfo(`${root}/${path}`);
    const time = (own ?? [...ancestors(dirname(`${root}/${path}`))].map(stat).find(Boolean))?.mtime;
    return Number(time) >= unnamedSince && Number(time) < watchedFrom;
  };
  const unwatched = calls.filter((call) => startOf(call) < watchedFrom);
  const earlier: Versions = new Map();
  const changes = await changesFromCommit(store, start, now.tree);
  const committed = await committedVersions(store, changes);
  for (const { path, after } of changes) {
    const real = `${root}/${path}`;
    const naming = unwatched.find(({ files }) => files.has(real));
    const mark = naming?.files.get(real)?.before;
    const text = naming && textOf(naming.session, mark);
    if (mark === ABSENT) earlier.set(path, undefined);
    else if (text !== undefined) earlier.set(path, await storeText(store, text, after?.mode));
    else if (naming || evidence.unseenEdits().has(real) || isRecent(path)) {
      earlier.set(path, committed.get(path));
    }
  }
  const tree = await editTree(store, firstTree ?? now.tree, earlier);
  const estimate = baselineAt({ ...now, tree, at: since });
  return advance(store, { ...estimate, isEstimate: true }, now, evidence);
}
