import { relative } from "../../platform/paths.ts";
import { finding, linesMatching } from "../diagnostics.ts";
import { matchesPattern } from "../excludes.ts";
import type { Checker } from "../tool.ts";
import { NO_BYTECODE } from "./environment.ts";
import { iniSection } from "./project.ts";

const DIAGNOSTIC =
  /^(?<file>\S.*?):(?<line>\d+):(?<column>\d+): (?<code>[A-Z]+\d+) (?<message>.*)$/;

/** For a file that is named, it would not look at the folders above. Its star also matches a slash. */
const isExcluded = (lists: readonly string[], file: string): boolean =>
  matchesPattern(lists.join().split(/[\s,]+/).map((each) => each.replace(/^\*\//, "**/")), file);

export const flake8: Checker = {
  name: "flake8",
  role: "lint",
  perFile: true,
  stdinAs: (name) => ["--stdin-display-name", name, "-"],
  extensions: [".py"],
  configs: [".flake8"],
  section: (folder) =>
    ["setup.cfg", "tox.ini"].find((name) => iniSection(folder.text(name), "flake8")),
  packages: ["flake8"],
  env: NO_BYTECODE,
  skips({ folder, config = "" }, path) {
    const { exclude = "", extend_exclude = "" } = iniSection(folder.text(config), "flake8") ?? {};
    return isExcluded([exclude, extend_exclude], relative(folder.path, path));
  },
  calls: [{
    commands: ["flake8"],
    passed:
      "--config=@ --select= --extend-select= --ignore= --extend-ignore= --per-file-ignores= " +
      "--max-line-length= --max-complexity= --builtins= --exclude= --extend-exclude=",
    valued: "--output-file --format",
    takesPaths: true,
    // It fails on any finding.
    strict: /^/,
    unless: / --exit-zero /,
  }],
  async check({ run, targets, flags, folder, choice: { use } }) {
    const lists = use?.options.flatMap(({ name, value = "" }) =>
      /exclude$/.test(name) ? value : []
    );
    return (await run(["--format=default", ...flags, ...targets]))
      .filter(({ file }) => !isExcluded(lists ?? [], relative(folder.path, file)));
  },
  read: ({ stdout }) =>
    linesMatching(DIAGNOSTIC, stdout).map((each) => {
      // Its W codes are warnings by name, whatever its exit code.
      const severity = each.code.startsWith("W") ? "warning" : "error";
      return finding({ ...each, severity }, each.code === "E999" ? "file" : undefined);
    }),
};
