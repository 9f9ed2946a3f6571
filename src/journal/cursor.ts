import { stat } from "../platform/files.ts";
import { lineBatches } from "../platform/lines.ts";
import { segmentsOf } from "./segments.ts";

/** How far each file of a journal has been read. A late writer may still add to an older file. */
export type Cursor = Map<string, number>;

export function cursorAtEnd(folder: string): Cursor {
  return new Map(segmentsOf(folder).map(({ path }) => [path, stat(path)?.size ?? 0]));
}

/** The lines past the cursor, oldest first. The cursor passes a line once the next is asked for. */
export function* linesPast(folder: string, cursor: Cursor): Generator<string> {
  const paths = segmentsOf(folder).map(({ path }) => path);
  for (const path of cursor.keys()) if (!paths.includes(path)) cursor.delete(path);
  for (const path of paths) {
    let offset = cursor.get(path) ?? 0;
    if (offset >= (stat(path)?.size ?? 0)) continue;
    for (const { lines, end } of lineBatches(path, offset)) {
      for (const line of lines) {
        yield line;
        cursor.set(path, offset += new TextEncoder().encode(line).length + 1);
      }
      cursor.set(path, offset = end);
    }
  }
}
