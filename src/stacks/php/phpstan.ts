import { asArray, asObject, asStrings } from "../../platform/json.ts";
import { finding, jsonIn } from "../diagnostics.ts";
import type { Checker, Job } from "../tool.ts";

const FLAGS = ["--error-format=json", "--no-progress", "--no-interaction", "--memory-limit=2G"];

/** Without `paths` in its config it must be told where the code is. */
function pathsOf({ folder, paths: given, choice: { config = "" } }: Job): readonly string[] {
  if (given.length > 0) return given;
  if (/^[ \t]*paths:/m.test(folder.text(config))) return [];
  const autoloaded = Object.values(folder.table("composer.json", "autoload", "psr-4")).flat();
  const paths = [...asStrings(autoloaded), "src", "app"].map((path) => path.replace(/\/$/, ""));
  return [...new Set(paths)].filter((path) => path && folder.at(path).names.size > 0).map((path) =>
    `./${path}`
  );
}

export const phpstan: Checker = {
  name: "phpstan",
  role: "typecheck",
  extensions: [".php"],
  configs: ["neon", "neon.dist", "dist.neon"].flatMap((
    ending,
  ) => [`.phpstan.${ending}`, `phpstan.${ending}`]),
  packages: ["phpstan/phpstan", "larastan/larastan", "nunomaduro/larastan"],
  calls: [{
    commands: ["phpstan analyse", "phpstan analyze", "phpstan"],
    passed: "-l= --level= -c=@ --configuration=@",
    valued: "-a --autoload-file --memory-limit --error-format",
    takesPaths: true,
    unless: / (-b|--generate-baseline|clear-result-cache|diagnose)[ =]/,
  }],
  // Laravel's pao package rewrites the report when it finds itself run by an agent.
  env: { PAO_DISABLE: "1" },
  check: (job) =>
    // Its result cache lies in the temp folder, and must not be shared between trees.
    job.run(["analyse", ...FLAGS, ...job.flags, ...pathsOf(job)], {
      env: { TMPDIR: job.cache, TMP: job.cache },
    }),
  harmlessFailure: /No files found to analyse/,
  read({ stdout }) {
    const { files } = asObject(jsonIn(stdout));
    if (!files) return undefined;
    return Object.entries(asObject(files)).flatMap(([path, report]) =>
      asArray(asObject(report).messages).map(asObject).map((each) => {
        // An error in a trait is filed under the trait's path and the class that uses it.
        const file = path.replace(/ \(in context of .*\)$/, "");
        const hides = `${each.message}`.startsWith("Syntax error") ? "project" : undefined;
        return finding({ ...each, file, code: each.identifier }, hides);
      })
    );
  },
};
