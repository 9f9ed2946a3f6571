// Keeps `undo/` within its age and size.
import { loadConfig } from "../config/load.ts";
import { modifiedAt, remove } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { basename } from "../platform/paths.ts";
import { pathsIn } from "../snapshots/mod.ts";
import { configFile } from "../state/home.ts";
import { lastUseOf, sizeOf } from "../state/prune.ts";
import { placeOf } from "./places.ts";
import { POINT_ID, readPoint } from "./point.ts";
import { allWatches } from "./watches.ts";

const DAY_MS = 24 * 3_600_000;

export async function prune(machine: Machine, now: number = Date.now()): Promise<void> {
  // The points of all projects share the room, so no project's settings count.
  const { config: { undo }, problems } = await loadConfig(machine, machine.home);
  // A mistake may hide the retention that the user meant, and a deleted point is gone for good.
  const ofUser = problems.filter(({ source }) => source === configFile(machine));
  if (ofUser.some(({ key = "undo" }) => key.startsWith("undo"))) return;
  const isExpired = (time: number) => now - time > undo.retentionDays * DAY_MS;
  for (const path of [placeOf(machine, "watches"), placeOf(machine, "notices")].flatMap(pathsIn)) {
    if (isExpired(modifiedAt(path))) remove(path);
  }
  const inUse = new Set<string>();
  for (const [file, { conditions, restsSince = now }] of allWatches(machine)) {
    if (now - restsSince > DAY_MS) remove(file);
    else for (const { mirror } of conditions) inUse.add(mirror);
  }

  const mirrors = pathsIn(placeOf(machine, "mirrors")).map((path) => ({
    path,
    time: lastUseOf(path),
  }));
  const points = pathsIn(placeOf(machine, "restore-points")).filter((it) =>
    POINT_ID.test(basename(it))
  )
    .map((path) => ({ path, time: readPoint(machine, basename(path))?.at ?? lastUseOf(path) }));
  // A mirror can be made again, so those go before any point does.
  const kept = [mirrors, points].flatMap((all) => all.sort((a, b) => a.time - b.time))
    .filter(({ path, time }) => inUse.has(path) || !isExpired(time) || !remove(path))
    .map((folder) => ({ ...folder, bytes: sizeOf(folder.path) }));
  let excess = kept.reduce((sum, { bytes }) => sum + bytes, -undo.maxMegabytes * 2 ** 20);
  for (const { path, bytes } of kept) {
    if (excess <= 0) return;
    if (!inUse.has(path) && path !== points.at(-1)?.path && remove(path)) excess -= bytes;
  }
}
