// How the tests of one command line went: by their summary first, and by the exit status after.
import type { CommandResult } from "../../hosts/record.ts";
import type { Run } from "../../shell/mod.ts";
import { type Candidate, type CandidateFinder, isCertain } from "./candidates.ts";
import { type Ecosystem, ECOSYSTEMS, type SignKind } from "../../stacks/conventions.ts";
import { NEVER_FAIL, PRINTERS } from "./names.ts";
import { isRunner } from "./programs.ts";
import { canFail, echoedLines, echoedStatus, isEndShown, isShownWhole } from "./reach.ts";
import { isSummary, linesOf, readSigns, type Sign, summariesIn } from "./signs.ts";
import { type Tally, tallyOf } from "./tally.ts";
import { commandsInBanner } from "../../tasks/sources.ts";

interface Summarized {
  readonly tally?: Tally;
  /** Of the runner that printed the last summary. */
  readonly ecosystem?: Ecosystem;
}

export interface Failure extends Summarized {
  readonly verdict: "failed";
  /** What shows it, as a phrase: `its output says "1 failed"`. */
  readonly evidence: string;
  /** The runner was missing, the code did not compile, or no test was found. */
  readonly ranNoTest: boolean;
  /** Of those, all but code that does not compile: the fault is the command's. */
  readonly neverStarted?: boolean;
  readonly timedOut?: boolean;
}

/** A `hint` that tests ran is too weak to excuse an earlier failure. */
export type TestOutcome =
  | Failure
  | { readonly verdict: "passed" | "unknown" | "hint" } & Summarized;

export interface TracedLine {
  readonly text: string;
  readonly runs: readonly Run[];
  readonly candidates: readonly Candidate[];
}

/** The runs of a line that are known to be tests, and all that they left behind. */
interface Attempt extends TracedLine, CommandResult {
  readonly lines: readonly string[];
  readonly signs: readonly Sign[];
  /** The last of the candidates. */
  readonly last: Candidate;
}

const PASSED: TestOutcome = { verdict: "passed" };
const UNKNOWN: TestOutcome = { verdict: "unknown" };
const HINT: TestOutcome = { verdict: "hint" };

const LOG_FILE = /\.(?:txt|out|md|tap)$|^\/tmp\/|log|result|output|\0/i;
/** Beside a count of failures, this means that all failed, not that none ran. */
const NO_PASSES = /^(?:\S pass +0|0 pass)/;
const INTERRUPTED = 130;
const BROKEN_PIPE = 141;
const TIMED_OUT = 124;
const NOT_STARTED = [126, 127];
const NOT_FOUND =
  /(?:command )?not found|No such file or directory|Permission denied|is not recognized as/;

/** How a tool turns down its options or its config, before it has looked at any code. */
export const MISUSED = new RegExp(
  "(?:unrecognized|unknown) (?:cli )?(?:parameter|argument|option|flag)|provided but not defined" +
    "|^missing dependency|(?:can't load|couldn't find) .{0,30}config|is not the \\w+ command",
  "i",
);

const failure = (evidence: string, ranNoTest: boolean = false): Failure => (
  { verdict: "failed", evidence, ranNoTest, timedOut: evidence === "it timed out" }
);
export const says = (line: string): string =>
  `its output says "${line.replace(/^[=\s]+|[=\s]{1,80}$/g, "").replace(/\s+/g, " ")}"`;

/** Undefined when the line ran no tests. */
export function outcomeOf(
  line: TracedLine,
  result: CommandResult,
  finder: CandidateFinder,
): TestOutcome | undefined {
  const candidates = line.candidates.flatMap((candidate) => {
    const { certainty, task } = candidate;
    const commands = certainty === "possible" && task &&
      commandsInBanner(linesOf(result.output), task);
    return commands ? finder.candidatesWithin(candidate, commands) : [candidate];
  });
  const tests = candidates.filter(isCertain);
  if (tests.length === 0) return outcomeByOutput({ ...line, candidates }, result);

  const lines = linesOf(result.output);
  const echoed = echoedLines(line.runs);
  const signs = readSigns(lines.filter((each) => !echoed.has(each)), ecosystemsOf(candidates));
  const attempt = { ...line, ...result, candidates: tests, last: tests.at(-1)!, lines, signs };
  if (wasNeverReached(attempt)) return undefined;
  const outcome = outcomeBySummary(attempt) ?? outcomeWithoutSummary(attempt);
  const neverStarted = outcome.verdict === "failed" && outcome.ranNoTest &&
    !signs.some(({ kind }) => /^(?:broken|crashed|failed)$/.test(kind));
  return { ...outcome, ...summarize(signs, lines), ...neverStarted && { neverStarted } };
}

function summarize(signs: readonly Sign[], lines: readonly string[]): Summarized {
  const summaries = signs.filter(isSummary);
  const tally = tallyOf(summaries.map(({ line }) => line), lines);
  return { tally, ecosystem: summaries.at(-1)?.ecosystem };
}

const FAILED_SCRIPT = /\bscript ["`]([^"`]+)["`] (?:failed|exited)/;

