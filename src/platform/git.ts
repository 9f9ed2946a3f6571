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

/** The fields of what git printed with `-z`. */
export const splitNul = (output: string = ""): string[] => output.split("\0").filter(Boolean);

/** Those of `paths`, given from `root`, that git ignores. None when it cannot tell. */
export async function ignoredPaths(root: string, paths: readonly string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  // The dot keeps a name from being read as a pathspec's magic.
  const stdin = paths.map((path) => `./${path}\0`).join("");
  const result = await git(root, ["check-ignore", "-z", "--stdin"], { stdin });
  const listed = result.kind === "exited" ? splitNul(result.stdout) : [];
  return listed.map((path) => path.slice("./".length));
}
