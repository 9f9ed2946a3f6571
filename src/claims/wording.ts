// Facts from the record, put into sentences.
import { redact } from "../secrets/redact.ts";
import { clip, printable, someOf } from "../platform/text.ts";

const MAX_NAMED = 3;

/** A command, a path or a line of output, fit to stand inside a sentence that is shown and stored. */
export function inline(text: string, length: number = 120): string {
  return clip(printable(redact(text.slice(0, 4000)).trim().replace(/\s+/g, " ")), length);
}

export const listing = (items: readonly string[]): string => someOf(items, MAX_NAMED, inline);
