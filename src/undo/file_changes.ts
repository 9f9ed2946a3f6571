// What became of a working tree's files since its condition was noted, with their bytes saved.
import { exists, linkInfo, stampAt } from "../platform/files.ts";
import {
  type Change,
  diffTrees,
  ignoredEarlier,
  listTree,
  type Snapshot,
  type Store,
  SYMLINK_MODE,
  whyNeverKept,
  withBlobs,
} from "../snapshots/mod.ts";
import type { Attribution, Edits } from "../turn/mod.ts";
import type { Condition } from "./condition.ts";
import { fileInfo, isSameContent, modeOf, readKeepable, type Unkept } from "./disk.ts";
import { mergeBytes } from "./merge.ts";
import { keepable } from "./mirror.ts";
import {
  bothVersions,
  bytesOf,
  saveBytes,
  type SavedChange,
  saveVersion,
  versionFile,
} from "./point.ts";

/** A working tree then and now, and where what changed is saved. */
export interface Settling {
  readonly earlier: Condition;
  /** Reads the objects of both times. */
  readonly store: Store;
  /** Undefined where git can no longer take one, as when `.git` is gone. */
  readonly now: Snapshot | undefined;
  /** The folder of the restore point. */
  readonly point: string;
  /** Undefined when every change counts as the agent's. */
  readonly attribution: Attribution | undefined;
}

export async function fileChanges(settling: Settling) {
  const { earlier, store, now, point, attribution } = settling;
  const { root } = earlier;
  const skipped = new Map(earlier.skipped);
  // With no snapshot, each earlier file is looked for on disk, and new ones are not noticed.
  const differing: readonly SavedChange[] = now
    ? await withoutUncovered(settling, await diffTrees(store, earlier.tree, now.tree))
    : await diffTrees(store, earlier.tree, undefined);
  // A name that is not UTF-8 cannot be written back.
  const { misnamed = [], changes = [] } = Object.groupBy(
    differing.filter(({ path }) => !skipped.has(path)),
    ({ path }) => path.includes("\ufffd") ? "misnamed" : "changes",
  );
  const passing = await cameAndWent(settling, differing);
  const paths = [...changes, ...passing].map(({ path }) => path);
  const shared = now && await attribution?.shared(store, earlier, now, paths);
  // What the agent both made and deleted is nobody's loss.
  changes.push(...passing.filter(({ path }) => shared?.get(path)?.length));
  // To remove a new file, its id is enough. So a secret that the turn wrote to one is not copied.
  await saveBlobs(store, point, changes.filter(({ path, before }) => before || shared?.has(path)));

  const rewritten = [...skipped.keys()].filter((path) =>
    stampAt(`${root}/${path}`) !== skipped.get(path) &&
    attribution?.mayHaveChanged(`${root}/${path}`) !== false
  );
  const unkept = [...misnamed.map(({ path }) => path), ...rewritten].map((path): Unkept => ({
    path: `${root}/${path}`,
    reason: whyNeverKept(`${root}/${path}`) ?? (skipped.has(path) ? "too-large" : "failed"),
  }));
  const files: SavedChange[] = [];
  const modes = new Map(earlier.modes);
  for (const { path, ...inGit } of [...changes, ...await withNewModes(settling, changes)]) {
    const info = fileInfo(root, path);
    let after = inGit.after && { ...inGit.after, mode: info && modeOf(info) || inGit.after.mode };
    // With no exact mode from before, one that git sees no change in is taken to have stayed.
    const likely = inGit.before?.mode === inGit.after?.mode ? after : inGit.before;
    const before = inGit.before && { ...inGit.before, mode: modes.get(path) ?? likely!.mode };
    // The file is there, though no snapshot has it.
    if (info && !after) {
      const { content, reason = "failed" } = readKeepable(root, path);
      if (content) after = await saveVersion(point, content);
      else if (!now && (info.mtime?.getTime() ?? 0) < earlier.at) continue;
      else if (shared?.get(path)?.length !== 0) unkept.push({ path: `${root}/${path}`, reason });
      const bytes = before && bytesOf(point, before);
      if (bytes && isSameContent({ ...before, bytes }, content)) continue;
    }
    const [change, edits] = [{ path, before, after }, shared?.get(path)];
    const isExact = edits?.length === 1 && passing.some((it) => it.path === path);
    files.push(edits && !isExact ? await agentsPart(point, change, edits) : change);
  }
  return { files, unkept };
}

