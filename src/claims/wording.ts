// Facts from the record, put into sentences.
import { redact } from "../secrets/redact.ts";
import { clip, printable } from "../platform/text.ts";

const MAX_NAMED = 3;

/** A command, a path or a line of output, fit to stand inside a sentence that is shown and stored. */
export function inline(text: string, length: number = 120): string {
  return clip(printable(redact(text.slice(0, 4000)).trim().replace(/\s+/g, " ")), length);
}

/** `a, b, c and 2 more`. */
export function listing(items: readonly string[]): string {
  const named = items.slice(0, MAX_NAMED).map((item) => inline(item)).join(", ");
  return items.length > MAX_NAMED ? `${named} and ${items.length - MAX_NAMED} more` : named;
}
