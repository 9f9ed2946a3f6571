import { asNumber, asObject, asString } from "../../platform/json.ts";
import type { Diagnostic } from "../check.ts";
import { jsonIn } from "../diagnostics.ts";
import type { Folder } from "../folder.ts";
import type { Checker, Choice, Formatter, Tool } from "../tool.ts";
import { dependenciesOf, PYPROJECT, PYTHON, tasksMatch, toolTable } from "./project.ts";

const ruff = {
  name: "ruff",
  extensions: PYTHON,
  configs: [".ruff.toml", "ruff.toml"],
  section: toolTable("ruff"),
  packages: ["ruff"],
};

const SHARED_OPTIONS =
  "--config=@ --exclude= --extend-exclude= --line-length= --target-version= --preview";

export const ruffCheck: Checker = {
  ...ruff,
  role: "lint",
  perFile: true,
  earlierText: "stdin",
  calls: [{
    commands: ["ruff check", "ruff-check", "ruff-action", "ruff"],
    passed:
      `${SHARED_OPTIONS} --select= --extend-select= --ignore= --extend-ignore= --per-file-ignores=`,
    valued: "--output-format -o --output-file --cache-dir",
    takesPaths: true,
    unless: / (format|clean|version|--exit-zero|--fix-only|--diff) /,
  }],
  check: ({ run, targets, flags, text }) =>
    run([
      ...[
        "check",
        "--no-fix",
        "--no-fix-only",
        "--no-cache",
        "--force-exclude",
        "--output-format=json",
      ],
      ...flags,
      ...(text === undefined ? targets : ["--stdin-filename", targets[0]]),
    ], { stdin: text }),
  read({ stdout }) {
    const report = jsonIn(stdout);
    if (!Array.isArray(report)) return undefined;
    return report.map(asObject).map((each): Diagnostic => {
      const code = asString(each.code) ?? "invalid-syntax";
      return {
        file: asString(each.filename) ?? "",
        line: asNumber(asObject(each.location).row) ?? 0,
        column: asNumber(asObject(each.location).column),
        code,
        message: asString(each.message) ?? "",
        severity: each.severity === "warning" ? "warning" : "error",
        hides: code === "invalid-syntax" || code === "E999" ? "file" : undefined,
      };
    });
  },
};

/** Many projects have ruff only for its linter. */
const isSetUp = ({ folder, config = "" }: Choice<Tool>): boolean =>
  Boolean(folder.value(config, ...config === PYPROJECT ? ["tool", "ruff"] : [], "format")) ||
  folder.lineage().some((each) => tasksMatch(each, /\bruff[- ]format\b/));

/** Whether it formats with a tool that Clawback does not run, or that only pre-commit installs. */
const formatsOtherwise = (folder: Folder): boolean =>
  tasksMatch(folder, /\bid: *["']?(black(-jupyter)?|yapf|autopep8)(?![\w-])/) ||
  ["yapf", "autopep8"].some((name) =>
    toolTable(name)(folder) || dependenciesOf(folder).includes(name)
  );

export const ruffFormat: Formatter = {
  ...ruff,
  pipes: true,
  isSetUp,
  calls: [{
    commands: ["ruff format", "ruff-format", "ruff-action format"],
    passed: SHARED_OPTIONS,
    takesPaths: true,
    verifies: / --(check|diff) /,
  }],
  skips: (choice) => !isSetUp(choice) && choice.project.lineage().some(formatsOtherwise),
  command: (path) => ({
    args: ["format", "--no-cache", "--force-exclude", "--stdin-filename", path],
  }),
  syntaxError: /^error: Failed to parse .*\.pyi?:\d/m,
};
