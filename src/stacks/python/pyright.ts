import { asNumber, asObject, asString } from "../../platform/json.ts";
import type { Diagnostic } from "../check.ts";
import { jsonIn } from "../diagnostics.ts";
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
    const { generalDiagnostics } = asObject(jsonIn(stdout));
    // With a broken config it exits 3, and still prints a report.
    if (code > 1 || !Array.isArray(generalDiagnostics)) return undefined;
    return generalDiagnostics.map(asObject).filter(({ severity }) => severity !== "information")
      .map((each): Diagnostic => {
        const start = asObject(asObject(each.range).start);
        return {
          file: asString(each.file) ?? "",
          line: (asNumber(start.line) ?? -1) + 1,
          column: asNumber(start.character),
          code: asString(each.rule) ?? "",
          message: (asString(each.message) ?? "").split("\n", 1)[0],
          severity: each.severity === "error" ? "error" : "warning",
        };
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
