// Starting a tool, and what to say when it gives no answer.
import { type Exited, run, type RunOptions } from "../platform/process.ts";
import { clip, describeError, stripAnsi } from "../platform/text.ts";
import type { CheckOutcome } from "./check.ts";

const NOT_INSTALLED = "is not installed";
const MAX_COMPLAINT = 300;
const PLAIN_OUTPUT = { NO_COLOR: "1", FORCE_COLOR: "0" };

/** Its message completes the sentence "<tool> …". */
export class ToolFailure extends Error {
  /** All that the tool printed, when it exited by itself. */
  readonly output: string;

  constructor(problem: string, output: string = "") {
    super(problem);
    this.output = output;
  }
}

/** Runs a tool to its exit. Throws a ToolFailure. */
export async function launch(
  program: string | undefined,
  args: readonly string[],
  options: RunOptions,
): Promise<Exited> {
  if (!program) throw new ToolFailure(NOT_INSTALLED);
  const result = await run(program, args, { ...options, env: { ...PLAIN_OUTPUT, ...options.env } });
  if (result.kind !== "exited") throw new ToolFailure(result.problem);
  return result;
}

/** The failure of a tool that exited without a report, in its own first words. */
export function unreadable({ code, stdout, stderr }: Exited): ToolFailure {
  const said = stripAnsi(stderr.trim() || stdout.trim()).slice(0, 10 * MAX_COMPLAINT).replace(
    /\s+/g,
    " ",
  );
  const what = code === 0 ? "printed no report that can be read" : `failed with exit code ${code}`;
  return new ToolFailure(said ? `${what}: ${clip(said, MAX_COMPLAINT)}` : what, stderr + stdout);
}

/** A problem less the tool's own words, which may name another file or process each time. */
export const kindOfProblem = (problem: string): string => problem.split(": ", 1)[0];

export function problemOf(error: unknown): string {
  return error instanceof ToolFailure
    ? error.message
    : `could not be run (${describeError(error)})`;
}

export function couldNotCheck(error: unknown): CheckOutcome {
  return { kind: "could-not-check", problem: problemOf(error) };
}

/** One limit for all the runs of a check. Each call gives the milliseconds that are left. */
export function countdown(seconds: number): () => number {
  let end: number | undefined;
  return () => {
    end ??= Date.now() + seconds * 1000;
    return Math.max(1, end - Date.now());
  };
}
