// What is carried along while a command line is followed.
import { isAbsolute, resolve } from "../platform/paths.ts";
import type { Budget } from "./limits.ts";
import { type Bearing, isKnown, type Run, type Trace, UNKNOWN } from "./run.ts";

/** Where a line starts. Without `disk`, tracing touches no file. */
export interface Start {
  readonly cwd: string;
  readonly home: string;
  /** A variable that this leaves undefined is unknown, not empty. */
  readonly env?: (name: string) => string | undefined;
  /** Whether `/c/x` means `C:/x`, as in Git Bash. */
  readonly windows?: boolean;
  readonly disk?: {
    glob(pattern: string, cwd: string): string[];
    read(path: string, maxBytes?: number): string | undefined;
    isFolder(path: string): boolean;
    repositoryRoot(folder: string): string | undefined;
  };
}

/** A variable as the line finds it, before the line sets any. */
export function startingValue(name: string, start: Start): string | undefined {
  return name === "HOME" ? start.home : start.env?.(name);
}

/** Shared by everything in one line. */
export interface Tracer {
  readonly start: Start;
  readonly trace: Trace;
  readonly budget: Budget;
  /** Follows POSIX shell source. */
  script(source: string, shell: ShellState, position: Position): ShellOutcome;
}

/** Adds to the trace what a program would do with the code that it is given. */
export type CodeFollower = (run: Interpreter, position: Position, tracer: Tracer) => void;
export type Interpreter = Pick<Run, "program" | "argv" | "stdin" | "cwd" | "assignments">;

/** What one shell process remembers. A subshell works on a copy. */
export interface ShellState {
  cwd: string;
  /** Where it really still is, after a `cd` to a folder that is not there. */
  stranded?: string;
  folderStack: string[];
  /** In a function: what its local variables were outside it. */
  shadowed?: Map<string, readonly string[] | undefined>;
  /** A plain variable has one value, an array or `@` any number. */
  variables: Map<string, readonly string[]>;
  exported: ReadonlyMap<string, string>;
  functions: Map<string, (shell: ShellState, position: Position) => ShellOutcome>;
  /** Commands for when the shell exits. */
  traps: string[];
  pipefail: boolean;
  errexit: boolean;
}

type Inherited = "wrappers" | "stdin" | "upstream" | "stdout" | "status" | "runsIf" | "ifAbsent";

/** Where in the line a command stands. */
export interface Position extends Pick<Run, Inherited | "remote" | "code"> {
  readonly depth: number;
  /** The functions being run, outermost first. */
  readonly calls: readonly string[];
  /** Whether it gets a process of its own beside others: in a pipe or the background. */
  readonly forked?: boolean;
  /** Whether the function being run has no branch by which it could end a recursion. */
  readonly unbranched?: boolean;
}

export interface ShellOutcome {
  /** What it prints. */
  readonly output: string;
  /** Set where the result follows from the text alone, as for a test of two known words. */
  readonly succeeds?: boolean;
  /** For a test of existence: the path is absent when the test's success equals `when`. */
  readonly absent?: { readonly path: string; readonly when: boolean };
  /** A path that is absent if the script goes on, as after `[ -f a ] && exit`. */
  readonly leavesAbsent?: string;
  /** The rest of the loop's body is skipped. */
  readonly leaves?: boolean;
}

export const SILENT: ShellOutcome = { output: "" };
export const OPAQUE: ShellOutcome = { output: UNKNOWN };

export const TOP: Position = {
  depth: 0,
  calls: [],
  wrappers: [],
  stdout: "shown",
  status: "decides",
  runsIf: "always",
  ifAbsent: [],
};

export function newShell(cwd: string, exported: ShellState["exported"] = new Map()): ShellState {
  return {
    cwd,
    folderStack: [],
    variables: new Map([...exported].map(([name, value]) => [name, [value]])),
    exported,
    functions: new Map(),
    traps: [],
    pipefail: false,
    errexit: false,
  };
}

export function copyShell(shell: ShellState, { budget }: Tracer): ShellState {
  budget.step(0, (shell.variables.size + shell.functions.size + shell.folderStack.length) >> 6);
  return {
    ...shell,
    folderStack: [...shell.folderStack],
    variables: new Map(shell.variables),
    functions: new Map(shell.functions),
    shadowed: undefined,
    traps: [],
  };
}

/** The innermost thing that hides a status is the one reported. */
export function withStatus(position: Position, status: Bearing): Position {
  if (status === "decides" || (status === "and" && position.status !== "decides")) return position;
  return { ...position, status };
}

const MAX_PATH_LENGTH = 4096;

/** The absolute form of a word. It is unknown if the word is, or is relative to an unknown folder. */
export function locate(word: string, cwd: string, { windows }: Pick<Start, "windows">): string {
  if (!isKnown(word) || word.length > MAX_PATH_LENGTH) return UNKNOWN;
  const path = windows ? word.replace(/^\/([a-z])(?:\/|$)/i, "$1:/") : word;
  if (!isAbsolute(path) && (!isKnown(cwd) || cwd.length > MAX_PATH_LENGTH)) return UNKNOWN;
  return resolve(cwd, windows ? path : path.replace(/^\/+/, "/"));
}
