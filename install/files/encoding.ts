// Text that goes back to the very bytes it came from, whatever it was saved as.
import { concatBytes } from "../../src/platform/lines.ts";

export type Encoding = "utf-8" | "utf-8-bom" | "utf-16le" | "utf-16be";

const MARKS: Readonly<Record<Encoding, readonly number[]>> = {
  "utf-8-bom": [0xef, 0xbb, 0xbf],
  "utf-16le": [0xff, 0xfe],
  "utf-16be": [0xfe, 0xff],
  "utf-8": [],
};

/** A byte that is not UTF-8 is held as a lone surrogate, which no real text contains. */
const STRAY_BASE = 0xdc00;
const STRAY_BYTE = /([\udc80-\udcff])/u;

export function encodingOf(bytes: Uint8Array): Encoding {
  const marked = (Object.keys(MARKS) as Encoding[])
    .find((name) => MARKS[name].every((byte, i) => bytes[i] === byte));
  return marked && (marked === "utf-8-bom" || bytes.length % 2 === 0) ? marked : "utf-8";
}

/** Without the byte order mark. */
export function decode(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  const body = bytes.subarray(MARKS[encoding].length);
  if (encoding === "utf-8" || encoding === "utf-8-bom") return decodeUtf8(body);
  const view = new DataView(body.buffer, body.byteOffset, body.length);
  const unitAt = (i: number) => String.fromCharCode(view.getUint16(i * 2, encoding === "utf-16le"));
  return Array.from({ length: body.length / 2 }, (_, i) => unitAt(i)).join("");
}

export function encode(text: string, encoding: Encoding = "utf-8"): Uint8Array {
  const mark = new Uint8Array(MARKS[encoding]);
  if (encoding === "utf-8" || encoding === "utf-8-bom") {
    const encoder = new TextEncoder();
    const parts = text.split(STRAY_BYTE).map((part, i) =>
      i % 2 === 0 ? encoder.encode(part) : Uint8Array.of(part.charCodeAt(0) - STRAY_BASE)
    );
    return concatBytes([mark, ...parts]);
  }
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let i = 0; i < text.length; i++) {
    view.setUint16(i * 2, text.charCodeAt(i), encoding === "utf-16le");
  }
  return concatBytes([mark, new Uint8Array(view.buffer)]);
}

export const hasStrayBytes = (text: string): boolean => STRAY_BYTE.test(text);

/** The line end that the text already uses. */
export const lineEndOf = (text: string): string => /\r\n|\n/.exec(text)?.[0] ?? "\n";

function decodeUtf8(bytes: Uint8Array): string {
  const strictly = (part: Uint8Array) => {
    try {
      return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(part);
    } catch {
      return undefined;
    }
  };
  const strays = (run: string) => Uint8Array.from(run, (unit) => unit.charCodeAt(0) - STRAY_BASE);
  return strictly(bytes) ??
    Array.from(bytes, (byte) => String.fromCharCode(byte < 0x80 ? byte : STRAY_BASE + byte))
      .join("").replace(/[\udc80-\udcff]+/g, (run) => strictly(strays(run)) ?? run);
}
