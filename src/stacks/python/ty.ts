import { finding, linesMatching } from "../diagnostics.ts";
import type { Checker } from "../tool.ts";
import { checkWithInterpreter, missingPackage } from "./environment.ts";
import { PYTHON, toolTable } from "./project.ts";

const DIAGNOSTIC =
  /^(?<file>\S.*?):(?:cell \d+:)?(?<line>\d+):(?<column>\d+): (?<severity>error|warning)\[(?<code>[\w-]+)\] (?<message>.*)$/;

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
  read: ({ stdout, code }) =>
    code > 1 ? undefined : linesMatching(DIAGNOSTIC, stdout).map((each) => finding(each)),
};
