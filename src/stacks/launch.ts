// Starting a tool, and what to say when it gives no answer.
import { type Exited, run, type RunOptions } from "../platform/process.ts";
import { clip, describeError, stripAnsi } from "../platform/text.ts";
import type { CheckOutcome, FailureKind } from "./check.ts";

const MAX_COMPLAINT = 300;
/** A hangup, an interrupt, a kill and a termination, as a shell and as Python hand them on. */
const KILLED = [129, 130, 137, 143, 241, 247];
const PLAIN_OUTPUT = { NO_COLOR: "1", FORCE_COLOR: "0" };

/** Its message completes the sentence "<tool> …". */
export class ToolFailure extends Error {
  readonly kind: FailureKind;
  /** All that the tool printed, when it exited by itself. */
  readonly output: string;

  constructor(problem: string, kind: FailureKind = "other", output: string = "") {
    super(problem);
    this.kind = kind;
    this.output = output;
  }
}

/** Runs a tool to its exit. Throws a ToolFailure. */
export async function launch(
  program: string | undefined,
  args: readonly string[],
  options: RunOptions,
): Promise<Exited> {
  if (!program) throw new ToolFailure("is not installed", "not-installed");
  const result = await run(program, args, { ...options, env: { ...PLAIN_OUTPUT, ...options.env } });
  if (result.kind !== "exited") throw new ToolFailure(result.problem, result.kind);
  if (wasKilled(result)) throw new ToolFailure("was killed before it had finished", "killed");
  return result;
}

/** What it had printed by then may look like a whole report. Go and Cargo tell of a compiler's end. */
const wasKilled = ({ code, stderr }: Exited): boolean =>
  KILLED.includes(code) ||
  (code !== 0 && /signal: (killed|9, SIGKILL)|JavaScript heap out of memory/.test(stderr));

/** The failure of a tool that exited without a report, in its own first words, less the `root`. */
export function unreadable({ code, stdout, stderr }: Exited, root: string): ToolFailure {
  const short = (text: string) => text.replaceAll(`${root}/`, "");
  const said = short(stripAnsi(stderr.trim() || stdout.trim())).slice(0, 10 * MAX_COMPLAINT)
    .replace(/\s+/g, " ");
  const what = code === 0 ? "printed no report that can be read" : `failed with exit code ${code}`;
  const problem = said ? `${what}: ${clip(said, MAX_COMPLAINT)}` : what;
  return new ToolFailure(problem, "no-report", short(stderr + stdout));
}

/** For a flag that older releases refuse, with `complaint` among their words. */
export function orIfRefused<T>(
  attempt: Promise<T>,
  complaint: string,
  instead: () => Promise<T>,
): Promise<T> {
  return attempt.catch((error) => {
    if (error instanceof ToolFailure && error.output.includes(complaint)) return instead();
    throw error;
  });
}

export function asToolFailure(error: unknown): ToolFailure {
  return error instanceof ToolFailure
    ? error
    : new ToolFailure(`could not be run (${describeError(error)})`);
}

export function couldNotCheck(error: unknown): CheckOutcome {
  const { message, kind } = asToolFailure(error);
  return { kind: "could-not-check", problem: message, cause: kind };
}

/** One limit for all the runs of a check. Each call gives the milliseconds that are left. */
export function countdown(seconds: number): () => number {
  let end: number | undefined;
  return () => {
    end ??= Date.now() + seconds * 1000;
    return Math.max(1, end - Date.now());
  };
}
