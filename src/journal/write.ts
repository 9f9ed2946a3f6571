import type { Config } from "../config/model.ts";
import { remove, stat } from "../platform/files.ts";
import { appendLine } from "../platform/lines.ts";
import type { Entry } from "./entry.ts";
import { segmentPath, segmentsOf } from "./segments.ts";

const MAX_SEGMENT_BYTES = 8 << 20;
const DAY_MS = 86_400_000;

export type Retention = Config["journal"];

const sizeOf = (path: string): number => stat(path)?.size ?? 0;

/** Appends to today's last file, and drops the oldest files whenever it starts a new one. */
export function appendEntry(folder: string, entry: Entry, retention: Retention): void {
  const maxBytes = retention.maxMegabytes * 2 ** 20;
  const segmentBytes = Math.min(MAX_SEGMENT_BYTES, maxBytes / 8);
  const day = entry.time.slice(0, 10);
  const segments = segmentsOf(folder);
  const last = segments.findLast((segment) => segment.day === day);
  if (last && sizeOf(last.path) < segmentBytes) return appendLine(last.path, JSON.stringify(entry));

  const oldest = new Date(Date.parse(day) - retention.retentionDays * DAY_MS).toISOString();
  let total = segmentBytes;
  for (const segment of segments.reverse()) {
    total += sizeOf(segment.path);
    if (total > maxBytes || segment.day < oldest.slice(0, 10)) remove(segment.path);
  }
  appendLine(segmentPath(folder, day, last ? last.number + 1 : 0), JSON.stringify(entry));
}
