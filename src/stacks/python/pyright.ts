import { asNumber, asObject, asString } from "../../platform/json.ts";
import type { Diagnostic } from "../check.ts";
import { jsonIn } from "../diagnostics.ts";
import type { Checker } from "../tool.ts";
import {
  interpreterOf,
  missingPackage,
  NO_BYTECODE,
  withoutUnseenPackages,
} from "./environment.ts";
import { PYTHON, toolTable } from "./project.ts";

export const pyright: Checker = {
  name: "pyright",
  role: "typecheck",
  extensions: PYTHON,
  configs: ["pyrightconfig.json"],
  section: toolTable("pyright"),
  packages: ["pyright"],
  missingPackage,
  // Its wrapper from PyPI would otherwise look for a newer release.
  env: { ...NO_BYTECODE, PYRIGHT_PYTHON_IGNORE_WARNINGS: "1", npm_config_offline: "true" },
  async check(job) {
    const { python, env } = interpreterOf(job);
    const args = ["--outputjson", ...python ? ["--pythonpath", python] : []];
    return withoutUnseenPackages(await job.run(args, { env }), job);
  },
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
