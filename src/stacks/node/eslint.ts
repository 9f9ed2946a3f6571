import { asArray, asObject } from "../../platform/json.ts";
import { basename, join } from "../../platform/paths.ts";
import { entriesIn, finding } from "../diagnostics.ts";
import type { Folder } from "../folder.ts";
import type { Checker } from "../tool.ts";
import { COMPONENTS, SCRIPTS } from "./extensions.ts";
import { packageKey, scriptNames } from "./package.ts";

const TYPE_INFORMATION =
  /TypeChecked|[-/]type-check(ed|ing)|(projectService|\bproject|tsconfigPath)["']?\s*:\s*(?!\s|false|null)/;
const RELATIVE_PATH = /["'](\.\.?\/[^"'*]+\.(?:[cm]?[jt]s|json))["']/g;

/** `depth` is how many imports of other configs are still followed. */
function loadsTypes(folder: Folder, config: string, depth: number = 2): boolean {
  const text = folder.text(config).replace(/^\s*(\/\/|#|\/?\*).*/gm, "")
    // The import resolver has a `project` too, and loads no types.
    .replace(/\btypescript["']?\s*:\s*\{[^{}]*\}/g, "");
  const imported = depth > 0 ? [...text.matchAll(RELATIVE_PATH)] : [];
  return TYPE_INFORMATION.test(text) ||
    imported.some(([, path]) => loadsTypes(folder.folderOf(path), basename(path), depth - 1));
}

export const eslint: Checker = {
  name: "eslint",
  role: "lint",
  perFile: true,
  stdinAs: (name) => ["--stdin", "--stdin-filename", name],
  loadsTypes,
  // Most of its time is its start, which a busy machine stretches.
  slowMs: 10_000,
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
      "--rule= --global= --env= " +
      "--report-unused-disable-directives --report-unused-disable-directives-severity=",
    valued: "--ext --max-warnings -f --format -o --output-file --cache-location --rulesdir",
    takesPaths: true,
    strict: / --max-warnings[ =](\d+) /,
    unless: / --(plugin|parser|no-eslintrc|no-config-lookup|print-config|init)[ =]/,
  }],
  harmlessFailure: /There are suppressions left that do not occur anymore/,
  check: ({ run, targets, flags, cache }) =>
    run([
      "--format=json",
      ...flags,
      "--no-error-on-unmatched-pattern",
      // Without --cache it deletes the cache file, which must not be the user's.
      `--cache-location=${join(cache, "unused")}`,
      ...targets,
    ]),
  read: ({ stdout }) =>
    entriesIn(stdout)?.flatMap(({ filePath: file, messages }) =>
      // A message with no line is about the file itself, such as that it is ignored.
      asArray(messages).map(asObject).filter(({ line, fatal }) => line || fatal).map((each) => {
        const severity = each.severity === 2 ? "error" : "warning";
        return finding(
          { ...each, file, code: each.ruleId, severity },
          each.fatal ? "file" : undefined,
        );
      })
    ),
};
