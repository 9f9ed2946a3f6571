import { asObject, parseJson } from "../platform/json.ts";
import { linesFromEnd } from "../platform/lines.ts";
import { type Entry, JOURNAL_FORMAT } from "./entry.ts";
import { segmentsOf } from "./segments.ts";

/** Undefined for a torn line, or one that is not ours. */
export function parseEntry(line: string): Entry | undefined {
  const row = asObject(parseJson(line));
  const isEntry = row.v === JOURNAL_FORMAT &&
    [row.time, row.host, row.session, row.project, row.event].every((x) => typeof x === "string");
  return isEntry ? row as unknown as Entry : undefined;
}

/** The entries in `folder`, newest first, back to `since` (milliseconds since the epoch). */
export function* entriesFromEnd(folder: string, since: number = 0): Generator<Entry> {
  const earliest = new Date(since).toISOString();
  for (const { path, day } of segmentsOf(folder).reverse()) {
    if (day < earliest.slice(0, 10)) return;
    for (const line of linesFromEnd(path)) {
      const entry = parseEntry(line);
      if (entry && entry.time >= earliest) yield entry;
    }
  }
}
