// Each working tree has its own folders under `caches/`.
import { exists, makePrivateDirectory, readText, remove, writeAtomic } from "../platform/files.ts";
import { acquireLock } from "../platform/lock.ts";
import { basename, join } from "../platform/paths.ts";
import { fingerprint } from "../platform/text.ts";

const ROOT_NOTE = "root";
/**
 * All that the gate keeps but its snapshots, without which a turn cannot be judged. Each is under
 * the lock that is held while it is in use.
 */
const REBUILDABLE = {
  "lock": ["copy.json", "copy", "copy-cache", "live-cache", "results"],
  "other.lock": ["other"],
  "tests.lock": ["tests"],
};
const LOCK_WAIT_MS = 50;

/** Makes the folder, and notes whose it is and that it is in use, by which it is later pruned. */
export function cacheFolder(
  caches: string,
  kind: "gate" | "edits" | "folder",
  root: string,
): string {
  const name = basename(root).slice(0, 24).replace(/[^\w-]/g, "_");
  const folder = join(caches, `${kind}-${name}-${fingerprint(root)}`);
  try {
    makePrivateDirectory(folder);
    Deno.utimeSync(folder, new Date(), new Date());
    if (!exists(join(folder, ROOT_NOTE))) writeAtomic(join(folder, ROOT_NOTE), root);
  } catch {
    // An unusable state folder or a full disk must not stop a tool that needs no cache.
  }
  return folder;
}

export function isOfRemovedWorktree(folder: string): boolean {
  const root = readText(join(folder, ROOT_NOTE));
  return root !== undefined && !exists(root);
}

/** Removes what the next check can make again, and none is using. */
export async function dropRebuildable(folder: string): Promise<void> {
  if (basename(folder).startsWith("edits-")) return void remove(folder);
  for (const [lock, names] of Object.entries(REBUILDABLE)) {
    // Where no lock can be made, as on a full disk, no check can hold one.
    const release = await acquireLock(join(folder, lock), LOCK_WAIT_MS).catch(() => () => {});
    if (!release) continue;
    for (const name of names) remove(join(folder, name));
    release();
  }
}
