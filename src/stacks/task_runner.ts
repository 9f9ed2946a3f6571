// How a program that runs a project's named tasks is called.

/** Where a task's commands are written down. */
export type TaskSource = "package" | "deno" | "composer" | "make" | "just";

export interface TaskRunner {
  readonly source?: TaskSource;
  /** The words that may come before a task's name. */
  readonly verbs?: string;
  /** Without a verb, only these are tasks. Undefined where any word is. */
  readonly bare?: string;
  /** Its options that take a value. */
  readonly valued?: string;
  readonly folder?: string;
  /** The options that pick another package or file, so that the nearest one is not the source. */
  readonly elsewhere?: string;
  /** The options whose values are tasks. */
  readonly naming?: string;
  /** The options with which it runs nothing. */
  readonly inert?: string;
  /** Whether every operand is a task, and not just the first. */
  readonly many?: boolean;
  /** Whether most of its tasks are programs to build, which may have "test" in their names. */
  readonly builds?: boolean;
  /** What it runs when no task is named. */
  readonly fallback?: string;
}
