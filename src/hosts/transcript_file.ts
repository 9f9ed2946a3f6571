// A transcript's rows as bytes. Most of them are output that no check looks at, and decoding it
// would take longer than all the rest of a judgement.
import { stat } from "../platform/files.ts";
import { asObject, type JsonObject, parseJson } from "../platform/json.ts";
import { concatBytes } from "../platform/lines.ts";

const NEWLINE = 10;
const HEAD_BYTES = 1024;
const CHUNK_BYTES = 256 << 10;
const MAX_ROW_BYTES = 32 << 20;
const decoder = new TextDecoder();

export class RawRow {
  /** Its start, which tells what kind of row it is. */
  readonly head: string;
  #text: string | undefined;
  #parsed: JsonObject | undefined;

  constructor(private readonly bytes: Uint8Array) {
    this.head = decoder.decode(bytes.subarray(0, HEAD_BYTES));
  }

  get isLong(): boolean {
    return this.bytes.length > HEAD_BYTES;
  }

  text(): string {
    return this.#text ??= this.isLong ? decoder.decode(this.bytes) : this.head;
  }

  /** Empty for a torn row. */
  parsed(): JsonObject {
    return this.#parsed ??= asObject(parseJson(this.text()));
  }

  /** `word` is short, and ASCII. */
  includes(word: string): boolean {
    if (!this.isLong) return this.head.includes(word);
    const { bytes } = this;
    // Horspool's search, backwards: most bytes are not in the word, and let it jump its own length.
    const jumps = new Uint8Array(256).fill(word.length);
    for (let i = word.length - 1; i > 0; i--) jumps[word.charCodeAt(i)] = i;
    for (let start = bytes.length - word.length; start >= 0; start -= jumps[bytes[start]]) {
      let i = 0;
      while (i < word.length && bytes[start + i] === word.charCodeAt(i)) i++;
      if (i === word.length) return true;
    }
    return false;
  }
}

function* chunksFromEnd(path: string): Generator<Uint8Array> {
  let file: Deno.FsFile;
  try {
    if (!stat(path)?.isFile) return;
    file = Deno.openSync(path);
  } catch {
    return;
  }
  try {
    for (let end = file.seekSync(0, Deno.SeekMode.End); end > 0; end -= CHUNK_BYTES) {
      const chunk = new Uint8Array(Math.min(end, CHUNK_BYTES));
      file.seekSync(end - chunk.length, Deno.SeekMode.Start);
      for (let filled = 0; filled < chunk.length;) {
        filled += file.readSync(chunk.subarray(filled)) || chunk.length;
      }
      yield chunk;
    }
  } finally {
    file.close();
  }
}

/** From the last to the first. Blank rows and rows past 32 MB are left out. */
export function* rowsFromEnd(path: string): Generator<RawRow> {
  let parts: Uint8Array[] = [];
  let size = 0;
  for (const chunk of chunksFromEnd(path)) {
    for (let end = chunk.length, cut = 0; cut >= 0; end = cut) {
      cut = end === 0 ? -1 : chunk.lastIndexOf(NEWLINE, end - 1);
      size += end - cut - 1;
      parts = size > MAX_ROW_BYTES ? [] : [chunk.subarray(cut + 1, end), ...parts];
      if (cut < 0) break;
      if (size > 0 && parts.length > 0) yield new RawRow(concatBytes(parts));
      parts = [];
      size = 0;
    }
  }
  if (size > 0 && parts.length > 0) yield new RawRow(concatBytes(parts));
}
