// What became of a working tree's files since its condition was noted, with their bytes saved.
import { areUint8ArraysEqual } from "uint8array-extras";
import { exists, linkInfo, stampAt } from "../platform/files.ts";
import {
  type Change,
  diffTrees,
  ignoredEarlier,
  listTree,
  type Snapshot,
  type Store,
  SYMLINK_MODE,
  type TreeEntry,
  whyNeverKept,
  withBlobs,
} from "../snapshots/mod.ts";
import type { Attribution, Edits } from "../turn/mod.ts";
import { type Condition, usualMode } from "./condition.ts";
import { fileInfo, modeOf, readContent } from "./disk.ts";
import { mergeBytes } from "./merge.ts";
import { keepable } from "./mirror.ts";
import {
  bytesOf,
  type FileChange,
  saveBytes,
  saveVersion,
  type TreeChanges,
  type Unkept,
  versionFile,
} from "./point.ts";

export interface Comparison {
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

export async function fileChanges(
  comparison: Comparison,
): Promise<Pick<TreeChanges, "files" | "unkept">> {
  const { earlier, store, now, point, attribution } = comparison;
  const { root } = earlier;
  const skipped = new Map(earlier.skipped);
  // With no snapshot, each earlier file is looked for on disk, and new ones are not noticed.
  const differing = now
    ? await withoutUncovered(comparison, await diffTrees(store, earlier.tree, now.tree))
    : [...await listTree(store, earlier.tree)].map(([path, before]) => ({
      path,
      before,
      after: undefined,
    }));
  // A name that is not UTF-8 cannot be written back.
  const [misnamed, changes] = [true, false].map((isMisnamed) =>
    differing.filter(({ path }) => !skipped.has(path) && path.includes("\ufffd") === isMisnamed)
  );
  const shared = now &&
    await attribution?.shared(store, earlier, now, changes.map(({ path }) => path));
  // To remove a new file, its id is enough. So a secret that the turn wrote to one is not copied.
  await saveBlobs(store, point, changes.filter(({ path, before }) => before || shared?.has(path)));

  const unkept: Unkept[] = [
    ...misnamed.map(({ path }) => path),
    ...[...skipped].filter(([path, stamp]) => stampAt(`${root}/${path}`) !== stamp)
      .map(([path]) => path).filter((path) =>
        attribution?.mayHaveChanged(`${root}/${path}`) ?? true
      ),
  ].map((path) => ({
    path: `${root}/${path}`,
    reason: whyNeverKept(`${root}/${path}`) ?? (skipped.has(path) ? "too-large" : "failed"),
  }));
  const files: FileChange[] = [];
  const unusual = new Map(earlier.modes?.unusual);
  for (const { path, ...entries } of [...changes, ...await withNewModes(comparison, changes)]) {
    const info = fileInfo(root, path);
    const mode = info && modeOf(info);
    let before = entries.before &&
      {
        ...entries.before,
        mode: unusual.get(path) ?? usualMode(entries.before.mode, earlier.modes?.usual),
      };
    let after = entries.after && { ...entries.after, mode: mode ?? entries.after.mode };
    const isModeKnown = earlier.modes?.isComplete || unusual.has(path);
    if (before && after && !isModeKnown && entries.before?.mode === entries.after?.mode) {
      before = { ...before, mode: after.mode };
    }
    // The file is there, though no snapshot has it.
    if (info && !after) {
      const reason = whyNeverKept(`${root}/${path}`);
      const content = reason ? undefined : readContent(root, path, info);
      if (content) after = await saveVersion(point, content.mode, content.bytes);
      else if (!now && (info.mtime?.getTime() ?? 0) < earlier.at) continue;
      else if (shared?.get(path)?.length !== 0) {
        unkept.push({ path: `${root}/${path}`, reason: reason ?? "failed" });
      }
      const held = before && bytesOf(point, before);
      if (
        held && content && before?.mode === content.mode && areUint8ArraysEqual(held, content.bytes)
      ) continue;
    }
    const edits = shared?.get(path);
    files.push(
      edits ? await agentsPart(point, { path, before, after }, edits) : { path, before, after },
    );
  }
  return { files, unkept };
}

/** Less the files that only look new: those that were ignored, or were moved from where they were. */
async function withoutUncovered(
  { earlier, store }: Comparison,
  changes: readonly Change[],
): Promise<Change[]> {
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
  { earlier, store, now, point, attribution }: Comparison,
  changes: readonly FileChange[],
): Promise<FileChange[]> {
  const { root, modes, tree } = earlier;
  if (!now || !modes?.isComplete || attribution?.ranCommands === false) return [];
  const [unusual, changed] = [new Map(modes.unusual), new Set(changes.map(({ path }) => path))];
  const found = [...await listTree(store, tree)].flatMap(([path, entry]) => {
    const info = changed.has(path) ? undefined : linkInfo(`${root}/${path}`);
    const mode = info && modeOf(info);
    const isNew = mode && mode !== (unusual.get(path) ?? usualMode(entry.mode, modes.usual));
    return isNew && !whyNeverKept(`${root}/${path}`) ? [{ path, before: entry, after: entry }] : [];
  });
  await saveBlobs(store, point, found);
  return found;
}

/** Copies the versions of `changes` from git, but for secret, large and lost ones. */
export async function saveBlobs(
  store: Store,
  point: string,
  changes: readonly FileChange[],
): Promise<void> {
  const versions = changes
    .flatMap(({ path, before, after }) =>
      [before, after].flatMap((it) => it ? [{ path, ...it }] : [])
    )
    .filter((version) => !exists(versionFile(point, version)));
  const allowed = await keepable(store.git, store.root, versions);
  const wanted = versions.filter(({ id }) => allowed.has(id));
  await withBlobs(store, wanted, (read) => wanted.forEach((it) => saveBytes(point, it, read(it))));
}

/** A change that someone else had a share in, with their edits on both of its sides. */
async function agentsPart(point: string, change: FileChange, edits: Edits): Promise<FileChange> {
  if (edits.length === 0) return { ...change, by: "others" };
  const { before, after } = change;
  const earlier = after && ![before?.mode, after.mode].includes(SYMLINK_MODE) &&
    await bytesWithout(point, after, edits);
  if (!earlier) return { ...change, by: "both" };
  return { ...change, before: await saveVersion(point, (before ?? after).mode, earlier) };
}

async function bytesWithout(
  point: string,
  version: TreeEntry,
  edits: Edits,
): Promise<Uint8Array | undefined> {
  let bytes = bytesOf(point, version);
  // The versions in between were kept as text, which has lost its byte order mark.
  const mark = bytes?.[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? "\ufeff" : "";
  for (const { from, to } of edits.toReversed()) {
    if (!bytes || from === undefined || to === undefined || (from + to).includes("\ufffd")) {
      return undefined;
    }
    const [earlier, later] = [from, to].map((text) => new TextEncoder().encode(mark + text));
    bytes = await mergeBytes(point, later, earlier, bytes);
  }
  return bytes;
}
