import { exists, listDirectory, remove } from "../../src/platform/files.ts";
import { basename, dirname, join } from "../../src/platform/paths.ts";
import { describeError } from "../../src/platform/text.ts";
import { ROOT } from "./locations.ts";
import { type Runner, runProgram } from "./runner.ts";

const OFFLINE_DENO = join(ROOT, ".tools/offline-deno/bin/deno");

export const mustRun: Runner = async (program, args, options) =>
  (await runProgram(program, args, {
    cwd: ROOT,
    ...options,
    env: { NO_COLOR: "1", ...options?.env },
  }))
    .trim();

const FLAGS = [
  "--no-check",
  "--no-config",
  "--no-lock",
  "--allow-all",
  // V8 would compile each pattern twice, first to bytecode. That is half the time of reading a claim.
  "--v8-flags=--no-regexp-tier-up",
];

/**
 * With the current Deno where it can get its runtime, and else, unless for a release, offline. The
 * scripts beside `source` are the rest of the program.
 */
export async function compile(source: string, output: string, release: boolean): Promise<void> {
  const flags = [...FLAGS, "--output", output];
  try {
    // The code cache would lie in the temp folder, where another user could replace it.
    await mustRun(Deno.execPath(), ["compile", "--no-code-cache", ...flags, source]);
  } catch (error) {
    if (release) throw error;
    const causes = describeError(error).split("Stack backtrace")[0].trim().split("\n");
    console.error(`Deno ${Deno.version.deno} could not compile: ${causes.at(-1)?.trim()}`);
    console.error("Falling back to the offline runtime, which is never used for a release.");
    await compileOffline(source, flags);
  }
}

/**
 * At every start this runtime takes a checksum of all of a program's modules, which costs a hook a
 * tenth of its time. The files of an npm package it reads only on use, so the program goes in as
 * one, by way of a cache of its own.
 */
async function compileOffline(source: string, flags: readonly string[]): Promise<void> {
  const deno = exists(OFFLINE_DENO) ? OFFLINE_DENO : await mustRun("sh", ["dev", "offline-deno"]);
  const cache = Deno.makeTempDirSync();
  const [name, version] = ["program", "1.0.0"];
  const folder = join(cache, "npm/localhost", name, version);
  const write = (path: string, value: object) =>
    Deno.writeTextFileSync(path, JSON.stringify(value));
  try {
    Deno.mkdirSync(folder, { recursive: true });
    for (const file of listDirectory(dirname(source)).filter(({ name }) => name.endsWith(".js"))) {
      Deno.copyFileSync(join(dirname(source), file.name), join(folder, file.name));
    }
    write(join(folder, "package.json"), { name, version, type: "module", main: basename(source) });
    const versions = { [version]: { version, dist: { tarball: "", shasum: "" } } };
    write(join(dirname(folder), "registry.json"), { name, versions, "dist-tags": {} });
    const entry = join(cache, "main.js");
    Deno.writeTextFileSync(entry, `import "npm:${name}@${version}";`);
    const env = { DENORT_BIN: deno, DENO_DIR: cache, NPM_CONFIG_REGISTRY: "http://localhost" };
    await mustRun(deno, ["compile", "--cached-only", "--unstable-fs", ...flags, entry], { env });
  } finally {
    remove(cache);
  }
}
