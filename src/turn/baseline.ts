// The baseline is the working tree as it would be without the agent's work. It starts as a snapshot
// and takes in everyone else's changes, so that their errors show on both sides of the comparison.
import { basename } from "../platform/paths.ts";
import { versionOf } from "../state/versions.ts";
import {
  authorshipOf,
  callsOn,
  isAgentsUnnamedChange,
  type Period,
  timeOfChange,
} from "./authorship.ts";
import { fromConflicts } from "./conflicts.ts";
import type { Evidence } from "./evidence.ts";
import { arrivedSince, headAt } from "./history.ts";
import { distance } from "../snapshots/line_edits.ts";
import { replayChanges } from "../snapshots/replay.ts";
import { linkInfo, type Moment, type Snapshot } from "../snapshots/snapshot.ts";
import type { Store } from "../snapshots/store.ts";
import { takenFromCommits } from "./taken_files.ts";
import {
  type Change,
  diffTrees,
  editTree,
  emptyTree,
  FIND_RENAMES,
  readTexts,
  storeText,
  type Versions,
} from "../snapshots/trees.ts";

export interface Baseline {
  readonly tree: string;
  /** When the agent's work began. */
  readonly since: number;
  /** The last look at the working tree. Changes up to then are accounted for. */
  readonly seen: Moment;
  /** Pieced together from the last commit, for want of a snapshot. */
  readonly isEstimate: boolean;
}

const momentOf = ({ tree, head, at, reflogBytes, stashes }: Moment): Moment => ({
  tree,
  head,
  at,
  reflogBytes,
  stashes,
});

export function baselineAt(now: Moment): Baseline {
  return { tree: now.tree, since: now.at, seen: momentOf(now), isEstimate: false };
}

/** Takes in what others have changed since the last look. */
export async function advance(
  store: Store,
  baseline: Baseline,
  now: Snapshot,
  evidence: Evidence,
): Promise<Baseline> {
  const { seen } = baseline;
  const changes = await diffTrees(store, seen.tree, now.tree);
  if (changes.length === 0) return { ...baseline, seen: momentOf(now) };
  const period = { root: store.root, since: seen.at, evidence };
  // By path, a file as others left it. Each source knows better than those before it.
  const foreign = new Map([
    ...await fromCommits(store, baseline, changes),
    ...await fromCheckedOutFiles(store, baseline, changes, period),
    ...await fromConflicts(store, now, changes, period),
    ...await fromOtherAuthors(store, changes, period),
    ...await fromIgnoreRules(store, seen, now, changes),
  ]);
  const theirs = changes.filter(({ path }) => foreign.has(path))
    .map((change) => ({ ...change, after: foreign.get(change.path) }));
  const tree = await replayChanges(store, theirs, baseline.tree);
  return { ...baseline, tree, seen: momentOf(now) };
}

async function fromCommits(
  store: Store,
  { seen, since }: Baseline,
  changes: readonly Change[],
): Promise<Versions> {
  const changed = new Map(changes.map((change) => [change.path, change]));
  const arrived = (await arrivedSince(store, seen, since)).filter(({ path }) => changed.has(path));
  const merged = await diffTrees(store, seen.tree, await replayChanges(store, arrived, seen.tree));
  const versions: Versions = new Map(merged.map(({ path, after }) => [path, after]));
  // HEAD can move without the files, as in a soft reset: keep only what the file really took in.
  const edited = merged.filter(({ path, after }) => after?.id !== changed.get(path)?.after?.id);
  const entries = edited.flatMap((
    { path, before, after },
  ) => [before, after, changed.get(path)?.after]);
  const texts = await readTexts(store, entries);
  for (const [i, { path }] of edited.entries()) {
    const [before, withCommits, now] = texts.slice(3 * i, 3 * i + 3);
    if (distance(before, now) < distance(withCommits, now)) versions.delete(path);
  }
  return versions;
}

