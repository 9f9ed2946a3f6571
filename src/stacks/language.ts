// What a language's folder declares.
import type { Ecosystem } from "./ecosystem.ts";
import type { TestRunner } from "./test_runner.ts";
import type { Stack } from "./tool.ts";

export type CheckerKind = "build" | "types" | "lint";

/** The keys of its checkers' configs, each the source of a regular expression. */
export interface CheckerSettings {
  /** They check more when on. */
  readonly strict?: string;
  /** They check less when on. */
  readonly lenient?: string;
  /** They check nothing when on, or when set to "off". */
  readonly disabling?: string;
  /** They check less when set to "off" or "skip". */
  readonly modes?: string;
  /** They list what to pass over. */
  readonly ignoring?: string;
}

/** Where a task's commands are written down. */
export type TaskSource = "package" | "deno" | "composer" | "make" | "just";

/** How a program that runs a project's named tasks is called. */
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

/** Every hook loads these facts at its start, so all else is loaded on use. */
export interface Language {
  /** Of its source files, each with its dot. */
  readonly extensions?: readonly string[];
  /** By name, each with the right way to change it. */
  readonly lockfiles: Readonly<Record<string, string>>;
  /** Folders of installed packages, which a package manager can make again. */
  readonly dependencyFolders?: readonly string[];
  /** Other people's code at a project's top. Deeper down, the name may be its own code's. */
  readonly vendorFolders?: readonly string[];
  readonly outputFolders?: readonly string[];
  /** Files and folders that tools keep for themselves. A leading star stands for any start. */
  readonly caches?: readonly string[];
  /** Checkers that leave sources alone, unless an option asks them to fix. */
  readonly readOnlyCheckers?: readonly string[];
  /** Test runners whose name can mean nothing else, wherever it stands. */
  readonly runnerNames?: readonly string[];
  /** By the words that begin a command: the words that may come next, by what they do. */
  readonly commands?: Readonly<
    Record<string, { looks?: string; checks?: string; upkeep?: string }>
  >;
  /** Programs whose operands are goals, such as `test` and `package`, with spaces between. */
  readonly goalRunners?: string;
  /** Those that take the usual verbs, such as `add` and `install`. */
  readonly packageManagers?: readonly string[];
  /** Commands that change dependencies in other words. */
  readonly installCommands?: readonly string[];
  /** By their names, with spaces between. */
  readonly taskRunners?: Readonly<Record<string, TaskRunner>>;
  conventions(): Promise<{ conventions: Conventions }>;
  tools?(): Promise<{ stack: Stack }>;
  testRunners?(): Promise<{ runners: readonly TestRunner[] }>;
}

/** How its tools show in a session's commands, in their output, and in a diff. */
export interface Conventions {
  readonly tests: readonly Ecosystem[];
  /** Matches the name of a program that runs a file of source. */
  readonly interpreters?: RegExp;
  /** Programs that run a test runner, with the verbs that make them do so and their valued options. */
  readonly launchers?: Readonly<Record<string, { verbs?: string; valued?: string }>>;
  /** Besides the `readOnlyCheckers`, programs that check or format code and never run its tests. */
  readonly checkerPrograms?: readonly string[];
  /** What a failed run counts as: programs, each alone or as `program:verb`, with spaces between. */
  readonly checkerKinds?: Readonly<Partial<Record<CheckerKind, string>>>;
  /** Each matches a line by which such a run shows that it failed. */
  readonly complaints?: Readonly<Partial<Record<CheckerKind, RegExp>>>;
  readonly settings?: CheckerSettings;
  /** Matches any other line of a config that makes its tools check less. */
  readonly loosening?: RegExp;
  /** Matches the name of a file that configures a checker or a test runner, and nothing else. */
  readonly checkerConfig?: RegExp;
  /** Files that configure checkers among much else. */
  readonly manifests?: readonly string[];
  /** Matches a marker that tells a checker to look away. */
  readonly suppression?: RegExp;
  /** Matches a line whose marker holds for the rest of its file. */
  readonly fileSuppression?: RegExp;
}
