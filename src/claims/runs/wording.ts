import { redact } from "../../journal/redact.ts";
import { clip, printable } from "../../platform/text.ts";

/** A command, a path or a line of output, fit to stand inside a sentence that is shown and stored. */
export function inline(text: string, length: number = 120): string {
  return clip(printable(redact(text.slice(0, 4000)).trim().replace(/\s+/g, " ")), length);
}
