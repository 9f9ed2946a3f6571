import { inline } from "../runs/wording.ts";

const MAX_NAMED = 3;

/** `a, b, c and 2 more`. */
export function listing(items: readonly string[]): string {
  const named = items.slice(0, MAX_NAMED).map((item) => inline(item)).join(", ");
  return items.length > MAX_NAMED ? `${named} and ${items.length - MAX_NAMED} more` : named;
}