export const failedScriptsIn = (lines: readonly string[]): string[] =>
  lines.flatMap((line) => FAILED_SCRIPT.exec(line)?.[1] ?? []);

/** `lint && test`, where the linter failed. */
function wasNeverReached({ candidates: [first], runs, ending, lines, signs }: Attempt): boolean {
  const { run } = first;
  const showsTests = signs.some((sign) => isSummary(sign) || /^(?:pass|fail)ing$/.test(sign.kind));
  if (typeof ending !== "number" || ending === 0 || showsTests) return false;
  if (run.runsIf !== "success" || ending === TIMED_OUT || ending >= INTERRUPTED) return false;
  const position = runs.indexOf(run);
  const [before, after] = [runs.slice(0, position), runs.slice(position + 1)];
  // Had the tests started, the line's status would be that of `tail`.
  const isHidden = run.status === "pipe" && before.some(canFail) &&
    after.every((each) => each.upstream && !canFail(each));
  const failedScripts = failedScriptsIn(lines);
  const names = ({ argv }: Run) => failedScripts.some((script) => argv.includes(script));
  return isHidden || (before.some(names) && !names(run));
}

/** Undefined, which means all, unless every runner on the line is known. */
function ecosystemsOf(candidates: readonly Candidate[]): Ecosystem[] | undefined {
  const known = candidates.filter(({ certainty }) => certainty !== "unlikely")
    .map(({ ecosystem }) => ecosystem);
  const generic = ECOSYSTEMS.filter(({ servesAll }) => servesAll);
  return known.every((each) => each !== undefined)
    ? [...new Set([...known, ...generic])]
    : undefined;
}

/** Whether the line prints a file that it did not write itself. */
function printsOldOutput(runs: readonly Run[]): boolean {
  const written = new Set(
    runs.flatMap(({ effects }) => effects).filter(({ kind, append }) => kind === "write" && !append)
      .map(({ word }) => word),
  );
  return runs.some(({ program, argv, upstream, stdout }) => {
    const showsLog = /^(?:git|docker|kubectl)$/.test(program) &&
      argv.some((arg) => /^(?:logs?|show)$/.test(arg));
    const showsFile = PRINTERS.has(program) && !upstream &&
      argv.slice(1).some((arg) => LOG_FILE.test(arg) && !written.has(arg));
    return (showsLog || showsFile) && stdout !== "file";
  });
}

/** For a line with no known runner: a commit hook, a script, a task with a name that says little. */
function outcomeByOutput(
  { candidates, runs }: TracedLine,
  { output, ending }: CommandResult,
): TestOutcome | undefined {
  if (candidates.length === 0) return undefined;
  const has = (certainty: Candidate["certainty"]) =>
    candidates.some((each) => each.certainty === certainty);
  const otherwise = has("possible") ? UNKNOWN : has("faint") ? HINT : undefined;
  const echoed = echoedLines(runs);
  const summaries = summariesIn(output).filter(({ line }) => !echoed.has(line));
  if (summaries.length === 0 || printsOldOutput(runs)) return otherwise;
  // What CI printed was run on other code, perhaps long ago.
  if (candidates.every(({ run }) => /^(?:gh|glab|curl|wget)$/.test(run.program))) return otherwise;
  const failed = summaries.findLast(({ kind }) => kind === "failed");
  // Counts in no runner's words may be of anything: imported rows, health checks.
  const isOfTests = summaries.some(({ ecosystem, line }) => ecosystem || /test/i.test(line)) ||
    has("possible");
  if (!isOfTests) return failed ? otherwise : UNKNOWN;
  const summarized = summarize(summaries, linesOf(output));
  if (failed) return { ...failure(says(failed.line)), ...summarized };
  return ending === "timed-out" ? UNKNOWN : { ...PASSED, ...summarized };
}

/** The exit status of the tests themselves, where the record shows it. */
function statusOf({ candidates, last, ending, runs, text, lines, signs }: Attempt) {
  if (ending === INTERRUPTED || ending === BROKEN_PIPE) return undefined;
  if (ending === 0 && last.status !== "hidden" && !last.isConditional) return 0;
  if (typeof ending === "number" && ending !== 0 && last.status === "own") return ending;
  if (candidates.length > 1) return undefined;
  if (signs.some(({ kind }) => kind === "exitedWell")) return 0;
  return last.doesMore ? undefined : echoedStatus(last.run, runs, text, lines);
}

/** Whether the line's last summary replaces those before it, instead of adding to them. */
function lastSummaryDecides(attempt: Attempt): boolean {
  const { candidates, last, runs } = attempt;
  if (candidates.length === 1) {
    // A suite that tests a runner prints that runner's failures too.
    const exitedWell = statusOf(attempt) === 0 && !last.isOpaqueScript &&
      last.ecosystem?.summarizes !== "parts";
    return exitedWell ||
      (last.ecosystem?.summarizes === "once" && !last.isConditional && !printsOldOutput(runs));
  }
  const key = ({ run }: Candidate) => [run.cwd, ...run.argv].join(" ");
  const isRepeated = last.run !== candidates[0].run && !last.isConditional &&
    candidates.every((each) => key(each) === key(last));
  return isRepeated || last.run.runsIf === "failure" ||
    runs.some(({ argv }) => argv.includes("stash"));
}

