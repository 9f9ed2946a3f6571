import { remove } from "../../platform/files.ts";
import { asArray, asObject, asString, type JsonObject, parseJson } from "../../platform/json.ts";
import { isAbsolute, join, relative } from "../../platform/paths.ts";
import { stripAnsi } from "../../platform/text.ts";
import type { Diagnostic } from "../check.ts";
import { dependentsOf } from "../dependents.ts";
import { finding, hidingAll } from "../diagnostics.ts";
import { pathIn } from "../folder.ts";
import { orIfRefused, ToolFailure } from "../launch.ts";
import { wouldMissAnEdit } from "../stale_cache.ts";
import { makeStandIn } from "../stand_in.ts";
import type { Checker, Job } from "../tool.ts";
import { argumentsOf, CHECK_CALLS, CLIPPY_CALLS, testFeatures } from "./calls.ts";
import { OFFLINE, workspaceOf } from "./manifest.ts";

const LOCKFILE = "Cargo.lock";
const LIBRARY_FILE = /^src\/(?!main\.rs$|bin\/)/;
/** Refused before cargo 1.74. */
const KEEP_GOING = "--keep-going";
const STALE_LOCK =
  "It does not match Cargo.toml, and the project builds with --locked. Run `cargo check`.";

async function runCargo(job: Job, command: string, targets: string[]): Promise<Diagnostic[]> {
  const { folder, cache, tree } = job;
  const target = join(cache, "target");
  // Cargo takes a file that is older than its last build for unchanged, as after `mv`.
  if (wouldMissAnEdit(job, (_, now, lastRun) => now.time < lastRun)) remove(target);
  const { selection, lints, isLocked } = argumentsOf(job);
  const args = [command, "--message-format=json", ...selection, ...targets, "--target-dir", target];
  const env = { CARGO_BUILD_BUILD_DIR: target };
  const run = (args: string[], root?: string) =>
    orIfRefused(
      job.run([...args, KEEP_GOING, ...lints], { env, root }),
      KEEP_GOING,
      () => job.run([...args, ...lints], { env, root }),
    );
  if (folder.has(LOCKFILE)) {
    try {
      return await run([...args, "--locked"]);
    } catch (error) {
      if (!(error instanceof ToolFailure && error.output.includes("--locked"))) throw error;
    }
  }
  // The lockfile is missing or out of date, and cargo must write one somewhere else.
  const root = join(cache, "unlocked");
  makeStandIn(tree.root, root, pathIn(folder, LOCKFILE), folder.text(LOCKFILE) || undefined);
  const findings = await run(args, root);
  const stale = finding({ file: join(folder.path, LOCKFILE), message: STALE_LOCK });
  return isLocked && folder.has(LOCKFILE) ? [stale, ...findings] : findings;
}

/** Benchmarks are often written for the nightly compiler alone. */
const counts = ({ code, file }: Diagnostic) => code !== "E0554" || !file.includes("/benches/");

const fails = (findings: Diagnostic[]) => findings.some(({ severity }) => severity === "error");

async function checkTargets(job: Job, command: string): Promise<Diagnostic[]> {
  const run = async (...targets: string[]) =>
    (await runCargo(job, command, targets)).filter(counts);
  if (argumentsOf(job).isExact) return run();
  const findings = await run("--all-targets");
  const features = job.flags.includes("--all-features") ? [] : job.choice.testFlags ?? [];
  if (features.length === 0 || !fails(findings)) return findings;
  // Errors in tests alone may be for want of a feature that the project turns on for them.
  const withoutTests = await run();
  if (command === "clippy") return withoutTests;
  return fails(withoutTests) ? findings : run("--all-targets", ...features);
}

/** Whether the file is part of a library that another target or crate needs before it is checked. */
async function isBuiltOn(file: string, { choice, repository }: Job): Promise<boolean> {
  const crate = repository.root.folderOf(file).nearestWith("Cargo.toml");
  if (!crate?.at("src").has("lib.rs") || !LIBRARY_FILE.test(relative(crate.path, file))) {
    return false;
  }
  const target = crate.find(["tests", "examples", "benches"]) ??
    crate.at("src").find(["main.rs", "bin"]);
  return Boolean(target) ||
    (await dependentsOf(new Set([crate]), choice.stack, repository)).length > 0;
}

/** An error inside a macro of another crate is shown where the macro was called. */
function ownSpan(span: JsonObject): JsonObject {
  const file = asString(span.file_name) ?? "";
  const isForeign = isAbsolute(file) || file.startsWith("<");
  return isForeign && span.expansion ? ownSpan(asObject(asObject(span.expansion).span)) : span;
}

function readMessage(
  { spans, level: severity, message: text, code: about }: JsonObject,
): Diagnostic[] {
  const primary = asArray(spans).map(asObject).find((span) => span.is_primary);
  const { code } = asObject(about);
  if (!(severity === "error" || severity === "warning") || !(primary || code)) return [];
  const { file_name: file, line_start: line, column_start: column } = ownSpan(primary ?? {});
  const message = primary?.label ? `${text}: ${primary.label}` : text;
  // An error stops the later passes and the crates that use this one. Syntax errors have no code.
  const hides = severity === "error" ? (code ? "dependents" : "project") : undefined;
  return [finding({ file, line, column, code, message, severity }, hides)];
}

/** Cargo stops at a manifest that it cannot use, and says so in prose. */
const MANIFEST_ERRORS = [
  /^error: (?<message>.*)\r?\n *--> (?<file>.*Cargo\.toml):(?<line>\d+):\d+$/m,
  /failed to parse manifest at `(?<file>.*Cargo\.toml)`$[^]*?^(?<message> {2}.*)/m,
];

function readManifestError(stderr: string): Diagnostic[] {
  const parts = MANIFEST_ERRORS.map((form) => form.exec(stripAnsi(stderr))?.groups).find(Boolean);
  return parts ? [finding(parts, "project")] : [];
}

const cargo = {
  program: "cargo",
  extensions: [".rs"],
  standard: true,
  env: OFFLINE,
  buildCache: "cargo",
  homeOf(folder) {
    const crate = folder.nearestWith("Cargo.toml");
    return crate && workspaceOf(crate);
  },
  expand: (choice, repository) => [{
    ...choice,
    folder: workspaceOf(choice.project),
    config: "Cargo.toml",
    testFlags: testFeatures(choice.project, repository),
  }],
  read: ({ stdout, stderr }) =>
    stdout === ""
      ? readManifestError(stderr)
      : stdout.split("\n").filter((line) => line.includes('"compiler-message"'))
        .flatMap((line) => readMessage(asObject(asObject(parseJson(line)).message))),
} satisfies Partial<Checker>;

export const cargoCheck: Checker = {
  ...cargo,
  name: "cargo check",
  role: "typecheck",
  calls: CHECK_CALLS,
  async check(job) {
    const findings = await checkTargets(job, "check");
    const files = new Set(findings.filter(({ hides }) => hides).map(({ file }) => file));
    for (const file of files) {
      if (!await isBuiltOn(file, job)) files.delete(file);
    }
    return findings.map((each) => each.hides && files.has(each.file) ? hidingAll(each) : each);
  },
};

export const clippy: Checker = {
  ...cargo,
  name: "clippy",
  role: "lint",
  configs: ["clippy.toml", ".clippy.toml"],
  component: "cargo-clippy",
  buildsToLint: true,
  calls: CLIPPY_CALLS,
  check: (job) => checkTargets(job, "clippy"),
};
