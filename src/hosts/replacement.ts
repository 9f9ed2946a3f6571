// File tools that replace one text by another.
import { asString } from "../platform/json.ts";

export interface Replacement {
  readonly from: unknown;
  readonly to: unknown;
  readonly everywhere?: unknown;
}

/** Undefined when some text is not there as given, which a host may forgive or not. */
export function replaced(before: string, replacements: readonly Replacement[]): string | undefined {
  // The hosts match across either kind of line end.
  let text = before.replaceAll("\r\n", "\n");
  for (const edit of replacements) {
    const from = asString(edit.from)?.replaceAll("\r\n", "\n");
    const to = asString(edit.to);
    if (from === undefined || to === undefined || !text.includes(from)) return undefined;
    text = edit.everywhere && from ? text.split(from).join(to) : text.replace(from, () => to);
  }
  return text;
}

/** The text before one replacement, if its new text stands in a single place. */
export function undone(after: string, edit: Replacement): string | undefined {
  const [from, to] = [asString(edit.from), asString(edit.to)];
  const parts = to ? after.replaceAll("\r\n", "\n").split(to) : [];
  return from !== undefined && parts.length === 2 ? parts.join(from) : undefined;
}
