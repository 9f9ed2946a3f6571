import { readBytes } from "../../platform/files.ts";
import { asArray, asObject } from "../../platform/json.ts";
import type { Diagnostic } from "../check.ts";
import { entriesIn, finding } from "../diagnostics.ts";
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
  read: ({ stdout }) =>
    // Releases before 1.0 print the list alone.
    (entriesIn(stdout, "diagnostics") ?? entriesIn(stdout))?.map((each) => {
      const { line, offset, column = offset } = asObject(asObject(asArray(each.labels)[0]).span);
      return finding(
        { ...each, file: each.filename, line, column },
        each.code ? undefined : "file",
      );
    }),
};
