/** A program that one of the project's workflows, hooks or tasks would start. */
export interface ProjectCommand {
  /** A NUL stands for text that cannot be known. */
  readonly argv: readonly string[];
  /** From the root. Undefined when it cannot be known. */
  readonly folder?: string;
  /** Each is `NAME=value`. */
  readonly env: readonly string[];
  /** For people, such as "the task lint of package.json". */
  readonly source: string;
  /**
   * `enforced` by CI or a git hook, a task with a `usual` name such as `lint`, any `other` task, or
   * `tolerated` when it fails.
   */
  readonly weight: "enforced" | "usual" | "other" | "tolerated";
  /** Whether something fails if it changes a file. */
  readonly failsOnChange?: boolean;
  /** For a hook, whether it is given this file. */
  takes?(file: string): boolean;
  /** It runs commands that cannot be read. */
  readonly isUnread?: boolean;
}
