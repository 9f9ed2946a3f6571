import { run, type RunOptions, type RunResult } from "./process.ts";

const SETTINGS = [
  "-c",
  "core.fsmonitor=false",
  "-c",
  "core.quotePath=false",
  "-c",
  "color.ui=false",
];
// No lock on the index, no prompt, no fetch of missing objects, and messages that can be matched.
const ENVIRONMENT = {
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  GIT_NO_LAZY_FETCH: "1",
  LC_ALL: "C",
};

export function git(
  cwd: string,
  args: readonly string[],
  options: Partial<RunOptions> = {},
): Promise<RunResult> {
  const env = { ...ENVIRONMENT, ...options.env };
  return run("git", [...SETTINGS, ...args], { timeoutMs: 10_000, ...options, cwd, env });
}

/** What git printed, less the last line end. Undefined when it failed or could not run. */
export async function gitOutput(
  cwd: string,
  args: readonly string[],
  options?: Partial<RunOptions>,
): Promise<string | undefined> {
  const result = await git(cwd, args, options);
  if (result.kind !== "exited" || result.code !== 0) return undefined;
  return result.stdout.replace(/\r?\n$/, "");
}
