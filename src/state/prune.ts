// Keeps `sessions/` and `caches/` within their age and size. The journal has its own limits.
import {
  exists,
  listDirectory,
  modifiedAt,
  readObject,
  remove,
  stat,
  writeAtomic,
} from "../platform/files.ts";
import { asNumber, asString } from "../platform/json.ts";
import type { Machine } from "../platform/machine.ts";
import { dirname, join } from "../platform/paths.ts";
import { dropRebuildable, isOfRemovedWorktree } from "./caches.ts";
import { cachesFolder, outboxFolder, ownFoldersIn, sessionsFolder, upkeepFolder } from "./home.ts";
import { readState, type Session, writeState } from "./session.ts";

const MINUTE_MS = 60_000;
const KEPT_MS = 14 * 24 * 60 * MINUTE_MS;
const QUEUE_KEPT_MS = 7 * 24 * 60 * MINUTE_MS;
/** A turn may be under way in a folder that was used so recently, and a check still writing. */
const IN_USE_MS = 60 * MINUTE_MS;
const SETTLED_MS = 10 * MINUTE_MS;
const PRUNING_INTERVAL_MS = 2 * MINUTE_MS;
/** The session is waiting. What is left goes the next time. */
const BUDGET_MS = 2000;
const BLOCK_BYTES = 4096;

interface Folder {
  readonly path: string;
  readonly usedAt: number;
}

const sizesFile = (machine: Machine): string => join(upkeepFolder(machine), "sizes.json");

export const isPruningDue = (machine: Machine): boolean =>
  Math.abs(Date.now() - modifiedAt(sizesFile(machine))) > PRUNING_INTERVAL_MS;

/** Ties a session that has stored anything to the working tree in which it now is. */
export function noteWorktree(session: Session, root: string): void {
  if (exists(session.folder) && readState(session, "worktree")?.root !== root) {
    writeState(session, "worktree", { root });
  }
}

function hasLostWorktree(session: Session): boolean {
  const root = asString(readState(session, "worktree")?.root);
  return root !== undefined && !exists(root);
}

export async function pruneState(
  machine: Machine,
  current: Session,
  maxBytes: number,
  now: number = Date.now(),
): Promise<void> {
  const deadline = Date.now() + BUDGET_MS;
  // A queue trims itself as entries come, and none come for a webhook that was taken away.
  for (const queue of ownFoldersIn(outboxFolder(machine))) {
    if (now - lastUseOf(queue) > QUEUE_KEPT_MS) remove(queue);
  }
  const oldestFirst = [sessionsFolder(machine), cachesFolder(machine)].flatMap(ownFoldersIn)
    .map((path): Folder => ({ path, usedAt: lastUseOf(path) }))
    .sort((a, b) => a.usedAt - b.usedAt);
  const kept = oldestFirst.filter(({ path, usedAt }) => {
    const isWanted = path === current.folder || Date.now() > deadline ||
      (now - usedAt <= KEPT_MS && !isOfRemovedWorktree(path) &&
        // A session may go on elsewhere after it has removed its own worktree.
        (now - usedAt < IN_USE_MS || !hasLostWorktree({ folder: path })));
    if (!isWanted) remove(path);
    return isWanted;
  });

  const sizes = measure(kept, sizesFile(machine), now, deadline);
  let excess = [...sizes.values()].reduce((sum, bytes) => sum + bytes, -maxBytes);
  const remeasure = (path: string) => {
    const bytes = sizeOf(path);
    excess -= (sizes.get(path) ?? bytes) - bytes;
    sizes.set(path, bytes);
  };
  for (const { path } of kept.filter(({ path }) => dirname(path) === cachesFolder(machine))) {
    if (excess <= 0) return;
    await dropRebuildable(path);
    remeasure(path);
  }
  for (const { path, usedAt } of kept) {
    if (excess <= 0 || now - usedAt < IN_USE_MS) return;
    if (path !== current.folder && remove(path)) remeasure(path);
  }
}

/** An append changes a file's time, but not its folder's. */
export function lastUseOf(folder: string): number {
  const times = listDirectory(folder).map(({ name }) => modifiedAt(join(folder, name)));
  return times.reduce((a, b) => Math.max(a, b), modifiedAt(folder));
}

/** Bytes by folder. One that has not been used since it was measured is not walked again. */
function measure(
  folders: readonly Folder[],
  file: string,
  now: number,
  deadline: number,
): Map<string, number> {
  const known = readObject(file);
  const sizes = new Map<string, number>();
  const settled: Record<string, number> = {};
  for (const { path, usedAt } of folders) {
    const key = `${usedAt} ${path}`;
    const bytes = asNumber(known[key]) ?? (Date.now() > deadline ? undefined : sizeOf(path));
    if (bytes === undefined) continue;
    sizes.set(path, bytes);
    if (now - usedAt > SETTLED_MS) settled[key] = bytes;
  }
  try {
    writeAtomic(file, JSON.stringify(settled));
  } catch {
    // On a full disk the pruning matters all the more.
  }
  return sizes;
}

/** As a disk counts, in whole blocks. Links are not followed. */
export function sizeOf(folder: string): number {
  return listDirectory(folder).reduce((sum, { name, isDirectory, isFile }) => {
    const path = `${folder}/${name}`;
    if (isDirectory) return sum + BLOCK_BYTES + sizeOf(path);
    return isFile ? sum + Math.ceil((stat(path)?.size ?? 0) / BLOCK_BYTES) * BLOCK_BYTES : sum;
  }, 0);
}
