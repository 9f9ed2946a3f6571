// What it takes to bring the files of a restore point back, given how they are now.
import { concatUint8Arrays, uint8ArrayToHex } from "uint8array-extras";
import { stampAt } from "../platform/files.ts";
import { ignoredPaths } from "../platform/git.ts";
import { SYMLINK_MODE, type TreeEntry, whyNeverKept } from "../snapshots/mod.ts";
import {
  type Content,
  draftBeside,
  fileInfo,
  filesBelow,
  isSameContent,
  obstacleAbove,
  readContent,
  readKeepable,
  type Unkept,
} from "./disk.ts";
import { mergeBytes } from "./merge.ts";
import { bytesOf, type TreeChanges } from "./point.ts";
import { blobIn } from "./repository.ts";

/** No content stands for an absent file. */
export interface FileStep {
  readonly root: string;
  readonly path: string;
  readonly present: Content | undefined;
  readonly wanted: Content | undefined;
  /** Of the file as it was read. */
  readonly stamp: string;
}

/** Paths are absolute. */
export interface UndoPlan {
  /** With those that overrule the conflicts. */
  readonly steps: FileStep[];
  /** Files with later changes that would be lost. */
  readonly conflicts: string[];
  /** Files that stay as they are, since no copy of them could be saved. */
  readonly unsaved: Unkept[];
  /** Files of which the point has no copy. */
  readonly unkept: Unkept[];
  /** Files that someone else changed in the meantime, and that stay. */
  readonly others: string[];
}

/** Adds to `plan`. `point` is the folder of the restore point. */
export async function planTree(
  plan: UndoPlan,
  point: string,
  { root, files, unkept }: TreeChanges,
) {
  const steps = new Map<string, FileStep>();
  const contentOf = async (version: TreeEntry | undefined): Promise<Content | undefined> => {
    // A committed secret or large file is not copied, but the repository may still have it.
    const bytes = version && (bytesOf(point, version) ?? await blobIn(root, version.id, point));
    return bytes && { mode: version.mode, bytes };
  };
  const known = new Set(unkept.map(({ path }) => path));
  const restorable = new Set(files.map(({ path }) => `${root}/${path}`));
  plan.unkept.push(...unkept.filter(({ path }) => !restorable.has(path)));

  for (const change of files) {
    const { path, by } = change;
    const file = `${root}/${path}`;
    if (by === "others") {
      plan.others.push(file);
      continue;
    }
    const { present, stamp, reason } = look(root, path);
    const before = await contentOf(change.before);
    const after = change.after && present && await isBlob(present.bytes, change.after.id)
      ? { ...present, mode: change.after.mode }
      : await contentOf(change.after);
    if (change.before && !before) {
      plan.unkept.push({ path: file, reason: whyNeverKept(file) ?? "failed" });
    } else if (reason) {
      if (before && isSameContent(before, readAnyway(root, path))) continue;
      plan.unsaved.push({ path: file, reason });
      if (before && !known.has(file)) plan.conflicts.push(file);
    } else if (!isSameContent(present, before)) {
      const isShared = by === "both";
      const isAsLeft = isSameContent(present, after) && !after === !change.after;
      const merged = isAsLeft || isShared ? undefined : await merge(point, before, after, present);
      if (isShared || !isAsLeft && !merged) plan.conflicts.push(file);
      const wanted = merged ?? before;
      if (!isSameContent(present, wanted)) steps.set(path, { root, path, present, wanted, stamp });
    }
  }
  await clearTheWay(plan, root, steps);
  plan.steps.push(...steps.values());
}

async function isBlob(bytes: Uint8Array, id: string): Promise<boolean> {
  const blob = concatUint8Arrays([new TextEncoder().encode(`blob ${bytes.length}\0`), bytes]);
  const digest = await crypto.subtle.digest(id.length === 40 ? "SHA-1" : "SHA-256", blob);
  return uint8ArrayToHex(new Uint8Array(digest)) === id;
}

function readAnyway(root: string, path: string): Content | undefined {
  const info = fileInfo(root, path);
  return info && info.size < 256 << 20 ? readContent(root, path, info) : undefined;
}

/** `reason` tells why a file that is there cannot be saved. */
function look(root: string, path: string) {
  const [stamp, { content, reason }] = [stampAt(`${root}/${path}`), readKeepable(root, path)];
  return { root, path, stamp, present: content, reason };
}

async function merge(point: string, ...contents: (Content | undefined)[]) {
  const [before, after, present] = contents;
  if (!before || !after || !present) return undefined;
  if (contents.some((it) => it?.mode === SYMLINK_MODE)) return undefined;
  const bytes = await mergeBytes(point, after.bytes, before.bytes, present.bytes);
  return bytes && { bytes, mode: present.mode === after.mode ? before.mode : present.mode };
}

/** A file may stand where a folder is needed, or a folder with files where a file is. */
async function clearTheWay(
  plan: UndoPlan,
  root: string,
  steps: Map<string, FileStep>,
): Promise<void> {
  const obstacles = new Map(
    [...steps.values()].filter(({ wanted }) => wanted).map(({ path }) => {
      const above = obstacleAbove(root, path);
      const found = above ? [above] : filesBelow(root, path);
      return [path, found.filter((it) => it !== draftBeside(it))];
    }),
  );
  const isConflict = new Set(plan.conflicts);
  const doomed = [...steps.keys()].filter((it) =>
    !steps.get(it)!.wanted && isConflict.has(`${root}/${it}`)
  );
  const unplanned = [...obstacles.values()].flat().filter((path) => !steps.has(path));
  const ignored = new Set(await ignoredPaths(root, [...doomed, ...unplanned]));
  for (const path of doomed.filter((path) => ignored.has(path))) {
    steps.delete(path);
    plan.unsaved.push({ path: `${root}/${path}`, reason: "ignored" });
  }
  for (const [path, all] of obstacles) {
    const inTheWay = all.filter((it) => !steps.has(it)).map((it) => look(root, it));
    if (inTheWay.length === 0) continue;
    plan.conflicts.push(`${root}/${path}`);
    const fixed = inTheWay.find((it) => it.reason || ignored.has(it.path));
    if (fixed) {
      steps.delete(path);
      plan.unsaved.push({ path: `${root}/${fixed.path}`, reason: fixed.reason ?? "ignored" });
    } else for (const it of inTheWay) steps.set(it.path, { ...it, wanted: undefined });
  }
}
