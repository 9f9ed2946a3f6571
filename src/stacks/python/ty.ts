import type { Diagnostic } from "../check.ts";
import { linesOf } from "../diagnostics.ts";
import type { Checker } from "../tool.ts";
import { checkWithInterpreter, missingPackage } from "./environment.ts";
import { PYTHON, toolTable } from "./project.ts";

const DIAGNOSTIC = /^(\S.*?):(?:cell \d+:)?(\d+):(\d+): (error|warning)\[([\w-]+)\] (.*)$/;

export const ty: Checker = {
  name: "ty",
  role: "typecheck",
  extensions: PYTHON,
  configs: ["ty.toml"],
  section: toolTable("ty"),
  packages: ["ty"],
  calls: [{
    commands: ["ty check"],
    passed: "--config-file=@ -c= --config= --error= --warn= --ignore= --exclude= " +
      "--python-version= --python-platform= --extra-search-path=@",
    valued: "--python --project --typeshed --output-format --color",
    takesPaths: true,
    strict: / --error-on-warning /,
    unless: / --(add-ignore|exit-zero) /,
  }],
  missingPackage,
  check: (job) => checkWithInterpreter(job, ["check", "--output-format=concise"], "--python"),
  read: ({ stdout, code: exitCode }) =>
    exitCode > 1 ? undefined : linesOf(stdout).flatMap((text): Diagnostic[] => {
      const [, file, line, column, level, code, message] = DIAGNOSTIC.exec(text) ?? [];
      if (!file) return [];
      const severity = level === "error" ? "error" : "warning";
      return [{ file, line: Number(line), column: Number(column), code, message, severity }];
    }),
};
