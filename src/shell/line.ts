import type { Denial } from "../protection/denial.ts";
import type { Scope } from "../protection/scope.ts";
import { type Command, type Effect, isKnown, type Run, type Trace } from "./run.ts";
import { locate, type Start } from "./state.ts";

/** An effect on one path, once patterns and searches have been put to the disk. */
export interface LineChange extends Omit<Effect, "word" | "sources" | "into"> {
  /** Absolute. */
  readonly path: string;
  /** Set when not the folder at `path` is meant, but all or some of what it holds. */
  readonly contents?: "all" | "some";
  /** Whether a link at `path` is followed, as it is for `link/`. */
  readonly throughLink?: boolean;
  /** The file that is copied or moved here. */
  readonly source?: string;
  /** Whether a search or a pattern led to it, and no argument named it. */
  readonly isMatch?: boolean;
}

/** A command line while it is being judged. */
export interface Line {
  readonly scope: Scope;
  readonly command: Command;
  readonly start: Start & Required<Pick<Start, "disk">>;
  readonly trace: Trace;
  /** The latest runs before the one being judged, oldest first. */
  readonly earlier: readonly Run[];
  /** The latest changes of those runs. */
  readonly changes: readonly LineChange[];
  /** False once the line has had its share of questions to git. */
  mayAskGit(): boolean;
  /** What is left of its share of entries on the disk, for all its searches together. */
  readonly searchable: { entries: number };
}

/** `changes` are those of `run`. */
export type Rule = (
  run: Run,
  changes: readonly LineChange[],
  line: Line,
) => readonly Denial[] | Promise<readonly Denial[]>;

/** The runs just before the one being judged whose output it may be given, by pipe or as words. */
export function feedersOf({ earlier }: Line): Run[] {
  const last = earlier.findLastIndex(({ stdout }) => stdout !== "pipe" && stdout !== "captured");
  return earlier.slice(Math.max(last + 1, earlier.length - 20));
}

/** The earlier part of the line whose output is in this file. */
export function writerOf(word: string, { cwd }: Run, { earlier, start }: Line): Run | undefined {
  const path = locate(word, cwd, start);
  return earlier.findLast((run) =>
    isKnown(path) && run.redirects.some(({ target }) => locate(target, run.cwd, start) === path)
  );
}
