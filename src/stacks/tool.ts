// What a stack and a tool declare. The rest of this folder finds, runs and times them.
import type { Machine } from "../platform/machine.ts";
import type { Exited } from "../platform/process.ts";
import type { Diagnostic, Tree } from "./check.ts";
import type { Folder } from "./folder.ts";
import type { ImportReader } from "./import_reader.ts";
import type { ProjectCommand, Repository } from "./repository.ts";

export type Environment = Readonly<Record<string, string>>;

export interface Stack {
  readonly name: string;
  /** Files that make a folder a project. */
  readonly markers: readonly string[];
  /** Taken from its language. A change to one can break the whole project. */
  readonly lockfiles?: readonly string[];
  readonly checkers: readonly Checker[];
  /** Where neither a project's configs nor its files favour one, the first is used. */
  readonly formatters: readonly Formatter[];
  /** Dependencies that check the project's code, but that Clawback does not run. */
  readonly otherCheckers?: readonly string[];
  /** Stacks of one family compete for a file: the nearest project has it, then the first listed. */
  readonly family?: string;
  readonly imports?: ImportReader;
  /** By the folder that a framework writes to, the command that makes it do so. */
  readonly generators?: Readonly<Record<string, string>>;
  /** The command that generates its sources, where no task of the project's does. */
  readonly generateCommand?: string;
  /** The words that run a task, with the project's own package manager in place of the usual one. */
  asTyped?(call: string, folder: Folder): string;
  /** Whether a folder with one of the markers is another stack's all the same. */
  declines?(folder: Folder): boolean;
  /** Where a folder keeps programs of its own. */
  programFolders?(folder: Folder, machine: Machine): string[];
  /** The name by which other projects depend on this one. */
  packageName?(folder: Folder): string | undefined;
  dependencies?(folder: Folder): readonly string[];
  /** Whether a project takes its dependency `name` from a registry, and not from this repository. */
  usesRelease?(project: Folder, name: string): boolean;
  /** By name, the versions that the manifest asks for. */
  versions?(folder: Folder): Readonly<Record<string, unknown>>;
  /** The project's workspace, if its members can use each other without declaring it. */
  workspaceOf?(folder: Folder): Folder | undefined;
  /** A sentence on why the project's choice of tools cannot be told. */
  problem?(folder: Folder): string | undefined;
}

export interface Tool {
  readonly name: string;
  /** The program's name, where that is not the tool's. */
  readonly program?: string;
  /** The kinds of file that it reads, each with its dot. */
  readonly extensions: readonly string[];
  /** Files that choose the tool by being there. */
  readonly configs?: readonly string[];
  /** The name of a shared file in which this folder configures the tool. */
  section?(folder: Folder): string | undefined;
  /** Dependencies that choose the tool. */
  readonly packages?: readonly string[];
  /** Part of the language's toolchain, so that the project's marker chooses it. */
  readonly standard?: boolean;
  /** A program without which a standard tool that nothing else chose is passed over. */
  readonly component?: string;
  /** Whether the project turned the tool off, or, where the tool would not notice, ignores `path`. */
  skips?(choice: Choice<Tool>, path: string): boolean;
  readonly env?: Environment;
  /** Matches a failure that means no harm, as when every file is excluded. */
  readonly harmlessFailure?: RegExp;
  /** How a project's scripts and workflows run it. For a checker, the default is its bare name. */
  readonly calls?: readonly ToolUsage[];
}

/** One way to run a tool. Options are named as typed, with spaces between. */
export interface ToolUsage {
  /** The words that start it, such as `cargo clippy`, or the name of its pre-commit hook or action. */
  readonly commands: readonly string[];
  /**
   * The options that are handed on, as `Job.flags`: none that writes or runs code. A name that ends
   * in `=` takes a value, and one that ends in `=@` a path.
   */
  readonly passed?: string;
  /** Matches a harmless setting that stands where such a path could. */
  readonly setting?: RegExp;
  /** Other options that take a value. */
  readonly valued?: string;
  /** Whether its operands are the files, folders or globs to check. */
  readonly takesPaths?: boolean;
  /**
   * Matches a call in which warnings fail, with a first group if some are allowed. This and the next
   * three see `NAME=value` for each variable, then the arguments, each word between spaces.
   */
  readonly strict?: RegExp;
  /** Matches a call that judges nothing, or by rules that are not handed on. */
  readonly unless?: RegExp;
  /** Matches a call that fails on a file out of style. */
  readonly verifies?: RegExp;
  /** Matches an option that has it run elsewhere, with that folder as its first group. */
  readonly movesTo?: RegExp;
}

export interface PassedOption {
  readonly name: string;
  readonly value?: string;
  /** The value is a path from the root. */
  readonly isPath?: boolean;
  readonly isAttached?: boolean;
}

/** How a command runs a tool. */
export interface Use extends Pick<ProjectCommand, "source" | "release" | "folder" | "takes"> {
  /** Two are our own: a run for edited files that the project leaves `unasked`, and a `variant` build. */
  readonly weight: ProjectCommand["weight"] | "unasked" | "variant";
  readonly program?: string;
  readonly options: readonly PassedOption[];
  /** Files, folders and globs from the root: those that it names, or else its folder. */
  readonly paths: readonly string[];
  readonly namesPaths: boolean;
  readonly hasUnknownPaths?: boolean;
  /** Undefined where warnings never fail it. */
  readonly allowedWarnings?: number;
  /** Whether it fails on a file out of style. */
  readonly verifies?: boolean;
}

