// A person's file goes back in the encoding that it came in.
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { Buffer } from "node:buffer";

type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "latin1";

const BOM = "\ufeff";

function toBytes(text: string, encoding: Encoding): Buffer {
  return encoding === "utf-16be"
    ? Buffer.from(text, "utf16le").swap16()
    : Buffer.from(text, encoding);
}

export interface SavedText {
  /** Without the byte order mark. */
  readonly text: string;
  /** The bytes of an edited text, saved in the same way. */
  encode(text: string): Uint8Array;
}

export function openText(bytes: Uint8Array = new Uint8Array()): SavedText {
  const named = getBOMEncoding(bytes) ?? "utf-8";
  const decoded = new TextDecoder(named, { ignoreBOM: true }).decode(bytes);
  // Latin-1 gives any bytes back, and what we add is ASCII.
  const encoding = toBytes(decoded, named).equals(bytes) ? named : "latin1";
  const whole = encoding === "latin1" ? Buffer.from(bytes).toString(encoding) : decoded;
  const mark = whole.startsWith(BOM) ? BOM : "";
  return {
    text: whole.slice(mark.length),
    encode: (text) => new Uint8Array(toBytes(mark + text, encoding)),
  };
}

export function isPlainUtf8(bytes: Uint8Array): boolean {
  return Buffer.from(openText(bytes).text).equals(bytes);
}

/** The line end that the text already uses. */
export const lineEndOf = (text: string): string => /\r\n|\n/.exec(text)?.[0] ?? "\n";
