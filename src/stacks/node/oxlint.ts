import { readBytes } from "../../platform/files.ts";
import { asArray, asNumber, asObject, asString } from "../../platform/json.ts";
import type { Diagnostic } from "../check.ts";
import { jsonIn } from "../diagnostics.ts";
import type { Checker } from "../tool.ts";
import { COMPONENTS, SCRIPTS } from "./extensions.ts";

/** Releases before 1.0 give only an offset in bytes, which has been taken for the column. */
function withLine(finding: Diagnostic): Diagnostic {
  if (finding.line || finding.column === undefined) return finding;
  const before = readBytes(finding.file)?.subarray(0, finding.column) ?? new Uint8Array();
  return { ...finding, line: new TextDecoder().decode(before).split("\n").length };
}

export const oxlint: Checker = {
  name: "oxlint",
  role: "lint",
  perFile: true,
  extensions: [...SCRIPTS, ...COMPONENTS],
  configs: [".oxlintrc.json", ".oxlintrc.jsonc", "oxlint.config.ts"],
  packages: ["oxlint"],
  calls: [{
    commands: ["oxlint"],
    passed:
      "-c=@ --config=@ -A= -W= -D= --allow= --warn= --deny= --ignore-pattern= --ignore-path=@ " +
      "--*-plugin --type-aware",
    valued: "--max-warnings -f --format --tsconfig",
    takesPaths: true,
    strict: / --deny-warnings | --max-warnings[ =](\d+) /,
  }],
  check: async ({ run, targets, flags }) =>
    (await run(["--format=json", ...flags, ...targets])).map(withLine),
  // Older releases refuse the flag that would allow this.
  harmlessFailure: /No files found to lint/,
  read({ stdout }) {
    const report = jsonIn(stdout);
    // Releases before 1.0 print the list alone.
    const diagnostics = Array.isArray(report) ? report : asObject(report).diagnostics;
    if (!Array.isArray(diagnostics)) return undefined;
    return diagnostics.map(asObject).map((each): Diagnostic => {
      const span = asObject(asObject(asArray(each.labels)[0]).span);
      return {
        file: asString(each.filename) ?? "",
        line: asNumber(span.line) ?? 0,
        column: asNumber(span.column ?? span.offset),
        code: asString(each.code) ?? "",
        message: asString(each.message) ?? "",
        severity: each.severity === "error" ? "error" : "warning",
        hides: each.code ? undefined : "file",
      };
    });
  },
};
