import { listDirectory, remove, stat } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { join } from "../platform/paths.ts";
import { cachesFolder, sessionsFolder } from "./home.ts";
import type { Session } from "./session.ts";

const KEPT_MS = 14 * 86_400_000;
/** The session is waiting. What is left goes at the next start. */
const BUDGET_MS = 1000;

/** Drops the sessions and caches that nothing has touched for two weeks. */
export function pruneState(machine: Machine, current: Session, now: number = Date.now()): void {
  const deadline = Date.now() + BUDGET_MS;
  const isOld = (path: string) => now - (stat(path)?.mtime?.getTime() ?? now) > KEPT_MS;
  const childrenOf = (folder: string) =>
    listDirectory(folder).map(({ name }) => join(folder, name));
  for (const path of [sessionsFolder(machine), cachesFolder(machine)].flatMap(childrenOf)) {
    if (Date.now() > deadline) return;
    // An append changes a file's time, but not its folder's.
    if (path !== current.folder && isOld(path) && childrenOf(path).every(isOld)) remove(path);
  }
}
