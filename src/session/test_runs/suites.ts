// Which tests a run selects, and whether one run takes in all that another did.
import { basename, dirname, isWithin } from "../../platform/paths.ts";
import { isKnown, nameSet } from "../../shell/mod.ts";
import { type Ecosystem, ECOSYSTEMS, type RunnerHabits } from "../../stacks/conventions.ts";
import type { LineTracer } from "../lines.ts";
import type { Candidate } from "./candidates.ts";
import { wordsOf } from "./names.ts";

export interface TestSet {
  /** The runner, or the program around a task or a script that was not read. */
  readonly program: string;
  readonly ecosystem?: Ecosystem;
  readonly folder: string;
  /** Absolute: the files and folders that it was given, or else its own folder. */
  readonly paths: readonly string[];
  /** Packages and kinds of test, as in `--filter api` and `test:e2e`. */
  readonly parts: readonly string[];
  /** What picks tests by name. */
  readonly filters: readonly string[];
  /** The arguments that leave tests out. */
  readonly exclusions: readonly string[];
  /** Whether it was told to take what it gets for what it expects. */
  readonly updatesSnapshots: boolean;
}

const FILTER = /^(?:-[kmtg]|-?-run|-Dtest|--(?:filter|f?grep|tests|example|test-?name-?pattern))$/i;
const RERUN = /^--(?:lf|last-failed|onlyFailures|only-failures|onlyChanged|changed|failed)$/;
const EXCLUSION =
  /^(?:-?-skip|--(?:deselect|ignore(?:-glob)?|exclude[\w-]*|grep-invert|test-?(?:Path)?-?(?:IgnorePatterns|skip-pattern)))$/;
const UPDATE = /^(?:-u|-?-update(?:-?snapshots?)?|--(?:snapshot-update|test-update-snapshots))$/i;
const PACKAGE = /^(?:--(?:package|project|workspace)|-pl)$/;
const PACKAGE_OF_TASK = /^(?:-F|-w|--(?:filter|workspace|scope))$/;
/** Their values may look like paths, and select nothing. */
const VALUED = /^-[cro]$|config|cov|report|out|log|xml|dir|file|path|import|require|preload|env/;
const VERB = /^(?:test|t|run|nextest|watch|\d+)$/;
const KIND = /^(?:unit|integration|e2e|acceptance|smoke|browser)$/;
const runnersThat = (habit: keyof RunnerHabits) =>
  nameSet(ECOSYSTEMS.flatMap(({ habits }) => habits?.[habit] ?? []).join(" "));
const FILTERS_BY_OPERAND = runnersThat("filterByOperand");
const NAMES_PACKAGE_BY_P = runnersThat("namePackageByP");
const BROWSER_RUNNER = runnersThat("driveBrowser");
const HOLDS_ALL_TESTS = /^(?:tests?|specs?|__tests__|src)$/;

/** Undefined where the record does not show what would run, which may then be anything. */
export function suiteOf(candidate: Candidate, lines: LineTracer): TestSet | undefined {
  const { call, ecosystem, task, run } = candidate;
  if (!call || ![call.cwd, ...call.args].every(isKnown)) return undefined;
  const { program, args, cwd: folder } = call;
  const [paths, filters, exclusions]: string[][] = [[], [], []];
  const parts = wordsOf(task ?? "").filter((word) => KIND.test(word));
  if (!ecosystem) parts.push(...valuesOf(run.argv, PACKAGE_OF_TASK));
  for (let i = 0; i < args.length; i++) {
    const [option, attached] = args[i].split(/=(.*)/s);
    const value = () => attached ?? args[++i] ?? "";
    if (EXCLUSION.test(option)) exclusions.push(`${option} ${value()}`);
    else if (RERUN.test(option)) filters.push(option);
    else if (PACKAGE.test(option) || (option === "-p" && NAMES_PACKAGE_BY_P.has(program))) {
      parts.push(value());
    } else if (FILTER.test(option)) {
      const filter = value();
      if (/(?:^| )not /.test(filter)) exclusions.push(`${option} "${filter}"`);
      else if (!/^(?:\.\*?)?$/.test(filter)) filters.push(filter);
    } else if (option.startsWith("-")) {
      if (VALUED.test(option) && !/^-|[._]test|test_|\.\.\.$/.test(args[i + 1] ?? "")) value();
    } else if (/\/|\.(?:py|rb|php|go|exs)(?::|$)/.test(option)) {
      // A package's import path, as in `example.com/shop/...`, does not say where it lies.
      if (/^[\w-]+\.[a-z]+\//.test(option)) return undefined;
      const [path, name] = option.split(/::|:(?=\d+$)/);
      if (name) filters.push(name);
      const place = lines.locate(path.replace(/(?:\.\.\.|[^/]*\*.*)$/, "") || ".", folder);
      paths.push(HOLDS_ALL_TESTS.test(basename(place)) ? dirname(place) : place);
    } else if (FILTERS_BY_OPERAND.has(program) && !VERB.test(option)) {
      if (!args[i - 1]?.startsWith("-") || option.includes(".test")) filters.push(option);
    }
  }
  if (paths.length === 0) paths.push(folder);
  const updatesSnapshots = args.some((arg) => UPDATE.test(arg));
  return { program, ecosystem, folder, paths, parts, filters, exclusions, updatesSnapshots };
}

const valuesOf = (argv: readonly string[], option: RegExp): string[] =>
  argv.flatMap((arg, i) => {
    const [name, attached = argv[i + 1]] = arg.split("=");
    return option.test(name) && attached ? [attached] : [];
  });

/** Whether the two may have a test in common. */
export function overlaps(a: TestSet, b: TestSet): boolean {
  if (a.ecosystem && b.ecosystem) {
    const differ = BROWSER_RUNNER.has(a.program) !== BROWSER_RUNNER.has(b.program);
    if (differ || a.ecosystem !== b.ecosystem) return false;
  }
  if (a.parts.length > 0 && b.parts.length > 0 && !a.parts.some((x) => b.parts.includes(x))) {
    return false;
  }
  return a.paths.some((x) => b.paths.some((y) => isWithin(x, y) || isWithin(y, x)));
}

/** Whether `later` may have run all that `earlier` selected under `path`. Doubt counts as yes. */
export function takesIn(later: TestSet, earlier: TestSet, path: string): boolean {
  if (!overlaps(later, { ...earlier, paths: [path] })) return false;
  if (later.exclusions.some((each) => !earlier.exclusions.includes(each))) return false;
  // Names cannot be compared with names, nor with the files that hold them.
  if (earlier.filters.length > 0) return true;
  if (later.filters.length > 0) return later.filters.some((filter) => path.includes(filter));
  const isPart = later.parts.length > 0 && earlier.parts.length === 0 &&
    later.program === earlier.program && path === earlier.folder && path === later.folder;
  return !isPart && later.paths.some((each) => isWithin(each, path));
}

export const languageWordsOf = ({ ecosystem }: TestSet): string[] =>
  ecosystem?.names?.split(" ") ?? [];
