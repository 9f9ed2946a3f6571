import { inFolderOf } from "./files.ts";

export type Release = () => void;

/**
 * An exclusive lock that the system frees when its holder dies, so none is ever stale. Undefined
 * when it was not free within `waitMs`.
 */
export async function acquireLock(path: string, waitMs: number): Promise<Release | undefined> {
  const file = inFolderOf(path, () => Deno.openSync(path, { write: true, create: true }));
  const { promise, resolve } = Promise.withResolvers<boolean>();
  const timer = setTimeout(() => resolve(false), waitMs);
  const locking = file.lock(true);
  locking.then(() => resolve(true), () => resolve(false));
  const held = await promise;
  clearTimeout(timer);
  if (held) return () => file.close();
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
