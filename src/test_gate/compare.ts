// Which failing tests the turn broke. A test must fail, pass, fail, pass and fail, on the work and
// the baseline by turns: one that fails at random does that at most 3.5% of the time.
import type { Machine } from "../platform/machine.ts";
import { basename, extname } from "../platform/paths.ts";
import { OutOfTime } from "../platform/time_limit.ts";
import type { TestResult } from "../stacks/mod.ts";
import type { Selection, Side } from "./trial.ts";

const CONFIRMING: readonly Side[] = ["now", "before", "now"];
const NO_SERVICE =
  /\b(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ENETUNREACH|EROFS|ConnectError|ConnectionError)\b|connection ?refused|network is unreachable|name resolution|no such host|read-only file system|operation not permitted|fetch failed|unable to connect|could not connect|error sending request|--cached-only|--offline|GOPROXY=off|docker daemon|spawn\w* \S+ ENOENT|command not found|executable file not found|executable doesn't exist|fatal: (not a git repo|ambiguous argument|bad revision|no names found|your current branch)/i;
/** Vitest's report has the first of these for a timeout. */
const NO_VERDICT =
  /STACK_TRACE_ERROR|timed out|exceeded timeout|Timeout ?(Error|>)|deadline exceeded|snapshot.{0,40}(not written|missing|not exist)|snapshot creation|\.only\b/i;

const MISSING_MODULE =
  /(?:cannot find module|no module named|resolve import|load url) ["']?([^\s"']+)/i;

export interface FailedTest extends TestResult {
  /**
   * - `broken`: it passed before the turn, and fails now.
   * - `edited`: it fails, and the turn wrote or changed it.
   * - `unsure`: it seems broken, but that is not proven.
   * - `unchecked`: it needs something that the sandbox keeps from it.
   */
  readonly kind: "broken" | "edited" | "unsure" | "unchecked";
}

export interface Comparer {
  run(side: Side, selection: Selection): Promise<TestResult[]>;
  isEdited(test: TestResult): boolean;
  /** Whether a failure names a file or a variable that the tests were not given. */
  namesWithheld(failure: string): boolean;
}

export function namesWithheld(
  failure: string,
  withheld: ReadonlySet<string>,
  machine: Machine,
): boolean {
  const missing = MISSING_MODULE.exec(failure)?.[1].split(/[./]/).at(-1);
  return [...withheld].some((name) => basename(name, extname(name)) === missing) ||
    withheldIn(failure, withheld, machine).length > 0;
}

/** The files and variables that `text` names, and that the tests were not given. */
export function withheldIn(
  text: string,
  withheld: ReadonlySet<string>,
  machine: Machine,
): string[] {
  const files = text.split(/[^\w.-]+/).map((word) => word.replace(/\.$/, ""))
    .filter((word) => word.includes(".") && withheld.has(word));
  const variables = text.match(/\b[A-Z\d]+_[A-Z\d_]+\b|(?<=env(iron)?(\.get)?\W{1,3})[A-Z]+\b/g) ??
    [];
  return [...files, ...variables.filter((it) => withheld.has(it) || machine.env(it) !== undefined)];
}

const fails = ({ failure }: TestResult): boolean => failure !== undefined;
const isSame = (a: TestResult) => (b: TestResult) => a.file === b.file && a.name === b.name;

/** A file or suite that no longer loads has passed if it loaded, and a test in it passed. */
function hasPassed(test: TestResult, results: readonly TestResult[]): boolean {
  const own = results.filter(isSame(test));
  if (own.some(fails)) return false;
  return own.length > 0 ||
    (test.name === "" && results.some((it) => !fails(it) && (!test.file || it.file === test.file)));
}

const filesOf = (tests: readonly TestResult[]): Selection =>
  tests.every(({ file }) => file) ? { files: [...new Set(tests.map(({ file }) => file))] } : {};

export async function compareTests(
  { run, isEdited, namesWithheld }: Comparer,
  selection: Selection,
): Promise<{ passed: number; findings: FailedTest[] }> {
  const results = await run("now", selection);
  const failing = new Map(results.filter(fails).map((it) => [`${it.file} ${it.name}`, it]));
  const findings: FailedTest[] = [];
  let open = [...failing.values()];
  /** Makes findings of the open tests that fit. */
  const take = (kind: FailedTest["kind"], fits: (test: TestResult) => boolean = () => true) => {
    const taken = new Set(open.filter(fits));
    for (const test of taken) findings.push({ ...test, kind });
    open = open.filter((test) => !taken.has(test));
  };

  take("unchecked", ({ failure = "" }) => NO_SERVICE.test(failure) || namesWithheld(failure));
  const before = open.length > 0 ? await run("before", filesOf(open)) : [];
  const wasUnloaded = ({ file }: TestResult) =>
    before.some((it) => fails(it) && it.name === "" && (!it.file || it.file === file));
  // Of a file that loads on neither side, silence would read as a pass.
  take("unchecked", (test) => !test.name && wasUnloaded(test));
  open = open.filter((test) =>
    !before.filter(fails).some(isSame(test)) && (!wasUnloaded(test) || isEdited(test))
  );
  take("edited", (test) => isEdited(test) || !hasPassed(test, before));
  take("unsure", ({ failure = "" }) => NO_VERDICT.test(failure));
  try {
    for (const side of CONFIRMING) {
      const again = open.length > 0 ? await run(side, filesOf(open)) : [];
      open = open.filter((test) =>
        side === "now" ? again.filter(fails).some(isSame(test)) : hasPassed(test, again)
      );
    }
    take("broken");
  } catch (error) {
    if (!(error instanceof OutOfTime)) throw error;
    take("unsure");
  }
  return { passed: results.filter((test) => !fails(test)).length, findings };
}
