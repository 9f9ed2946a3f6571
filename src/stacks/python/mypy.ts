import { remove } from "../../platform/files.ts";
import { asObject } from "../../platform/json.ts";
import { join, relative } from "../../platform/paths.ts";
import { linesOf } from "../findings.ts";
import { ToolFailure } from "../launch.ts";
import { type Stamp, wouldMissAnEdit } from "../stale_cache.ts";
import type { Checker, Finding, Job } from "../tool.ts";
import { interpreterOf, NO_BYTECODE, withoutUnseenPackages } from "./environment.ts";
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
const DUPLICATE_MODULE = /^Duplicate module named|^Source file found twice/;
const NO_PACKAGE =
  /^(.{1,255}?) (contains __init__\.pyi? but )?is not a valid Python package name/m;
const NOT_SOURCE = "^(build|dist|venv|env)/";
const MAX_RETRIES = 8;

/** It compares sizes, and times in whole seconds. */
const overlooks = (before: Stamp, now: Stamp): boolean =>
  before.size === now.size && Math.floor(before.time / 1000) === Math.floor(now.time / 1000);

function namesItsFiles({ folder, choice: { config = "" } }: Job): boolean {
  const settings = config === PYPROJECT
    ? asObject(folder.value(config, "tool", "mypy"))
    : iniSection(folder.text(config), "mypy") ?? {};
  return ["files", "packages", "modules"].some((key) => key in settings);
}

async function check(job: Job): Promise<Finding[]> {
  const { python, env } = interpreterOf(job);
  const cache = join(job.cache, "state");
  if (wouldMissAnEdit(job, overlooks)) remove(cache);
  const args = [...FLAGS, "--cache-dir", cache, ...python ? ["--python-executable", python] : []];
  const run = async (...more: string[]) =>
    withoutUnseenPackages(await job.run([...args, ...more], { env }), job);
  const targets = namesItsFiles(job) ? [] : [".", "--exclude", NOT_SOURCE];
  const setAside: string[] = [];
  // Two scripts of one name, such as two conftest.py, stop it before it has checked anything. So
  // does a package with a hyphen in its name.
  for (let left = MAX_RETRIES;; left--) {
    const findings = await run(...targets).catch((error) => {
      const name = error instanceof ToolFailure && NO_PACKAGE.exec(error.output)?.[1];
      if (!name || left === 0) throw error;
      targets.push("--exclude", `(^|/)${escapePattern(name)}/`);
    });
    if (!findings) continue;
    const duplicate = findings.find(({ message }) => DUPLICATE_MODULE.test(message));
    if (!duplicate) {
      for (const path of setAside) findings.push(...await run(`./${path}`));
      return findings.filter(({ message }) => !DUPLICATE_MODULE.test(message));
    }
    if (left === 0) throw new ToolFailure(`stopped at: ${duplicate.message}`);
    if (duplicate.message.startsWith("Source")) args.push("--explicit-package-bases");
    else {
      const path = withPackage(relative(job.folder.path, duplicate.file));
      setAside.push(path);
      targets.push("--exclude", `^${escapePattern(path)}`);
    }
  }
}

const withPackage = (file: string): string => file.replace(/__init__\.pyi?$/, "");
const escapePattern = (text: string): string => text.replace(/[^\w/]/g, "\\$&");

export const mypy: Checker = {
  name: "mypy",
  role: "typecheck",
  extensions: PYTHON,
  configs: ["mypy.ini", ".mypy.ini"],
  section: (folder) =>
    toolTable("mypy")(folder) ?? (iniSection(folder.text("setup.cfg"), "mypy") && "setup.cfg"),
  packages: ["mypy"],
  env: NO_BYTECODE,
  check,
  harmlessFailure: /There are no \.py\[i\] files/,
  read: ({ stdout, stderr, code: exitCode }) =>
    linesOf(`${stdout}\n${stderr}`).flatMap((text): Finding[] => {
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
