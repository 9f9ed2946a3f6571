export { default as stripAnsi } from "strip-ansi";

/** Control, escape and direction-changing characters, spelled out so that they stay text. */
export function printable(text: string): string {
  // deno-lint-ignore no-control-regex
  return text.replace(/[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, (character) => {
    if (character === "\n") return "\\n";
    if (character === "\t") return "\\t";
    const code = character.charCodeAt(0).toString(16);
    return code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, "0")}`;
  });
}

/** As `printable`, but line breaks stay. */
export function printableLines(text: string): string {
  return text.split(/\r?\n/).map(printable).join("\n");
}

/** At most `length` characters, ending in an ellipsis when cut, and never in half a character. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** `1 file`, `2 files`. */
export function count(amount: number, noun: string, plural: string = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

/** `a, b, c and 2 more`. Only those that are named are passed to `show`. */
export function someOf<T>(
  items: readonly T[],
  most: number,
  show: (item: T) => string = String,
): string {
  const rest = items.length - most;
  return items.slice(0, most).map((item) => show(item)).join(", ") +
    (rest > 0 ? ` and ${rest} more` : "");
}

export function describeError(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A quick 64-bit fingerprint for file names and change detection. It resists no attacker. */
export function fingerprint(text: string): string {
  // Looking up a global is slow in Deno, and would be most of this loop.
  const { imul } = Math;
  let low = 0x811c9dc5;
  let high = text.length;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    low = imul(low ^ code, 0x01000193);
    high = imul(high ^ code, 0x5bd1e995);
    high ^= high >>> 15;
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}

/** The words of a name in any case style, in lower case: `myAPIKey_2` has my, api, key and 2. */
export function nameParts(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).map((part) => part.toLowerCase());
}

/** In hexadecimal. */
export async function sha256(content: string | Uint8Array): Promise<string> {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content.slice();
  const digest = await crypto.subtle.digest("SHA-256", bytes);
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** As one word of a POSIX shell. */
export const singleQuoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;
