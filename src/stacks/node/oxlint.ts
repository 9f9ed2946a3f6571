import { asArray, asNumber, asObject, asString } from "../../platform/json.ts";
import type { Diagnostic } from "../check.ts";
import { jsonIn } from "../diagnostics.ts";
import type { Checker } from "../tool.ts";
import { COMPONENTS, SCRIPTS } from "./extensions.ts";

export const oxlint: Checker = {
  name: "oxlint",
  role: "lint",
  perFile: true,
  extensions: [...SCRIPTS, ...COMPONENTS],
  configs: [".oxlintrc.json", ".oxlintrc.jsonc", "oxlint.config.ts"],
  packages: ["oxlint"],
  check: ({ run, targets }) => run(["--format=json", ...targets]),
  // Older releases refuse the flag that would allow this.
  harmlessFailure: /No files found to lint/,
  read({ stdout }) {
    const { diagnostics } = asObject(jsonIn(stdout));
    if (!Array.isArray(diagnostics)) return undefined;
    return diagnostics.map(asObject).map((each): Diagnostic => {
      const span = asObject(asObject(asArray(each.labels)[0]).span);
      return {
        file: asString(each.filename) ?? "",
        line: asNumber(span.line) ?? 0,
        column: asNumber(span.column),
        code: asString(each.code) ?? "",
        message: asString(each.message) ?? "",
        severity: each.severity === "error" ? "error" : "warning",
        hides: each.code ? undefined : "file",
      };
    });
  },
};
