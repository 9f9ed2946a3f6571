import { asObject } from "../../platform/json.ts";
import { entriesIn, finding } from "../diagnostics.ts";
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

/** It leaves no cache in the project, and keeps to its excludes for a file that is named. */
const SHARED_FLAGS = ["--no-cache", "--force-exclude"];
const CHECK = ["check", "--no-fix", "--no-fix-only", "--output-format=json", ...SHARED_FLAGS];
const SHARED_OPTIONS =
  "--config=@ --exclude= --extend-exclude= --line-length= --target-version= --preview --isolated";
const RULE_SETTING = /^((lint|format)\.[\w.-]+|line-length|target-version) ?=/;

export const ruffCheck: Checker = {
  ...ruff,
  role: "lint",
  perFile: true,
  stdinAs: (name) => ["--stdin-filename", name],
  calls: [{
    commands: ["ruff check", "ruff-check", "ruff-action", "ruff"],
    passed:
      `${SHARED_OPTIONS} --select= --extend-select= --ignore= --extend-ignore= --*per-file-ignores=`,
    valued: "--output-format -o --output-file --cache-dir",
    setting: RULE_SETTING,
    takesPaths: true,
    unless: / (format|clean|version|--exit-zero|--fix-only|--diff) /,
  }],
  check: ({ run, targets, flags }) => run([...CHECK, ...flags, ...targets]),
  read: ({ stdout }) =>
    entriesIn(stdout)?.map((each) => {
      const { row: line, column } = asObject(each.location);
      const code = each.code ?? "invalid-syntax";
      const hides = code === "invalid-syntax" || code === "E999" ? "file" : undefined;
      return finding({ ...each, file: each.filename, line, column, code }, hides);
    }),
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
    setting: RULE_SETTING,
    takesPaths: true,
    verifies: / --(check|diff) /,
  }],
  skips: (choice) => !isSetUp(choice) && choice.project.lineage().some(formatsOtherwise),
  command: (path) => ({ args: ["format", ...SHARED_FLAGS, "--stdin-filename", path] }),
  syntaxError: /^error: Failed to parse .*\.pyi?:\d/m,
};
