// Files of one record a line, which many processes append to and which may be far too big to load.
import { concatUint8Arrays } from "uint8array-extras";
import { inFolderOf } from "./files.ts";

const NEWLINE = 10;
const CHUNK_BYTES = 256 << 10;
const MAX_LINE_BYTES = 32 << 20;

/**
 * One write to a file opened for appending, so parallel writers never interleave. A line torn by a
 * crash or a full disk is closed first, and so spoils only itself.
 */
export function appendLine(path: string, line: string): void {
  const options = { read: true, append: true, create: true, mode: 0o600 };
  const file = inFolderOf(path, () => Deno.openSync(path, options));
  try {
    const bytes = new TextEncoder().encode(`${endsMidLine(file) ? "\n" : ""}${line}\n`);
    if (file.writeSync(bytes) < bytes.length) throw new Error(`no room left for ${path}`);
  } finally {
    file.close();
  }
}

function endsMidLine(file: Deno.FsFile): boolean {
  const size = file.seekSync(0, Deno.SeekMode.End);
  return size > 0 && readAt(file, size - 1, 1)[0] !== NEWLINE;
}

function readAt(file: Deno.FsFile, offset: number, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  file.seekSync(offset, Deno.SeekMode.Start);
  let filled = 0;
  while (filled < length) {
    const count = file.readSync(bytes.subarray(filled));
    if (!count) break;
    filled += count;
  }
  return bytes.subarray(0, filled);
}

function openForReading(path: string): Deno.FsFile | undefined {
  try {
    return Deno.statSync(path).isFile ? Deno.openSync(path) : undefined;
  } catch {
    return undefined;
  }
}

/** Most lines lie in one chunk, and need no copy. */
const joined = (parts: Uint8Array[]): Uint8Array =>
  parts.length === 1 ? parts[0] : concatUint8Arrays(parts);

function* chunksFromEnd(path: string): Generator<Uint8Array> {
  const file = openForReading(path);
  if (!file) return;
  try {
    // Most callers stop within the last few lines.
    for (let end = file.seekSync(0, Deno.SeekMode.End), size = 2048; end > 0; size *= 4) {
      const start = Math.max(0, end - Math.min(size, CHUNK_BYTES));
      yield readAt(file, start, end - start);
      end = start;
    }
  } finally {
    file.close();
  }
}

/** Lines from the last to the first. Blank lines and lines past 32 MB are left out. */
export function* byteLinesFromEnd(path: string): Generator<Uint8Array> {
  let parts: Uint8Array[] = [];
  let size = 0;
  for (const chunk of chunksFromEnd(path)) {
    for (let end = chunk.length, cut = 0; cut >= 0; end = cut) {
      cut = end === 0 ? -1 : chunk.lastIndexOf(NEWLINE, end - 1);
      size += end - cut - 1;
      parts = size > MAX_LINE_BYTES ? [] : [chunk.subarray(cut + 1, end), ...parts];
      if (cut < 0) break;
      if (size > 0 && parts.length > 0) yield joined(parts);
      parts = [];
      size = 0;
    }
  }
  if (size > 0 && parts.length > 0) yield joined(parts);
}

export function* linesFromEnd(path: string): Generator<string> {
  const decoder = new TextDecoder();
  for (const line of byteLinesFromEnd(path)) yield decoder.decode(line);
}

export interface LineBatch {
  readonly lines: readonly string[];
  /** The offset just past this batch, from which a later call can carry on. */
  readonly end: number;
}

/** Finished lines from `offset` on, a chunk at a time. A last line with no line end is held back. */
export function* lineBatches(path: string, offset: number = 0): Generator<LineBatch> {
  const file = openForReading(path);
  if (!file) return;
  const decoder = new TextDecoder();
  try {
    let head: Uint8Array[] = [];
    let headBytes = 0;
    for (let position = offset;;) {
      const chunk = readAt(file, position, CHUNK_BYTES);
      if (chunk.length === 0) return;
      const lastBreak = chunk.lastIndexOf(NEWLINE);
      if (lastBreak < 0) {
        headBytes += chunk.length;
        head = headBytes > MAX_LINE_BYTES ? [] : [...head, chunk];
      } else {
        const text = decoder.decode(joined([...head, chunk.subarray(0, lastBreak)]));
        const lines = text.split("\n").slice(headBytes > MAX_LINE_BYTES ? 1 : 0);
        yield { lines: lines.filter(Boolean), end: position + lastBreak + 1 };
        head = [chunk.subarray(lastBreak + 1)];
        headBytes = head[0].length;
      }
      position += chunk.length;
    }
  } finally {
    file.close();
  }
}
