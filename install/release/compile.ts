import { exists } from "../../src/platform/files.ts";
import { join } from "../../src/platform/paths.ts";
import { run, type RunOptions } from "../../src/platform/process.ts";
import { describeError } from "../../src/platform/text.ts";
import { ROOT } from "./locations.ts";

const OFFLINE_DENO = join(ROOT, ".tools/offline-deno/bin/deno");

export async function mustRun(
  program: string,
  args: string[],
  options: Partial<RunOptions> = {},
): Promise<string> {
  const env = { NO_COLOR: "1", ...options.env };
  const result = await run(program, args, { cwd: ROOT, timeoutMs: 600_000, ...options, env });
  if (result.kind !== "exited") throw new Error(`${program} ${result.problem}`);
  if (result.code !== 0) throw new Error(`${program} ${args[0]} failed:\n${result.stderr}`);
  return result.stdout.trim();
}

/** With the current Deno where it can get its runtime, and else, unless for a release, offline. */
export async function compile(source: string, output: string, release: boolean): Promise<void> {
  const flags = ["--no-check", "--no-config", "--no-lock", "--allow-all", "--output", output];
  // V8 would compile each pattern twice, first to bytecode. That is half the time of reading a claim.
  flags.push("--v8-flags=--no-regexp-tier-up");
  try {
    // The code cache would lie in the temp folder, where another user could replace it.
    await mustRun(Deno.execPath(), ["compile", "--no-code-cache", ...flags, source]);
  } catch (error) {
    if (release) throw error;
    const causes = describeError(error).split("Stack backtrace")[0].trim().split("\n");
    console.error(`Deno ${Deno.version.deno} could not compile: ${causes.at(-1)?.trim()}`);
    console.error("Falling back to the offline runtime, which is never used for a release.");
    const deno = exists(OFFLINE_DENO) ? OFFLINE_DENO : await mustRun("sh", ["dev", "offline-deno"]);
    const env = { DENORT_BIN: deno, DENO_DIR: join(ROOT, ".tools/cache/offline-deno") };
    await mustRun(deno, ["compile", "--unstable-fs", ...flags, source], { env });
  }
}
