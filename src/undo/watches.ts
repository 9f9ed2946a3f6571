// To settle a watch is to compare its working trees with the present, and to write the restore
// point. That can be done again, until it ends.
import type { EventBase } from "../hosts/event.ts";
import { realPath, remove } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { basename, dirname, isWithin } from "../platform/paths.ts";
import { type Look, lookAtAll, lookAtPlainFolder, rootsOf } from "../snapshots/mod.ts";
import { readState, writeState } from "../state/session.ts";
import { lastCallAt } from "../turn/mod.ts";
import { type Condition, noteCondition, type Watch } from "./condition.ts";
import { watchFiles } from "./places.ts";
import { pointFolder, readPoint } from "./point.ts";

const RETRY_MS = 24 * 3_600_000;

const stateOf = (file: string) => [{ folder: dirname(file) }, basename(file, ".json")] as const;

export function readWatch(file: string): Watch | undefined {
  const stored = readState(...stateOf(file));
  return Array.isArray(stored?.conditions) ? stored as unknown as Watch : undefined;
}

export const writeWatch = (file: string, watch: Watch): boolean =>
  writeState(...stateOf(file), watch);

/** Each with its file. */
export const allWatches = (machine: Machine): [string, Watch][] =>
  watchFiles(machine).flatMap((file) => {
    const watch = readWatch(file);
    return watch ? [[file, watch]] : [];
  });

/** The working trees that a session is in. With none, its own folder. */
export function projectsOf({ cwd, startFolder }: EventBase): string[] {
  const roots = rootsOf([cwd, startFolder]);
  return roots.length > 0 ? roots : [realPath(startFolder)];
}

/** Home and the folders above it are no project. */
export async function lookAtProjects(machine: Machine, projects: string[], deadline?: number) {
  const [roots, [folder]] = [rootsOf(projects), projects];
  if (roots.length > 0) return await lookAtAll(machine, roots, deadline);
  if (isWithin(folder, realPath(machine.home))) return [];
  return [await lookAtPlainFolder(machine, folder, deadline)];
}

/** Leaves out the working trees that cannot be copied. */
export async function conditionsOf(
  machine: Machine,
  looks: readonly Look[],
  deadline: number,
  last?: Watch,
): Promise<Condition[]> {
  const conditions: Condition[] = [];
  for (const look of looks.filter((look) => "now" in look)) {
    const earlier = last?.conditions.find(({ root }) => root === look.root);
    const noted = await noteCondition(machine, look, deadline, earlier).catch(() => undefined);
    if (noted) conditions.push(noted);
  }
  return conditions;
}

/**
 * `looks` are fresh snapshots, which need not be taken again. A watch that cannot be settled, as on a
 * full disk, is put aside for another try.
 */
export async function endWatch(machine: Machine, file: string, looks: readonly Look[] = []) {
  const watch = readWatch(file);
  try {
    if (watch) await settle(machine, watch, looks);
  } catch (error) {
    const aside = file.replace(/-\w+\.json$/, `-${watch!.id}.json`);
    if (Date.now() - watch!.at < RETRY_MS) Deno.renameSync(file, aside);
    else remove(file);
    throw error;
  }
  remove(file);
  if (watch && !readPoint(machine, watch.id)) remove(pointFolder(machine, watch.id));
}

/** Only a call can have changed anything. With no sign of calls at a stop, the host may hide them. */
export async function settle(
  machine: Machine,
  watch: Watch,
  looks: readonly Look[],
  isStop = false,
) {
  const { at, session, restsSince = at } = watch;
  const lastAt = lastCallAt({ folder: session });
  if (lastAt === undefined ? !isStop : lastAt < (isStop ? at : restsSince)) return;
  await (await import("./settling.ts")).writePointOf(machine, watch, looks, lastAt === undefined);
}