/** The deleted files that neither end of the watch shows, such as one that the user saved meanwhile. */
async function cameAndWent(
  { earlier, store, now, attribution }: Settling,
  known: readonly SavedChange[],
) {
  const deletions = now && await attribution?.deletions(store) || new Map<string, Change>();
  for (const { path } of known) deletions.delete(path);
  return [...deletions.values()].filter(({ path }) =>
    !path.includes("\ufffd") && !linkInfo(`${earlier.root}/${path}`)
  );
}

/** Less the files that only look new: those that were ignored, or were moved from where they were. */
async function withoutUncovered({ earlier, store }: Settling, changes: readonly Change[]) {
  const added = changes.filter(({ before }) => !before).map(({ path }) => path);
  const ignored = await ignoredEarlier(store, changes, added);
  const known = new Set(changes.map(({ before }) => before?.id));
  const isOld = (path: string) => {
    const { mtime, birthtime } = linkInfo(`${earlier.root}/${path}`) ?? {};
    return [mtime, birthtime].every((time) => time && time.getTime() < earlier.at);
  };
  return changes.filter(({ path, before, after }) =>
    before || !(ignored.has(path) || (!known.has(after?.id) && isOld(path)))
  );
}

/** Files of which only those permissions changed that git does not see. */
async function withNewModes(
  { earlier, store, now, point, attribution }: Settling,
  changes: readonly SavedChange[],
): Promise<SavedChange[]> {
  const { root, modes = [], tree } = earlier;
  if (!now || attribution?.ranCommands === false) return [];
  const changed = new Set(changes.map(({ path }) => path));
  const paths = modes.filter(([path, mode]) => {
    const info = changed.has(path) ? undefined : linkInfo(`${root}/${path}`);
    return info && modeOf(info) !== mode && !whyNeverKept(`${root}/${path}`);
  }).map(([path]) => path);
  if (paths.length === 0) return [];
  const entries = await listTree(store, tree);
  const found = paths.filter((path) => entries.has(path))
    .map((path) => ({ path, before: entries.get(path), after: entries.get(path) }));
  await saveBlobs(store, point, found);
  return found;
}

/** Copies the versions of `changes` from git, but for secret, large and lost ones. */
export async function saveBlobs(store: Store, point: string, changes: readonly SavedChange[]) {
  const versions = changes.flatMap((it) =>
    bothVersions(it).map((side) => ({ path: it.path, ...side }))
  )
    .filter((version) => !exists(versionFile(point, version)));
  const allowed = await keepable(store.git, store.root, versions);
  const wanted = versions.filter(({ id }) => allowed.has(id));
  await withBlobs(store, wanted, (read) => wanted.forEach((it) => saveBytes(point, it, read(it))));
}

/** A change that someone else had a share in, with their edits on both of its sides. */
async function agentsPart(point: string, change: SavedChange, edits: Edits): Promise<SavedChange> {
  if (edits.length === 0) return { ...change, by: "others" };
  const { before, after } = change;
  const earlier = ![before?.mode, after?.mode].includes(SYMLINK_MODE) &&
    await bytesWithout(point, change, edits);
  if (!earlier) return { ...change, by: "both" };
  const { mode } = (before ?? after)!;
  return { ...change, before: await saveVersion(point, { mode, bytes: earlier }) };
}

async function bytesWithout(point: string, { before, after }: SavedChange, edits: Edits) {
  const known = bytesOf(point, (after ?? before)!);
  // The versions in between were kept as text, which has lost its byte order mark.
  const mark = known?.[0] === 0xef && known[1] === 0xbb && known[2] === 0xbf ? "\ufeff" : "";
  const encode = (text: string | undefined) =>
    text === undefined || text.includes("\ufffd")
      ? undefined
      : new TextEncoder().encode(mark + text);
  // A file that the agent deleted comes back as the deletion found it.
  const isDeleted = !after && edits.at(-1)!.to === undefined;
  let bytes = isDeleted ? encode(edits.at(-1)!.from) : after && known;
  for (const { from, to } of edits.toReversed().slice(isDeleted ? 1 : 0)) {
    const [earlier, later] = [encode(from), encode(to)];
    bytes = bytes && earlier && later && await mergeBytes(point, later, earlier, bytes);
  }
  return bytes;
}
