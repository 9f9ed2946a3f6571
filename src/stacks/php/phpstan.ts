import { asArray, asNumber, asObject, asString, asStrings } from "../../platform/json.ts";
import type { Diagnostic } from "../check.ts";
import { jsonIn } from "../diagnostics.ts";
import type { Checker, Job } from "../tool.ts";

/** Without `paths` in its config it must be told where the code is. */
function pathsOf({ folder, choice: { config = "" } }: Job): string[] {
  if (/^[ \t]*paths:/m.test(folder.text(config))) return [];
  const autoloaded = Object.values(asObject(folder.value("composer.json", "autoload", "psr-4")))
    .flat();
  const paths = [
    ...new Set([...asStrings(autoloaded), "src", "app"].map((path) => path.replace(/\/$/, ""))),
  ];
  return paths.filter((path) => path && folder.at(path).names.size > 0).map((path) => `./${path}`);
}

export const phpstan: Checker = {
  name: "phpstan",
  role: "typecheck",
  extensions: [".php"],
  configs: [
    ".phpstan.neon",
    "phpstan.neon",
    ".phpstan.neon.dist",
    "phpstan.neon.dist",
    ".phpstan.dist.neon",
    "phpstan.dist.neon",
  ],
  packages: ["phpstan/phpstan", "larastan/larastan", "nunomaduro/larastan"],
  // Laravel's pao package rewrites the report when it finds itself run by an agent.
  env: { PAO_DISABLE: "1" },
  check: (job) =>
    job.run(
      [
        "analyse",
        "--error-format=json",
        "--no-progress",
        "--no-interaction",
        "--memory-limit=2G",
        ...pathsOf(job),
      ],
      // Its result cache lies in the temp folder, and must not be shared between trees.
      { env: { TMPDIR: job.cache, TMP: job.cache } },
    ),
  harmlessFailure: /No files found to analyse/,
  read({ stdout }) {
    const { files } = asObject(jsonIn(stdout));
    if (!files) return undefined;
    return Object.entries(asObject(files)).flatMap(([path, report]) =>
      asArray(asObject(report).messages).map(asObject).map((each): Diagnostic => ({
        // An error in a trait is filed under the trait's path and the class that uses it.
        file: path.replace(/ \(in context of .*\)$/, ""),
        line: asNumber(each.line) ?? 0,
        code: asString(each.identifier) ?? "",
        message: asString(each.message) ?? "",
        severity: "error",
        hides: asString(each.message)?.startsWith("Syntax error") ? "project" : undefined,
      }))
    );
  },
};
