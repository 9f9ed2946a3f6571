import { asArray, asNumber, asObject, asString } from "../../platform/json.ts";
import { join } from "../../platform/paths.ts";
import type { Diagnostic } from "../check.ts";
import { jsonIn } from "../diagnostics.ts";
import type { Checker } from "../tool.ts";
import { COMPONENTS, SCRIPTS } from "./extensions.ts";
import { packageKey, scriptNames } from "./package.ts";

export const eslint: Checker = {
  name: "eslint",
  role: "lint",
  perFile: true,
  earlierText: "stdin",
  extensions: [...SCRIPTS, ...COMPONENTS],
  configs: [
    ...scriptNames("eslint.config"),
    ...["", ".js", ".cjs", ".json", ".yml", ".yaml"].map((ending) => `.eslintrc${ending}`),
  ],
  section: packageKey("eslintConfig"),
  packages: ["eslint"],
  // Old-style configs cascade by themselves, but .eslintignore is read only where eslint runs.
  expand(choice) {
    const folder = choice.config?.startsWith("eslint.config.")
      ? undefined
      : choice.folder.nearestWith(".eslintignore");
    return [folder ? { ...choice, folder, config: ".eslintignore" } : choice];
  },
  calls: [{
    commands: ["eslint", "next lint"],
    passed: "-c=@ --config=@ --ignore-path=@ --ignore-pattern= --no-inline-config " +
      "--report-unused-disable-directives --report-unused-disable-directives-severity=",
    valued: "--ext --max-warnings -f --format -o --output-file --cache-location --rulesdir",
    takesPaths: true,
    strict: / --max-warnings[ =](\d+) /,
    unless: / --(rule|no-eslintrc|no-config-lookup|print-config|init)[ =]/,
  }],
  harmlessFailure: /There are suppressions left that do not occur anymore/,
  check: ({ run, targets, flags, text, cache }) =>
    run([
      "--format=json",
      ...flags,
      "--no-error-on-unmatched-pattern",
      // Without --cache it deletes the cache file, which must not be the user's.
      `--cache-location=${join(cache, "unused")}`,
      ...(text === undefined ? targets : ["--stdin", "--stdin-filename", targets[0]]),
    ], { stdin: text }),
  read({ stdout }) {
    const report = jsonIn(stdout);
    if (!Array.isArray(report)) return undefined;
    return report.map(asObject).flatMap(({ filePath, messages }) =>
      asArray(messages).map(asObject)
        // A message with no line is about the file itself, such as that it is ignored.
        .filter(({ line, fatal }) => line || fatal)
        .map((each): Diagnostic => ({
          file: asString(filePath) ?? "",
          line: asNumber(each.line) ?? 0,
          column: asNumber(each.column),
          code: asString(each.ruleId) ?? "",
          message: asString(each.message) ?? "",
          severity: each.severity === 2 ? "error" : "warning",
          hides: each.fatal ? "file" : undefined,
        }))
    );
  },
};
