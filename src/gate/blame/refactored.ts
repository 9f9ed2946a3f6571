// Old errors that a refactoring carried along: to another file, or to another name.
import type { Rewrite } from "../../snapshots/mod.ts";
import { type Diagnostic, essenceOf, type SourceLines } from "../../stacks/mod.ts";

/** How many vanished errors each new one is held against. */
const MAX_CANDIDATES = 200;
const WORD = /([\p{L}\p{N}_$]+)/u;

/** By a word, those that took its place. */
export type Renames = ReadonlyMap<string, ReadonlySet<string>>;

/** The pairs of words in which two texts differ. Undefined if they differ in anything else. */
function swapsBetween(before: string, after: string): [string, string][] | undefined {
  const [from, to] = [before, after].map((text) => text.trim().split(WORD));
  if (from.length !== to.length) return undefined;
  const differing = [...from.keys()].filter((i) => from[i] !== to[i]);
  return differing.every((i) => i % 2) ? differing.map((i) => [from[i], to[i]]) : undefined;
}

/** `rewrites` must be of lines that had no error: one wrong name in place of another is no rename. */
export function renamesIn(rewrites: readonly Rewrite[]): Renames {
  const renames = new Map<string, Set<string>>();
  for (const [from, to] of rewrites.flatMap(({ from, to }) => swapsBetween(from, to) ?? [])) {
    renames.set(from, (renames.get(from) ?? new Set<string>()).add(to));
  }
  return renames;
}

/** Code that moves gets other relative paths. */
const withoutClimbing = (text: string): string => text.replace(/\.\.?\//g, "");

/** Those of `fresh`, all on changed lines, that are one of the `gone` in a new place or wording. */
export function refactoredErrors<T extends Diagnostic>(
  fresh: readonly T[],
  gone: readonly Diagnostic[],
  lines: SourceLines,
  renames: Renames,
): Set<T> {
  const facts = (error: Diagnostic, line = "") => ({
    ...error,
    message: withoutClimbing(error.message),
    text: withoutClimbing(line),
    essence: essenceOf(withoutClimbing(line)) ?? "",
  });
  const isRenamed = (before: string, after: string) =>
    swapsBetween(before, after)?.every(([from, to]) => renames.get(from)?.has(to));
  const unclaimed = gone.map((error) => facts(error, lines.before(error)))
    .filter(({ essence }) => essence);
  const refactored = new Set<T>();
  const claimed = new Set<Diagnostic>();
  for (const keyOf of [byMessage, byFile]) {
    const groups = Map.groupBy(unclaimed, keyOf);
    for (const error of fresh.filter((error) => !refactored.has(error))) {
      const now = facts(error, lines.after(error));
      const group = groups.get(keyOf(now)) ?? [];
      const index = group.slice(0, MAX_CANDIDATES).findIndex((old) =>
        !claimed.has(old) &&
        // A declaration that is moved out gains a word such as `export`.
        (old.message === now.message && now.essence.endsWith(old.essence) ||
          isRenamed(old.message, now.message) && isRenamed(old.text, now.text))
      );
      if (index < 0) continue;
      claimed.add(group.splice(index, 1)[0]);
      refactored.add(error);
    }
  }
  return refactored;
}

const byMessage = ({ code, message }: Diagnostic): string => `${code}\0${message}`;
const byFile = ({ code, file }: Diagnostic): string => `${code}\0${file}`;
