// A journal is a folder of files named by day and number. None is ever renamed, so rotation cannot
// race with a writer.
import { listDirectory } from "../platform/files.ts";
import { join } from "../platform/paths.ts";

const NAME = /^(\d{4}-\d\d-\d\d)\.(\d+)\.jsonl$/;

export interface Segment {
  readonly path: string;
  readonly day: string;
  readonly number: number;
}

export function segmentPath(folder: string, day: string, number: number): string {
  return join(folder, `${day}.${String(number).padStart(3, "0")}.jsonl`);
}

/** Oldest first. */
export function segmentsOf(folder: string): Segment[] {
  return listDirectory(folder).flatMap(({ name }) => {
    const match = NAME.exec(name);
    return match ? [{ path: join(folder, name), day: match[1], number: Number(match[2]) }] : [];
  }).sort((a, b) => a.day === b.day ? a.number - b.number : a.day < b.day ? -1 : 1);
}
