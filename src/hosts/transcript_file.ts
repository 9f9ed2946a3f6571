// A transcript's rows as bytes. Most of them are output that no check looks at, and decoding it
// would take longer than all the rest of a judgement.
import { asObject, type JsonObject, parseJson } from "../platform/json.ts";
import { byteLinesFromEnd } from "../platform/lines.ts";

const HEAD_BYTES = 1024;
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

export function* rowsFromEnd(path: string): Generator<RawRow> {
  for (const line of byteLinesFromEnd(path)) yield new RawRow(line);
}
