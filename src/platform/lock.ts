import { inFolderOf } from "./files.ts";
import { orLate } from "./time_limit.ts";

export type Release = () => void;

/**
 * An exclusive lock that the system frees when its holder dies, so none is ever stale. Undefined
 * when it was not free within `waitMs`.
 */
export async function acquireLock(path: string, waitMs: number): Promise<Release | undefined> {
  const file = inFolderOf(path, () => Deno.openSync(path, { write: true, create: true }));
  const locking = file.lock(true);
  if (await orLate(locking.then(() => true, () => false), waitMs, false)) return () => file.close();
  locking.catch(() => {}).finally(() => file.close());
  return undefined;
}

/** Does `work` under the lock. Throws `busy` when that was not free within `waitMs`. */
export async function withLock<T>(
  path: string,
  waitMs: number,
  busy: string,
  work: () => Promise<T>,
): Promise<T> {
  const release = await acquireLock(path, waitMs);
  if (!release) throw new Error(busy);
  return work().finally(release);
}
