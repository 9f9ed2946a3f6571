// Some tools trust a file's time, and so miss an edit that they take for no change.
import { readObject, stat, writeAtomic } from "../platform/files.ts";
import { asNumber, asObject } from "../platform/json.ts";
import { join } from "../platform/paths.ts";
import type { Job } from "./tool.ts";
import { sourcesIn } from "./walk.ts";

const FORMAT = 1;

export interface Stamp {
  readonly time: number;
  readonly size: number;
}

/** Whether the tool would take a file that went from `before` to `now` for unchanged. */
type Overlooks = (before: Stamp, now: Stamp, lastRun: number) => boolean;

/** Whether the job's cache could hide an edit made since the last call. */
export function wouldMissAnEdit({ choice, folder, cache }: Job, overlooks: Overlooks): boolean {
  const record = join(cache, "stamps.json");
  const stored = readObject(record);
  const known = stored.v === FORMAT ? asObject(stored.stamps) : {};
  const stamps: Record<string, Stamp> = {};
  let missed = false;
  for (const path of sourcesIn(folder.path, choice.tool.extensions)) {
    const info = stat(path);
    const now = stamps[path] = { time: info?.mtime?.getTime() ?? 0, size: info?.size ?? 0 };
    const { time, size } = asObject(known[path]);
    if (typeof time !== "number" || typeof size !== "number") continue;
    const differs = time !== now.time || size !== now.size;
    missed ||= differs && overlooks({ time, size }, now, asNumber(stored.at) ?? 0);
  }
  writeAtomic(record, JSON.stringify({ v: FORMAT, at: Date.now(), stamps }));
  return missed;
}
