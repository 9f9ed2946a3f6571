import { entriesIn, finding, firstLine } from "../diagnostics.ts";
import type { Checker } from "../tool.ts";
import { checkWithInterpreter, missingPackage, NO_BYTECODE } from "./environment.ts";
import { PYTHON, toolTable } from "./project.ts";

export const pyrefly: Checker = {
  name: "pyrefly",
  role: "typecheck",
  extensions: PYTHON,
  configs: ["pyrefly.toml"],
  section: toolTable("pyrefly"),
  packages: ["pyrefly"],
  calls: [{
    commands: ["pyrefly check", "pyrefly-check"],
    passed: "-c=@ --config=@ --baseline=@ --error= --warn= --ignore= --only= --project-excludes= " +
      "--python-version= --python-platform= --search-path=@ --ignore-missing-imports= " +
      "--replace-imports-with-any= --untyped-def-behavior=",
    valued: "-o --output --output-format --python-interpreter-path --site-package-path",
    takesPaths: true,
    unless: / --(suppress-errors|update-baseline|remove-unused-ignores) /,
  }],
  missingPackage,
  env: NO_BYTECODE,
  check: (job) =>
    checkWithInterpreter(job, ["check", "--output-format=json"], "--python-interpreter-path"),
  read: ({ stdout }) =>
    entriesIn(stdout, "errors")?.filter(({ severity }) => severity !== "info").map((each) =>
      finding({ ...each, file: each.path, code: each.name, message: firstLine(each.description) })
    ),
};
