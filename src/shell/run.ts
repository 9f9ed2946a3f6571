// What a command line would run. Words are plain strings, with marks where text cannot be known.
import type { Shell } from "../hosts/event.ts";

export interface Command {
  readonly text: string;
  readonly shell: Shell;
  /** False where the host may run it in a folder that it does not tell us. */
  readonly cwdIsCertain?: boolean;
}

/** Stands for text that cannot be known. No real argument can hold it. */
export const UNKNOWN = "\0";
/** Unknown text that was fetched from the network. */
export const DOWNLOADED = `${UNKNOWN}\ue000`;
const FOUND = `${UNKNOWN}\ue001`;

export const isKnown = (word: string): boolean => !word.includes(UNKNOWN);

/** A download that lies in a file is like any other file: it can be read before it is run. */
export const asSaved = (text: string): string => text.replaceAll(DOWNLOADED, UNKNOWN);

/** Stands for each path that `trace.searches[index]` would list. */
export const foundBy = (index: number): string => FOUND + index;

export function searchIndex(word: string): number | undefined {
  const digits = word.startsWith(FOUND) ? word.slice(FOUND.length) : "";
  return /^\d+$/.test(digits) ? Number(digits) : undefined;
}

/** For people: unknown text becomes an ellipsis. */
export function showWord(word: string): string {
  return word.replaceAll(DOWNLOADED, "<download>").replace(/\0(?:\ue001\d+)?/g, "…");
}

/**
 * How a program's exit status bears on that of the whole line.
 * - `decides`: it is the line's status, if the program runs.
 * - `and`: its failure fails the line, but so may something else (`&&`, `set -e`, `pipefail`).
 * - Any other value names what hides it; `condition` is the test of an `if` or a `while`.
 */
export type Bearing =
  | "decides"
  | "and"
  | "pipe"
  | "sequence"
  | "or"
  | "background"
  | "negation"
  | "substitution"
  | "condition";

/** Whether it runs only after something earlier succeeded or failed. `maybe` is a branch or loop. */
export type RunsIf = "always" | "success" | "failure" | "maybe";

export interface Redirect {
  readonly mode: "read" | "write" | "append";
  /** 0, 1 or 2 for the usual streams. `&>` counts as 1. */
  readonly descriptor: number;
  /** As spelled, after expansion. */
  readonly target: string;
  /** What would be written. */
  text?: string;
}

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
  /** A folder goes with its tracked files alone, which is no loss, but may break a rule on paths. */
  readonly takesTracked?: boolean;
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
  /** For a redirect: the stream that is redirected. */
  readonly descriptor?: number;
  /** For a patch or a copy: the text afterwards. */
  readonly rewrite?: (before: string) => string | undefined;
}

export interface GitCall {
  readonly verb: string;
  readonly args: readonly string[];
  /** After `-C` and `--work-tree`. */
  readonly cwd: string;
  /** Each `-c name=value`. */
  readonly settings: readonly string[];
}

export interface Run {
  /** The name without folder or `.exe`. Empty for a bare redirect, or that of a group. */
  readonly program: string;
  /** Expanded but for globs, and without wrappers. `argv[0]` is the program as spelled. */
  readonly argv: readonly string[];
  /** Set when the program is git. */
  readonly git?: GitCall;
  /** What it was started through, outermost first, each with its own arguments. */
  readonly wrappers: readonly (readonly string[])[];
  /** Absolute, or not known. */
  readonly cwd: string;
  /** What the line sets for it: by prefix, `env` or `export`. */
  readonly assignments: ReadonlyMap<string, string>;
  readonly redirects: readonly Redirect[];
  /** The text on its input, when it is given a heredoc, a pipe or a file. */
  readonly stdin?: string;
  /** The last program of the stage that is piped into it. */
  readonly upstream?: Run;
  readonly stdout: "shown" | "pipe" | "file" | "captured";
  readonly status: Bearing;
  readonly runsIf: RunsIf;
  /** It runs only if these paths do not exist, as after `[ -f path ] ||`. */
  readonly ifAbsent: readonly string[];
  /** Set when its paths are not this machine's. */
  readonly remote?: "host" | "container";
  /** A function that starts copies of itself without end. */
  readonly multiplies?: boolean;
  /** For a step of inline code, such as `python -c`, the whole of that code. */
  readonly code?: string;
  /** What it reads and changes on this machine. A word in it is relative to `cwd`. */
  effects: readonly Effect[];
  /** Whether the runs that follow it are those of the code that it was given. */
  handsOn?: boolean;
}

/** A listing of paths, kept as a question: it is put to the disk only if something changes them. */
export interface Search {
  readonly cwd: string;
  readonly roots: readonly string[];
  /** In the language of `find`. */
  readonly expression: readonly string[];
  /** Set instead when git makes the list: its arguments. */
  readonly git?: readonly string[];
  /** Which of the names that git lists go on, if not all. */
  readonly keeps?: (name: string) => boolean;
}

export interface Trace {
  /** In the order in which they would start. */
  readonly runs: Run[];
  readonly searches: Search[];
  /** The words that the shell would expand as patterns. */
  readonly globs: Set<string>;
  /** The text of files that the line itself writes, by absolute path. */
  readonly files: Map<string, string>;
  /** The limit that the line is past, if any. The runs are then incomplete. */
  exceeded?: string;
}

export function programName(word: string): string {
  const name = word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1);
  return /\.(exe|cmd|bat|com)$/i.test(name) ? name.slice(0, -4).toLowerCase() : name;
}