/** A checker to run. Paths start at the root. */
export interface Need {
  readonly choice: Choice;
  /** The files that it is to judge. Undefined for its whole project. */
  readonly files?: readonly string[];
  /** The changed files that call for it. Empty for a project that only uses them. */
  readonly edited: readonly string[];
}

/** A tool that a project chose. */
export interface Choice<T extends Tool = Checker> {
  readonly tool: T;
  readonly stack: Stack;
  /** The nearest project. The search for the program starts here. */
  readonly project: Folder;
  /** Where the tool runs. */
  readonly folder: Folder;
  /** The file in that folder that configures the tool, if one does. */
  readonly config?: string;
  readonly reason: string;
  readonly use?: Use;
  /** The project's CI runs this tool, but never here. */
  readonly isUnenforced?: boolean;
  /** Options without which the project never builds its tests. */
  readonly testFlags?: readonly string[];
}

export interface Checker extends Tool {
  readonly role: "typecheck" | "lint";
  /** Whether it judges each file alone, so that only changed files need it. */
  readonly perFile?: boolean;
  /** The arguments with which it takes a file's text on stdin. Others get a stand-in for the tree. */
  stdinAs?(name: string): string[];
  /** Judging a file's earlier text would mean a second build, and so is not done. */
  readonly buildsToLint?: boolean;
  /** Whether this config has it load the types of its whole project to judge one file. */
  loadsTypes?(folder: Folder, config: string): boolean;
  /** How long a run on one file may take before it counts as slow, if not the usual time. */
  readonly slowMs?: number;
  /** Tools that name the same build cache share it, and take turns. */
  readonly buildCache?: string;
  /** What has to run in place of `choice`, such as a workspace's root or referenced projects. */
  expand?(choice: Choice, repository: Repository): Choice[] | Promise<Choice[]>;
  /** Picks the runs, in place of the usual rule, from the needs of all tools that share it. */
  select?(
    needs: readonly Need[],
    repository: Repository,
    machine: Machine,
  ): Need[] | Promise<Need[]>;
  /** Where it runs when started in `folder`, if not at the nearest config. */
  homeOf?(folder: Folder): Folder | undefined;
  /** Whether a change to a file that is none of its sources can break its project. */
  dependsOn?(file: string, root: Folder): boolean;
  /** Projects that use one of `files`, given from the root, though no manifest says so. */
  usersOf?(files: readonly string[], repository: Repository): Promise<Folder[]>;
  /** For a tool that leaves out some of its project, the absolute paths that it does check. */
  filesRead?(choice: Choice, repository: Repository): Promise<ReadonlySet<string> | undefined>;
  check(job: Job): Promise<Diagnostic[]>;
  /** Each `file` is absolute, or starts where the tool ran. Undefined when the output is no report. */
  read(output: Exited): Diagnostic[] | undefined;
  /** For a finding that a package is not installed, the names that it may have, likeliest first. */
  missingPackage?(finding: Diagnostic): readonly string[];
}

export interface RunSettings {
  readonly env?: Environment;
  /** A stand-in for the tree's root, to run there instead. */
  readonly root?: string;
}

/** One check of one tree. */
export interface Job {
  readonly choice: Choice;
  /** Where the tool is installed. */
  readonly program?: string;
  readonly machine: Machine;
  readonly tree: Tree;
  /** That tree as a whole. */
  readonly repository: Repository;
  /** The choice's folder in that tree. */
  readonly folder: Folder;
  /** Paths from there, each starting with a dot, or what `stdinAs` gave. The whole project is `.`. */
  readonly targets: readonly string[];
  /** The options of `ToolUsage.passed` with which the project runs the tool. */
  readonly flags: readonly string[];
  /** The paths from `folder` that the project gives it, each starting with a dot. Often none. */
  readonly paths: readonly string[];
  /** A lasting folder for this tool, project and tree. */
  readonly cache: string;
  /** Runs the tool and reads its report, with absolute paths. Throws when there is no report. */
  run(args: readonly string[], launch?: RunSettings): Promise<Diagnostic[]>;
}

export interface FormatCommand {
  readonly args: readonly string[];
  /** In place of the choice's folder. */
  readonly cwd?: string;
}

export interface Formatter extends Tool {
  /** Takes the text on stdin and prints the result, where others are given a copy to rewrite. */
  readonly pipes?: boolean;
  /** With these arguments and some files, it names those out of style, and then exits with 1. */
  readonly listing?: readonly string[];
  /** For a tool that also lints, whether the project set it up to format. Of others, a config says so. */
  isSetUp?(choice: Choice<Formatter>): boolean;
  /** `path` is absolute. */
  command(path: string, choice: Choice<Formatter>): FormatCommand;
  /** Matches the failure over a file that does not parse. */
  readonly syntaxError: RegExp;
}
