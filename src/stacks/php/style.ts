// Pint is built on PHP CS Fixer, and reports as it does.
import { asArray, asObject, asStrings } from "../../platform/json.ts";
import { basename, relative } from "../../platform/paths.ts";
import type { Exited } from "../../platform/process.ts";
import type { Diagnostic } from "../check.ts";
import { matchesPattern } from "../excludes.ts";
import { finding, jsonIn } from "../diagnostics.ts";
import type { Checker, Choice, Formatter, Tool } from "../tool.ts";

const message = "The file does not follow the project's code style.";
const DRY_RUN = ["fix", "--dry-run", "--format=json", "--verbose", "--using-cache=no"];

/** A report names the rules that a file breaks, and no lines. */
function read({ stdout }: Exited): Diagnostic[] | undefined {
  const report = asObject(jsonIn(stdout));
  if (!report.files && !report.result && !report.status) return undefined;
  return asArray(report.files).map(asObject).flatMap((each) => {
    const rules = asStrings(each.appliedFixers ?? each.fixers);
    const file = each.name ?? each.path;
    return (rules.length > 0 ? rules : [""]).map((code) => finding({ file, code, message }));
  });
}

const pint = {
  name: "pint",
  extensions: [".php"],
  configs: ["pint.json"],
  packages: ["laravel/pint"],
  skips({ folder }: Choice<Tool>, path: string): boolean {
    const list = (key: string) => asStrings(folder.value("pint.json", key));
    const folders = ["storage/", "bootstrap/cache/", "build/"].map((name) => `/${name}`);
    const paths = [...folders, ...list("exclude"), ...list("notPath")];
    const names = ["*.blade.php", "_ide_helper*.php", ".*", ...list("notName")];
    return matchesPattern(paths, relative(folder.path, path)) ||
      matchesPattern(names, basename(path));
  },
};

export const pintTest: Checker = {
  ...pint,
  role: "lint",
  perFile: true,
  // Only when verbose does it name the rules.
  check: ({ run, targets, cache }) =>
    run(["--test", "--format=json", "-v", ...targets], { env: { TMPDIR: cache, TMP: cache } }),
  read,
};

export const pintFormat: Formatter = {
  ...pint,
  command: (path) => ({ args: [path] }),
  syntaxError: /Parse error|syntax error/i,
};

export const phpCsFixer: Checker = {
  name: "php-cs-fixer",
  role: "lint",
  perFile: true,
  extensions: [".php"],
  configs: [".php-cs-fixer.php", ".php-cs-fixer.dist.php"],
  packages: ["friendsofphp/php-cs-fixer", "php-cs-fixer/shim"],
  async check({ run, targets, choice: { config } }) {
    const args = [...DRY_RUN, "--no-interaction"];
    // A named file would bypass the config's finder.
    if (config) {
      return run([...args, `--config=./${config}`, "--path-mode=intersection", ...targets]);
    }
    // Without a config it refuses more than one path.
    const findings: Diagnostic[] = [];
    for (const target of targets) findings.push(...await run([...args, target]));
    return findings;
  },
  read,
};
