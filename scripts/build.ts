// Bundles, compiles to dist/clawback, and proves that the result runs.
// `--release` forbids the fall back to the offline runtime.
import { exists, listDirectory, remove } from "../src/platform/files.ts";
import { join } from "../src/platform/paths.ts";
import { run } from "../src/platform/process.ts";
import { VERSION } from "../src/platform/self.ts";
import { describeError } from "../src/platform/text.ts";
import { BINARY, BUNDLE, ROOT } from "./locations.ts";

const OFFLINE_DENO = join(ROOT, ".tools/offline-deno/bin/deno");

async function mustRun(
  program: string,
  args: string[],
  options: { env?: Record<string, string>; stdin?: string; cwd?: string } = {},
): Promise<string> {
  const env = { NO_COLOR: "1", ...options.env };
  const result = await run(program, args, { cwd: ROOT, timeoutMs: 600_000, ...options, env });
  if (result.kind !== "exited") throw new Error(`${program} ${result.problem}`);
  if (result.code !== 0) throw new Error(`${program} ${args[0]} failed:\n${result.stderr}`);
  return result.stdout.trim();
}

/** Split, so that a hook parses only the code that its event needs. */
async function bundle(): Promise<void> {
  const folder = join(BUNDLE, "..");
  remove(folder);
  const flags = ["--minify", "--code-splitting", "--outdir", folder];
  await mustRun(Deno.execPath(), ["bundle", "--quiet", ...flags, "main.ts"]);
  if (listDirectory(folder).length === 0) throw new Error("the bundler wrote nothing");
}

async function compile(source: string, output: string, release: boolean): Promise<void> {
  const flags = ["--no-check", "--no-config", "--no-lock", "--allow-all", "--output", output];
  try {
    await mustRun(Deno.execPath(), ["compile", ...flags, source]);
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

/** A compile can report success and yield a bare REPL, so the output has to show what it is. */
async function prove(binary: string): Promise<string> {
  const version = await mustRun(binary, ["version"], { stdin: "" });
  if (!version.startsWith(`clawback ${VERSION} `)) throw new Error(`unexpected output: ${version}`);
  const home = Deno.makeTempDirSync();
  try {
    const stdin = JSON.stringify({
      hook_event_name: "PreToolUse",
      session_id: "build",
      cwd: home,
      tool_name: "Write",
      tool_input: { file_path: ".env", content: "" },
    });
    const options = { stdin, clearEnv: true, env: { HOME: home, USERPROFILE: home } };
    const reply = await mustRun(binary, ["hook", "claude"], options);
    if (!reply.includes(`"deny"`)) throw new Error(`it did not deny an edit of .env: ${reply}`);
  } finally {
    remove(home);
  }
  return version;
}

if (import.meta.main) {
  try {
    remove(BINARY);
    await bundle();
    await compile(BUNDLE, BINARY, Deno.args.includes("--release"));
    console.log(`Built dist/${BINARY.split("/").pop()}: ${await prove(BINARY)}`);
  } catch (error) {
    remove(BINARY);
    console.error(`The build failed: ${describeError(error)}`);
    Deno.exit(1);
  }
}