async function fromCheckedOutFiles(
  store: Store,
  { seen, since }: Baseline,
  changes: readonly Change[],
  period: Period,
): Promise<Versions> {
  const unedited = changes.filter(({ path }) =>
    !callsOn(`${store.root}/${path}`, period).some(({ tool }) => tool === "edit")
  );
  // A ref that git cannot read must not cost the whole baseline.
  const taken = await takenFromCommits(store, seen, since, unedited).catch(() => []);
  return new Map(taken.map(({ path, after }) => [path, after]));
}

async function fromOtherAuthors(
  store: Store,
  changes: readonly Change[],
  period: Period,
): Promise<Versions> {
  const versions: Versions = new Map();
  const named: Change[] = [];
  for (const change of changes) {
    const path = `${store.root}/${change.path}`;
    if (callsOn(path, period).length > 0) named.push(change);
    else if (!isAgentsUnnamedChange(path, period)) versions.set(change.path, change.after);
  }
  const texts = await readTexts(store, named.flatMap(({ before, after }) => [before, after]));
  for (const [i, { path, before, after }] of named.entries()) {
    const both = { before: before && texts[2 * i], now: after && texts[2 * i + 1] };
    const found = authorshipOf(`${store.root}/${path}`, both, period);
    if (found.author === "other") versions.set(path, after);
    if (found.author === "both") {
      const { withoutAgent } = found;
      versions.set(
        path,
        withoutAgent ? await storeText(store, withoutAgent, after?.mode) : undefined,
      );
    }
  }
  return versions;
}

/** Files that were there all along, and only came into view when a `.gitignore` changed. */
async function fromIgnoreRules(
  store: Store,
  seen: Moment,
  now: Moment,
  changes: readonly Change[],
): Promise<Versions> {
  if (!changes.some(({ path }) => basename(path) === ".gitignore")) return new Map();
  const isOld = (path: string) =>
    (linkInfo(`${store.root}/${path}`)?.mtime?.getTime() ?? Infinity) < seen.at;
  const uncovered = (await diffTrees(store, seen.tree, now.tree, FIND_RENAMES))
    .filter(({ path, before }) => !before && isOld(path));
  return new Map(uncovered.map(({ path, after }) => [path, after]));
}

/** What is known of the agent's work in a tree that has no snapshot from before it. */
export interface Traces {
  readonly evidence: Evidence;
  readonly began: number;
  /** Real paths of the files that the transcript shows it edited. */
  readonly edited: ReadonlySet<string>;
  /** From when a changed file may be its work though no call names it. */
  readonly unnamedSince: number;
}

/** Takes each file that the agent touched back to before its first edit, or to the last commit. */
export async function estimateBaseline(
  store: Store,
  now: Snapshot,
  traces: Traces,
): Promise<Baseline> {
  const { evidence, began, edited, unnamedSince } = traces;
  const period = { root: store.root, since: began, evidence };
  const start = (began > 0 ? headAt(store, began) : store.head) ?? await emptyTree(store);
  const changes = await diffTrees(store, start, now.tree);
  const moved = new Map(
    (await diffTrees(store, start, now.tree, FIND_RENAMES))
      .filter(({ path, oldPath }) => path !== oldPath).map(({ path, oldPath }) => [path, oldPath]),
  );
  const earlier: Versions = new Map();
  for (const { path, before, after } of changes) {
    const real = `${store.root}/${path}`;
    const [first] = callsOn(real, period);
    const mark = first?.files.get(real)?.before;
    const text = first && mark && versionOf(first.session, mark);
    // A file that is still there has its own time, which a move leaves as it was.
    const time = timeOfChange(real, unnamedSince);
    const isRecent = time && (!after || moved.has(path) || time[0] > unnamedSince);
    if (mark === "absent") earlier.set(path, undefined);
    else if (text !== undefined) earlier.set(path, await storeText(store, text, after?.mode));
    else if (first || edited.has(real) || isRecent) earlier.set(path, before);
  }
  const tree = await editTree(store, now.tree, earlier);
  const seen = { ...momentOf(now), tree, at: began };
  return advance(store, { tree, since: began, seen, isEstimate: true }, now, evidence);
}
