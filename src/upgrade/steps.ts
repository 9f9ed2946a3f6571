// The removal runs in steps, so that a large state folder delays no hook for long.
import { redactSegment } from "../journal/redact_stored.ts";
import { segmentsOf } from "../journal/segments.ts";
import { redactQueue } from "../journal/webhook.ts";
import { exists, readObject, remove, writeAtomic } from "../platform/files.ts";
import { asArray, asNumber } from "../platform/json.ts";
import { acquireLock } from "../platform/lock.ts";
import type { Machine } from "../platform/machine.ts";
import { once } from "../platform/once.ts";
import { dropRebuildable } from "../state/caches.ts";
import {
  cachesFolder,
  journalFolder,
  outboxFolder,
  ownFoldersIn,
  sessionsFolder,
  stopsFolder,
} from "../state/home.ts";
import { removeSecretObjects, storedTurns } from "./objects.ts";
import { removeSecretVersions } from "./versions.ts";

const BUDGET_MS = 2000;
const LOCK_WAIT_MS = 100;

/** Cleans one path. False means that it is in use, and is left for the next hook. */
type Cleanup = readonly [path: string, clean: () => void | Promise<boolean | void>];

export async function removeStoredSecrets(machine: Machine, doneMarker: string): Promise<void> {
  const deadline = Date.now() + BUDGET_MS;
  const [progressFile, lockFile] = [`${doneMarker}.json`, `${doneMarker}.lock`];
  const release = await acquireLock(lockFile, LOCK_WAIT_MS);
  if (!release) return;
  try {
    if (exists(doneMarker)) return;
    const progress = readObject(progressFile);
    const began = asNumber(progress.began) ?? Date.now();
    const done = new Set(asArray(progress.done));
    const save = () => writeAtomic(progressFile, JSON.stringify({ began, done: [...done] }));
    save();
    const steps = stepsOf(machine, began).filter(([path]) => !done.has(path));
    for (const [path, clean] of steps) {
      if (Date.now() > deadline) break;
      if (await clean() !== false) done.add(path);
    }
    if (!steps.every(([path]) => done.has(path))) return save();
    writeAtomic(doneMarker, "");
    remove(progressFile);
  } finally {
    release();
  }
  remove(lockFile);
}

/** What was written after `began` is a later release's. */
function stepsOf(machine: Machine, began: number): Cleanup[] {
  const each = (paths: readonly string[], clean: (path: string) => ReturnType<Cleanup[1]>) =>
    paths.map((path): Cleanup => [path, () => clean(path)]);
  const sessions = ownFoldersIn(sessionsFolder(machine));
  const turns = once(() => storedTurns(sessions));
  const segments = [stopsFolder(machine), journalFolder(machine)].flatMap(segmentsOf);
  return [
    ...each(ownFoldersIn(cachesFolder(machine)), async (folder) => {
      await removeSecretObjects(folder, turns(), began);
      // Copies, results and the checkers' own caches may all quote a secret file.
      return dropRebuildable(folder);
    }),
    ...each(sessions, (folder) => removeSecretVersions(folder, began)),
    ...each(ownFoldersIn(outboxFolder(machine)), redactQueue),
    ...each(segments.map(({ path }) => path).reverse(), redactSegment),
  ];
}
