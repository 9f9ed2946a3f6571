import { asObject } from "../../platform/json.ts";
import { entriesIn, finding, firstLine } from "../diagnostics.ts";
import type { Folder } from "../folder.ts";
import type { Checker } from "../tool.ts";
import { checkWithInterpreter, missingPackage, NO_BYTECODE } from "./environment.ts";
import { dependenciesOf, PYPROJECT, PYTHON, toolTable } from "./project.ts";

const FORK = "basedpyright";

const choosesFork = (folder: Folder): boolean =>
  Boolean(toolTable(FORK)(folder)) || dependenciesOf(folder).includes(FORK);

export const pyright: Checker = {
  name: "pyright",
  role: "typecheck",
  extensions: PYTHON,
  configs: ["pyrightconfig.json"],
  section: toolTable("pyright"),
  packages: ["pyright"],
  calls: [{
    commands: ["pyright", "pyright-action"],
    passed: "-p=@ --project=@ --level= --pythonversion= --pythonplatform= --skipunannotated",
    valued: "--pythonpath --venvpath -v",
    takesPaths: true,
    strict: / --warnings /,
    unless: / --(verifytypes|createstub)/,
  }],
  missingPackage,
  // Its wrapper from PyPI would otherwise look for a newer release.
  env: { ...NO_BYTECODE, PYRIGHT_PYTHON_IGNORE_WARNINGS: "1", npm_config_offline: "true" },
  // The fork also reads pyright's config, and the same code is not checked twice.
  expand: (choice) => choice.project.lineage().some(choosesFork) ? [] : [choice],
  check: (job) => checkWithInterpreter(job, ["--outputjson"], "--pythonpath"),
  read({ stdout, code }) {
    // With a broken config it exits 3, and still prints a report.
    const entries = code > 1 ? undefined : entriesIn(stdout, "generalDiagnostics");
    return entries?.filter(({ severity }) => severity !== "information").map((each) => {
      const { line, character: column } = asObject(asObject(each.range).start);
      const message = firstLine(each.message);
      return finding({ ...each, line: Number(line) + 1, column, code: each.rule, message });
    });
  },
};

export const basedpyright: Checker = {
  ...pyright,
  name: FORK,
  configs: [],
  section: toolTable(FORK),
  packages: [FORK],
  calls: pyright.calls?.map((call) => ({ ...call, commands: [FORK] })),
  expand: undefined,
  check(job) {
    // It would take fixed errors out of the project's own list of old ones.
    const hasBaseline = job.folder.has(`.${FORK}`) ||
      [PYPROJECT, "pyrightconfig.json"].some((name) =>
        job.folder.text(name).includes("baselineFile")
      );
    const args = ["--outputjson", ...hasBaseline ? ["--baselinemode", "discard"] : []];
    return checkWithInterpreter(job, args, "--pythonpath");
  },
};
