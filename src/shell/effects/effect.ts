import { parseOptions } from "../options.ts";
import type { Run } from "../run.ts";

/** What a program does to one of its arguments. */
export interface Effect {
  /**
   * `touch` creates a file or folder at most, and changes no content. `update` is the work of a
   * formatter or a package manager: no rule judges it, but it counts among the session's edits.
   */
  readonly kind: "write" | "delete" | "move" | "touch" | "update" | "permissions" | "read";
  /** As given, so possibly a pattern, relative or unknown. */
  readonly word: string;
  readonly recursive?: boolean;
  readonly append?: boolean;
  /** What is written. */
  readonly text?: string;
  /** What drives an edit whose result is not known. */
  readonly script?: string;
  /** The words for what is copied or moved to `word`, or into it if it is a folder. */
  readonly sources?: readonly string[];
  /** Whether `word` is taken for the sources' folder: `never` as with `cp -T`. */
  readonly into?: "always" | "never";
  /** It leaves an existing file alone. */
  readonly keepsExisting?: boolean;
}

export type EffectReader = (args: readonly string[], run: Run) => Effect[];

/** For a program that writes the file which one of these options names. */
export const writesTo = (names: string): EffectReader => (args) =>
  each("write", parseOptions(args, names).values(names));

export function each(
  kind: Effect["kind"],
  words: readonly string[],
  rest?: Partial<Effect>,
): Effect[] {
  return [...new Set(words)].filter((word) => word !== "" && word !== "-").map((word) => ({
    kind,
    word,
    ...rest,
  }));
}
