// Which diagnostics are new: the same for the gate and for a single edit.
import type { Diagnostic } from "./check.ts";

/** The text of the line that a diagnostic points at, each in its own version of the file. */
export interface SourceLines {
  before(diagnostic: Diagnostic): string | undefined;
  after(diagnostic: Diagnostic): string | undefined;
}

type Key = (diagnostic: Diagnostic, source: string | undefined) => string | undefined;

/** Positions inside a message move with the code: `line 3`, `a.go:3:7`, `(3,7)`. */
const withoutPositions = (message: string): string =>
  message.replace(/\b(lines?|columns?|col) \d+|:\d+(?::\d+)?\b|\(\d+[,:]\d+\)/gi, "$1#");

/** From the surest match to the loosest, so that of several alike the new one is left over. */
const KEYS: readonly Key[] = [
  ({ message }, source) => source && `${withoutPositions(message)}\0${source}`,
  // The same complaint about the same line, though a type or a count in it now prints differently.
  ({ code, message }, source) =>
    source && `${code ? "" : message.replace(/\d+/g, "#").split(" ", 2)}\0${source}`,
  ({ message, line }) => `${withoutPositions(message)}\0${line}`,
  ({ message }) => withoutPositions(message),
];

/**
 * Those of `after` that nothing in `before` accounts for. Each old diagnostic excuses one new one
 * of the same file, code and severity, wherever its line has moved. Renamed files must already
 * have their new names in `before`.
 */
export function introduced<T extends Diagnostic>(
  before: readonly Diagnostic[],
  after: readonly T[],
  lines?: SourceLines,
): T[] {
  const old = new Map(before.map((each) => [{ ...each }, essenceOf(lines?.before(each))]));
  let fresh = after.map((each) => ({ each, source: essenceOf(lines?.after(each)) }));
  for (const key of KEYS) {
    const keyOf = (each: Diagnostic, source: string | undefined) => {
      const rest = key(each, source);
      return rest ? [each.file, each.code, each.severity, rest].join("\0") : undefined;
    };
    const unmatched = Map.groupBy(old.keys(), (each) => keyOf(each, old.get(each)));
    unmatched.delete(undefined);
    fresh = fresh.filter(({ each, source }) => {
      const match = unmatched.get(keyOf(each, source))?.pop();
      return !(match && old.delete(match));
    });
  }
  return fresh.map(({ each }) => each);
}

/** A line less what a formatter changes: spacing, quotes and closing punctuation. */
export function essenceOf(line: string | undefined): string | undefined {
  return line?.replace(/[\s"'`;,]/g, "");
}
