// What a language's folder declares, so that its tests can be run unasked.
import { exists, realPath } from "../platform/files.ts";
import { asObject, asString, parseJson } from "../platform/json.ts";
import type { Machine } from "../platform/machine.ts";
import { basename, dirname, isWithin, resolve } from "../platform/paths.ts";
import { type Exited, findProgram } from "../platform/process.ts";
import { linesOf } from "./diagnostics.ts";
import type { Folder } from "./folder.ts";
import { launch, unreadable } from "./launch.ts";
import type { Repository } from "./repository.ts";

const ASKING_MS = 15_000;
/** The rest of an installation, such as `etc` and `var`, may hold secrets and sockets. */
const INSTALLED = "bin lib lib64 libexec include share/zoneinfo pyvenv.cfg Python".split(" ");

/** Skipped tests are left out. */
export interface TestResult {
  /** Absolute, or from the suite's folder. Empty when the whole suite did not load. */
  readonly file: string;
  /** Empty when the file did not load. */
  readonly name: string;
  /** Undefined for a pass. */
  readonly failure?: string;
}

export interface Toolchain {
  /** The real program, never a version manager's shim: those need the user's home. */
  readonly command: readonly string[];
  /** What it reads beyond the system and the project. */
  readonly reads: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** Files and folders of the user's, by the name at which the runner's own home links to them. */
  readonly links?: Readonly<Record<string, string>>;
}

/** One run on one copy. Its paths are as the tests see them. */
export interface Trial {
  /** In the working tree, for its settings. */
  readonly folder: Folder;
  readonly machine: Machine;
  readonly root: string;
  readonly cwd: string;
  /** The test files to run, from `cwd`. */
  readonly files: readonly string[];
  /** What `flagsFor` gave. */
  readonly flags: readonly string[];
  /** Whether the runner may look for test files by itself instead. */
  readonly isWhole: boolean;
  /** On a first run, the changed files, unless one is gone. Tests that they miss may be left out. */
  readonly changed?: readonly string[];
  /** Empty at the start. */
  readonly home: string;
  /** Lasts from run to run. */
  readonly cache: string;
  /** Where the runner is to write its report. */
  readonly reportFile: string;
  /** Runs the toolchain's command. Throws a ToolFailure. */
  start(
    args: readonly string[],
    env?: Readonly<Record<string, string>>,
  ): Promise<Exited & { report: string }>;
}

export interface TestRunner {
  readonly name: string;
  /** Of the sources that its tests can load. */
  readonly extensions: readonly string[];
  /** Whether a suite starts in this folder. */
  startsIn(folder: Folder): boolean;
  /** Those of the folder's `files` that hold tests. */
  testsAmong(files: readonly string[], folder: Folder): string[];
  /** Throws a ToolFailure. Undefined when the runner is neither installed nor asked for. */
  toolchain(folder: Folder, machine: Machine): Promise<Toolchain | undefined>;
  /** The options that the project's workflows and tasks give the runner. */
  flagsFor?(folder: Folder, repository: Repository): string[];
  run(trial: Trial): Promise<TestResult[]>;
  /** The command that runs one test, in the suite's folder. */
  rerun(test: TestResult, folder: Folder, flags: readonly string[]): string[];
  /** Where tests stand among the code: that part of a source file. */
  inlineTests?(text: string): string;
  /** Whether the project builds before it tests, which a run here does not. */
  needsBuild?(folder: Folder): boolean;
  /** Its cache goes by paths and times, and so would serve one copy the other's build. */
  readonly cachesEachCopy?: boolean;
  /** It takes no list of files. */
  readonly runsWhole?: boolean;
}

export const matching = (pattern: RegExp) => (files: readonly string[]): string[] =>
  files.filter((file) => pattern.test(file));

/** The test files as arguments, or none where the runner is to look for them. */
export const listed = ({ isWhole, files }: Trial): string[] =>
  isWhole ? [] : files.map((file) => `./${file}`);

/** The files that did not load, from a pattern whose groups are the file and its failure. */
export const unloadedIn = (output: string, pattern: RegExp): TestResult[] =>
  [...output.matchAll(pattern)].map(([, file, failure]) => ({ file, name: "", failure }));

/** The last part of a test's name, which has " > " between its groups. */
export const titleOf = ({ name }: TestResult): string => name.split(" > ").at(-1)!;

/** The lines that a toolchain prints about itself. No code of the project runs for it. */
export async function ask(
  program: string | undefined,
  args: readonly string[],
  { path: cwd }: Folder,
  env?: Readonly<Record<string, string>>,
): Promise<string[]> {
  const result = await launch(program, args, { cwd, env, timeoutMs: ASKING_MS });
  if (result.code !== 0) throw unreadable(result, cwd);
  return result.stdout.split(/\r?\n/);
}

/** `path`, and each that it leads to. It must exist, which rules out a circle. */
function* linksFrom(path: string): Generator<string> {
  yield path;
  if (Deno.lstatSync(path).isSymlink) {
    yield* linksFrom(resolve(realPath(dirname(path)), Deno.readLinkSync(path)));
  }
}

/** What a program needs to start. */
export function installationOf(program: string | undefined, { home }: Machine): string[] {
  if (!program || !exists(program)) return [];
  const real = realPath(program);
  const prefix = dirname(dirname(real));
  if (basename(dirname(real)) !== "bin" || isWithin(prefix, realPath(home))) return [real];
  // Homebrew's programs take their libraries from its other packages.
  const [brew, keg] = real.split("/Cellar/");
  // A virtual environment's link may name the installation by way of another link.
  const aliases = [...linksFrom(program)].map((path) => dirname(dirname(path)))
    .filter((path) => realPath(path) === prefix);
  const parts = keg
    ? ["Cellar", "opt", "lib"].map((name) => `${brew}/${name}`)
    : [prefix, ...aliases].flatMap((path) => INSTALLED.map((name) => `${path}/${name}`));
  return parts.filter(exists);
}

/** The same for a program on PATH that tests or builds call. */
export const helper = (name: string, machine: Machine): string[] =>
  installationOf(findProgram(name, machine), machine);

/** The results, or else the failure of a runner that ended before any test. */
export function orCrash(results: TestResult[], { code, stdout, stderr }: Exited): TestResult[] {
  return results.length > 0 || code === 0
    ? results
    : [{ file: "", name: "", failure: `${stderr}\n${stdout}` }];
}

/** Lines that each hold one result as JSON. */
export const readResultLines = (report: string): TestResult[] =>
  linesOf(report).map(parseJson).map(asObject).filter(({ file }) => file).map((row) => ({
    file: asString(row.file) ?? "",
    name: asString(row.name) ?? "",
    failure: asString(row.failure),
  }));
