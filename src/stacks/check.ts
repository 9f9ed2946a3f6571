// What the gate knows about checkers: nothing of any language.
import type { Config } from "../config/model.ts";
import type { Machine } from "../platform/machine.ts";
import type { RunFailure } from "../platform/process.ts";

/** Where tools run, and the config in force there. */
export interface ToolScope {
  readonly machine: Machine;
  readonly config: Config;
  readonly project: string;
}

export interface Diagnostic {
  /** Relative to the tree's root. Empty for an error that names no file. */
  readonly file: string;
  /** From 1, or 0 when the tool gives none. */
  readonly line: number;
  /** As the tool counts. It only tells apart two alike on one line. */
  readonly column?: number;
  /** Empty when the tool has no codes. */
  readonly code: string;
  /** With the tree's root taken out, so that it reads the same for every copy of the tree. */
  readonly message: string;
  readonly severity: "error" | "warning";
  /** Set when it keeps the tool from reporting others: in its file, in any code that may build on it, or for certain elsewhere. */
  readonly hides?: "file" | "dependents" | "project";
}

/** The files to check: the user's working tree, or a copy of an earlier state of it. */
export interface Tree {
  readonly root: string;
  /** The working tree's root. Tools are always taken from there. */
  readonly liveRoot: string;
  /** Whether what is found in it only excuses errors, so that in doubt it may as well be one. */
  readonly isBaseline?: boolean;
  /** A lasting folder outside the repository, for this tree alone: trees never share a cache. */
  readonly cacheFolder: string;
}

/** Why a tool gave no answer. Unlike its own words, this is the same each time. */
export type FailureKind =
  | RunFailure["kind"]
  | "not-installed"
  | "no-report"
  | "killed"
  | "syntax"
  | "other";

export type CheckOutcome =
  /** No diagnostics means clean. `replaced` packages were not seen in the version that the tree names. */
  | {
    readonly kind: "checked";
    readonly diagnostics: readonly Diagnostic[];
    readonly replaced?: readonly string[];
  }
  /** A custom or extra command failed and named no `file:line`. Only the status can be compared. */
  | { readonly kind: "failed"; readonly exitCode: number; readonly output: string }
  /** `problem` completes the sentence "<tool> …". */
  | { readonly kind: "could-not-check"; readonly problem: string; readonly cause?: FailureKind };

/** One tool on one project. */
export interface Check {
  /** Unique in a plan, and the same from run to run. */
  readonly id: string;
  readonly tool: string;
  readonly role: "typecheck" | "lint" | "extra";
  /** The project's folder, relative to the root. Empty for the root itself. */
  readonly project: string;
  /** For `check --plan` and `doctor`, such as "tsconfig.json". */
  readonly reason: string;
  /** Undefined when the project chose the tool but it is not installed. */
  readonly program?: string;
  /**
   * For a tool that judges files one by one, the changed files that concern it, relative to the
   * root. Undefined for a tool that always checks its whole project.
   */
  readonly files?: readonly string[];
  /** The project's CI runs this tool, but never here. */
  readonly isUnenforced?: boolean;
  /** A user's own command, which may write or build, so that it must not run beside the agent. */
  readonly waitsForStop?: boolean;
  /** Never throws. `files` replaces the check's own, as for the old names of renamed files. */
  run(tree: Tree, files?: readonly string[]): Promise<CheckOutcome>;
}

export interface Plan {
  readonly checks: readonly Check[];
  /** What the user should hear once, such as a broken custom stack file. */
  readonly problems: readonly string[];
}
