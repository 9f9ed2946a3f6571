import { remove } from "../../platform/files.ts";
import { join } from "../../platform/paths.ts";
import type { Diagnostic } from "../check.ts";
import { finding, linesMatching } from "../diagnostics.ts";
import { type Stamp, wouldMissAnEdit } from "../stale_cache.ts";
import type { Checker, Environment, Job } from "../tool.ts";
import { missingPackage, NO_BYTECODE, withInterpreter } from "./environment.ts";
import { checkInParts } from "./mypy_parts.ts";
import { iniSection, PYPROJECT, PYTHON, toolTable } from "./project.ts";

// Plain text, since every release prints it and fatal errors come in no other form.
const FLAGS = [
  "--no-pretty",
  "--no-color-output",
  "--no-error-summary",
  "--show-error-codes",
  "--show-column-numbers",
  "--no-install-types",
];
const DIAGNOSTIC =
  /^(?<file>\S.*?\.pyi?)(?::(?<line>\d+))?(?::(?<column>\d+))?(?::\d+:\d+)?: error: (?!INTERNAL ERROR)(?<message>.*?)(?: {2}\[(?<code>[\w-]+)\])?$/;
/** What a project asks of the code that it checks, and is no fault in other code. */
const DEMANDS = /^(no-untyped-|no-any-|untyped-|import|type-arg|var-annotated|unused-ignore)/;
const ALL_SOURCES = [".", "--exclude", "^(build|dist|venv|env)/"];

/** It compares sizes, and times in whole seconds. */
const overlooks = (before: Stamp, now: Stamp): boolean =>
  before.size === now.size && Math.floor(before.time / 1000) === Math.floor(now.time / 1000);

function namesItsFiles({ folder, choice: { config = "" } }: Job): boolean {
  const settings = config === PYPROJECT
    ? folder.table(config, "tool", "mypy")
    : iniSection(folder.text(config), "mypy") ?? {};
  return ["files", "packages", "modules"].some((key) => key in settings);
}

async function check(job: Job): Promise<Diagnostic[]> {
  const cache = join(job.cache, "state");
  if (wouldMissAnEdit(job, overlooks)) remove(cache);
  const args = [...job.flags, ...FLAGS, "--cache-dir", cache];
  const hasTargets = job.flags.some((flag) => /^(-p|-m|--package|--module)(=|$)/.test(flag));
  const usual = hasTargets || namesItsFiles(job) ? [] : ALL_SOURCES;
  const targets = job.paths.length > 0 && !hasTargets ? job.paths : usual;
  const run = (flags: string[], env: Environment) =>
    checkInParts(job, [...args, ...flags], env, targets);
  const findings = await withInterpreter(job, "--python-executable", run);
  const isUnasked = /unasked|tolerated/.test(job.choice.use?.weight ?? "");
  return findings.filter(({ code }) => !isUnasked || !DEMANDS.test(code));
}

export const mypy: Checker = {
  name: "mypy",
  role: "typecheck",
  extensions: PYTHON,
  configs: ["mypy.ini", ".mypy.ini"],
  section: (folder) =>
    toolTable("mypy")(folder) ?? (iniSection(folder.text("setup.cfg"), "mypy") && "setup.cfg"),
  packages: ["mypy"],
  calls: [{
    commands: ["mypy", "dmypy run"],
    passed:
      "--config-file=@ -p= --package= -m= --module= --exclude= --python-version= --platform= " +
      "--follow-imports= --enable-error-code= --disable-error-code= --strict* --disallow-* --allow-* " +
      "--warn-* --no-warn-* --no-strict-* --no-implicit-* --implicit-* --check-untyped-defs " +
      "--ignore-missing-imports --explicit-package-bases --*namespace-packages --scripts-are-modules " +
      "--always-*= --untyped-calls-exclude= --no-check-untyped-defs --extra-checks --follow-untyped-imports",
    valued: "--cache-dir --junit-xml --*-report --python-executable",
    takesPaths: true,
  }],
  missingPackage,
  env: NO_BYTECODE,
  check,
  harmlessFailure: /There are no \.py\[i\] files/,
  read: ({ stdout, stderr, code }) =>
    linesMatching(DIAGNOSTIC, `${stdout}\n${stderr}`).map((each) =>
      finding(each, code === 2 || each.code === "syntax" ? "project" : undefined)
    ),
};
