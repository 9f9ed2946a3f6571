import { remove } from "../../platform/files.ts";
import { asObject } from "../../platform/json.ts";
import { join } from "../../platform/paths.ts";
import type { Diagnostic } from "../check.ts";
import { linesOf } from "../diagnostics.ts";
import { type Stamp, wouldMissAnEdit } from "../stale_cache.ts";
import type { Checker, Job } from "../tool.ts";
import {
  interpreterOf,
  missingPackage,
  NO_BYTECODE,
  withoutUnseenPackages,
} from "./environment.ts";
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
  /^(\S.*?\.pyi?)(?::(\d+))?(?::(\d+))?(?::\d+:\d+)?: error: (.*?)(?: {2}\[([\w-]+)\])?$/;
const ALL_SOURCES = [".", "--exclude", "^(build|dist|venv|env)/"];

/** It compares sizes, and times in whole seconds. */
const overlooks = (before: Stamp, now: Stamp): boolean =>
  before.size === now.size && Math.floor(before.time / 1000) === Math.floor(now.time / 1000);

function namesItsFiles({ folder, choice: { config = "" } }: Job): boolean {
  const settings = config === PYPROJECT
    ? asObject(folder.value(config, "tool", "mypy"))
    : iniSection(folder.text(config), "mypy") ?? {};
  return ["files", "packages", "modules"].some((key) => key in settings);
}

async function check(job: Job): Promise<Diagnostic[]> {
  const { python, env } = interpreterOf(job);
  const cache = join(job.cache, "state");
  if (wouldMissAnEdit(job, overlooks)) remove(cache);
  const args = [...FLAGS, "--cache-dir", cache, ...python ? ["--python-executable", python] : []];
  const findings = await checkInParts(job, args, env, namesItsFiles(job) ? [] : ALL_SOURCES);
  return withoutUnseenPackages(findings, job);
}

export const mypy: Checker = {
  name: "mypy",
  role: "typecheck",
  extensions: PYTHON,
  configs: ["mypy.ini", ".mypy.ini"],
  section: (folder) =>
    toolTable("mypy")(folder) ?? (iniSection(folder.text("setup.cfg"), "mypy") && "setup.cfg"),
  packages: ["mypy"],
  missingPackage,
  env: NO_BYTECODE,
  check,
  harmlessFailure: /There are no \.py\[i\] files/,
  read: ({ stdout, stderr, code: exitCode }) =>
    linesOf(`${stdout}\n${stderr}`).flatMap((text): Diagnostic[] => {
      const [, file, line = 0, column = 0, message, code = ""] = DIAGNOSTIC.exec(text) ?? [];
      if (!file || message.startsWith("INTERNAL ERROR")) return [];
      const hides = exitCode === 2 || code === "syntax" ? "project" : undefined;
      return [{
        file,
        line: Number(line),
        column: Number(column),
        code,
        message,
        severity: "error",
        hides,
      }];
    }),
};
