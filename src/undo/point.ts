// A restore point is a folder that needs nothing else: `point.json`, the bytes of each version in
// `files/`, and the commits that were left behind in `commits/`.
import { exists, listDirectory, readBytes, writeAtomic } from "../platform/files.ts";
import { asArray, asObject } from "../platform/json.ts";
import type { Machine } from "../platform/machine.ts";
import { join } from "../platform/paths.ts";
import { fingerprint, sha256 } from "../platform/text.ts";
import type { Stash, TreeEntry } from "../snapshots/mod.ts";
import { readState, writeState } from "../state/session.ts";
import type { Content, Unkept } from "./disk.ts";
import { placeOf } from "./places.ts";

export const POINT_ID = /^[0-9a-f]{8}$/;

/** The mode of a staged removal. */
export const REMOVED = "0";

/** A mode is git's, but with the file's exact permissions. An absent file has no version. */
export interface SavedChange {
  readonly path: string;
  readonly before?: TreeEntry;
  readonly after?: TreeEntry;
  /** `others` made this change, or `both` did, in edits that cannot be told apart. */
  readonly by?: "others" | "both";
}

export interface Head {
  /** Undefined before the first commit. */
  readonly commit?: string;
  /** Undefined when it is detached. */
  readonly branch?: string;
}

export type Modes = readonly (readonly [path: string, mode: string])[];
/** Outermost first, each with its permissions. */
export type Folders = readonly (readonly [path: string, mode: number])[];

/** What happened in one working tree. */
export interface TreeChanges {
  readonly root: string;
  readonly files: readonly SavedChange[];
  /** The folders that went. */
  readonly folders?: Folders;
  /** The folders that came, and hold no file. */
  readonly newFolders?: Folders;
  /** Of the index. Here no version means "as in HEAD", and a mode of 0 a staged removal. */
  readonly staged: readonly SavedChange[];
  /** Those that were dropped, oldest first. */
  readonly stashes: readonly Stash[];
  /** Those that were deleted or lost commits. */
  readonly branches: readonly { name: string; before: string; after?: string }[];
  /** Set where it moved. */
  readonly head?: { readonly before: Head; readonly after: Head };
  /** Set where this is a worktree that was removed. `repository` is the git folder that they share. */
  readonly worktree?: Head & { readonly repository: string };
  /** Files that changed, and of which there is no copy. */
  readonly unkept: readonly Unkept[];
}

export interface Point {
  readonly id: string;
  readonly kind: "turn" | "command" | "undo";
  /** Milliseconds since the epoch. */
  readonly began: number;
  /** What orders the points: for a turn, the end of its last call. */
  readonly at: number;
  /** The roots of the working trees that the session or the user was in. */
  readonly projects: string[];
  /** The name of the session's folder. */
  readonly session?: string;
  /** Redacted and shortened. */
  readonly command?: string;
  /** The turn that a command was part of. */
  readonly turn?: string;
  /** The point that an undo took back. */
  readonly undoes?: string;
  /** An undo ran to its end, and was not for some paths only. */
  readonly isComplete?: boolean;
  readonly trees: readonly TreeChanges[];
}

export const NO_CHANGES = { files: [], staged: [], stashes: [], branches: [], unkept: [] } as const;

export const bothVersions = ({ before, after }: SavedChange): TreeEntry[] =>
  [before ?? [], after ?? []].flat();

export const newId = (): string => crypto.randomUUID().slice(0, 8);

export const pointFolder = (machine: Machine, id: string): string =>
  join(placeOf(machine, "restore-points"), id);

export const commitsFolder = (point: string, root: string): string =>
  join(point, "commits", fingerprint(root));

export const versionFile = (point: string, { id }: TreeEntry): string => join(point, "files", id);

export const bytesOf = (point: string, version: TreeEntry): Uint8Array | undefined =>
  readBytes(versionFile(point, version));

export function saveBytes(point: string, version: TreeEntry, bytes: Uint8Array): void {
  if (!exists(versionFile(point, version))) writeAtomic(versionFile(point, version), bytes);
}

/** For bytes that git has not named. */
export async function saveVersion(point: string, { mode, bytes }: Content): Promise<TreeEntry> {
  const version = { mode, id: await sha256(bytes) };
  saveBytes(point, version, bytes);
  return version;
}

/** Last of all, so that a point is either whole or not there. */
export function writePoint(machine: Machine, point: Point): void {
  const folder = pointFolder(machine, point.id);
  if (!writeState({ folder }, "point", point)) throw new Error(`${folder} cannot be written`);
}

/** Undefined when it is absent, damaged or of a later format. */
export function readPoint(machine: Machine, id: string): Point | undefined {
  const stored = readState({ folder: pointFolder(machine, id) }, "point");
  const isSound = stored?.id === id && typeof stored.at === "number" &&
    [stored.projects, stored.trees].every(Array.isArray) &&
    asArray(stored.trees).every(isSoundTree);
  return isSound ? stored as unknown as Point : undefined;
}

function isSoundTree(value: unknown): boolean {
  const tree = asObject(value);
  const staysInside = (path: unknown) =>
    typeof path === "string" && !path.split("/").some((name) => /^(\.{0,2}|\.git)$/i.test(name));
  return typeof tree.root === "string" &&
    Object.keys(NO_CHANGES).every((key) => Array.isArray(tree[key])) &&
    asArray(tree.files).every((file) => staysInside(asObject(file).path)) &&
    [tree.folders, tree.newFolders].flatMap(asArray).every((it) => staysInside(asArray(it)[0]));
}

/** Newest first. */
export function allPoints(machine: Machine): Point[] {
  return listDirectory(placeOf(machine, "restore-points"))
    .flatMap(({ name }) => readPoint(machine, name) ?? []).sort((a, b) => b.at - a.at);
}

/** Whether there is anything of the agent's to take back. */
export function hasChanges(tree: TreeChanges): boolean {
  const { files, staged, stashes, branches, unkept, head, worktree } = tree;
  return files.some(({ by }) => by !== "others") || Boolean(head ?? worktree) ||
    [staged, stashes, branches, unkept].some(({ length }) => length > 0);
}