function outcomeBySummary(attempt: Attempt): TestOutcome | undefined {
  const { signs, candidates, last, ending, runs, output } = attempt;
  const lastIndex = (kind: SignKind) => signs.findLastIndex((sign) => sign.kind === kind);
  const [failed, passed, empty] = [lastIndex("failed"), lastIndex("passed"), lastIndex("empty")];
  const status = statusOf(attempt);

  if (failed >= 0 && !(passed > failed && lastSummaryDecides(attempt))) {
    const mayBeAnothers = printsOldOutput(runs) || (!signs[failed].ecosystem && last.ecosystem);
    if (mayBeAnothers && status === 0) return PASSED;
    if (printsOldOutput(runs) && passed >= 0 && status === undefined) return UNKNOWN;
    const counted = signs.findLast(({ kind, line }) => kind === "failed" && /\d/.test(line));
    const ranNoTest = passed < 0 && lastIndex("failing") < 0 &&
      signs.some(({ kind, line }) => kind === "empty" && !NO_PASSES.test(line));
    return failure(says((counted ?? signs[failed]).line), ranNoTest);
  }
  if (passed >= 0) {
    const failing = lastIndex("failing");
    if (failing > passed && status !== 0 && !printsOldOutput(runs)) {
      return failure(says(signs[failing].line));
    }
    // One package's pass, or another runner's, does not speak for a runner that then broke off.
    const spokeForAll = !last.ecosystem || (last.ecosystem.summarizes !== "parts" &&
      signs.some((sign) =>
        isSummary(sign) && (candidates.length === 1 || sign.ecosystem === last.ecosystem)
      ));
    if (spokeForAll) return PASSED;
    if (ending === "timed-out" && last.status === "own") return failure("it timed out");
    return status && (last.isFirst || candidates.length > 1) ? failure(exited(status)) : PASSED;
  }
  if (empty < 0 || lastIndex("passing") >= 0 || lastIndex("failing") >= 0) return undefined;
  // The last few lines of a run over many packages may be of those without tests.
  const { summarizes, padding } = signs[empty].ecosystem ?? {};
  const mayBePartial = summarizes === "parts" && !isShownWhole(last.run, runs, output, padding);
  return mayBePartial ? undefined : failure(says(signs[empty].line), true);
}

const exited = (status: number): string =>
  status === TIMED_OUT ? "it timed out" : `it exited with code ${status}`;

function outcomeWithoutSummary(attempt: Attempt): TestOutcome {
  const { signs, last, ending, lines, runs } = attempt;
  const find = (kind: SignKind) => signs.find((sign) => sign.kind === kind);
  const status = statusOf(attempt);
  const failing = printsOldOutput(runs) ? undefined : find("failing");
  if (status === 0) {
    return failing && last.isOpaqueScript ? failure(says(failing.line)) : PASSED;
  }
  if (failing) return failure(says(failing.line));
  // A filter may drop a runner's summary, and keep the bare verdict above it.
  if (status === undefined && find("passing") && lines.at(-1) === "PASS") return PASSED;
  if (ending === "unknown" && lines.length === 0) return UNKNOWN;

  const missing = lines.find((line) => NOT_FOUND.test(line) && namesRunner(line, last));
  const crashed = isEndShown(last.run, runs) ? find("crashed") : undefined;
  // What fails after the tests, such as a type check, may have left these lines.
  const isTheirs = !last.doesMore || !last.runner;
  const broken = missing ??
    (find("passing") || !isTheirs || !isAlone(last, runs)
      ? undefined
      : (find("broken") ?? crashed)?.line);
  if (broken) return failure(says(broken), true);
  if (status !== undefined) {
    const isMisused = lines.slice(0, 5).some((line) => MISUSED.test(line));
    return failure(exited(status), !last.isFirst || NOT_STARTED.includes(status) || isMisused);
  }
  if (ending === "timed-out" && last.run.status !== "background") {
    return failure("it timed out");
  }
  const stated = last.doesMore || !isAlone(last, runs) ? undefined : find("exitedBadly");
  return stated ? failure(says(stated.line)) : UNKNOWN;
}

function namesRunner(line: string, { run, runner, task }: Candidate): boolean {
  const names = [run.argv[0], runner, ...run.wrappers.map(([wrapper]) => wrapper)];
  const words = line.split(/[\s:'"‘’`]+/);
  return /^(?:\S*(?:sh|env|timeout)\b|\(eval\)|'|\S+ ?: (?:The term|command not))/.test(line) &&
    words.some((word) => names.includes(word) || (task !== undefined && isRunner(word)));
}

/** Whether nothing after the tests could have printed an error of its own. */
function isAlone({ run }: Candidate, runs: readonly Run[]): boolean {
  return runs.slice(runs.indexOf(run) + 1).every(({ program, upstream }) =>
    upstream || !program || NEVER_FAIL.has(program) || PRINTERS.has(program) || program === "git"
  );
}
