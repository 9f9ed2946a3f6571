import { relative } from "../../platform/paths.ts";
import type { Diagnostic } from "../check.ts";
import { matchesPattern } from "../excludes.ts";
import { linesOf } from "../diagnostics.ts";
import type { Checker } from "../tool.ts";
import { NO_BYTECODE } from "./environment.ts";
import { iniSection } from "./project.ts";

const DIAGNOSTIC = /^(\S.*?):(\d+):(\d+): ([A-Z]+\d+) (.*)$/;

export const flake8: Checker = {
  name: "flake8",
  role: "lint",
  perFile: true,
  earlierText: "stdin",
  extensions: [".py"],
  configs: [".flake8"],
  section: (folder) =>
    ["setup.cfg", "tox.ini"].find((name) => iniSection(folder.text(name), "flake8")),
  packages: ["flake8"],
  env: NO_BYTECODE,
  skips({ folder, config = "" }, path) {
    const { exclude = "", extend_exclude = "" } = iniSection(folder.text(config), "flake8") ?? {};
    // Its star also matches a slash.
    const patterns = `${exclude},${extend_exclude}`.split(/[\s,]+/).map((each) =>
      each.replace(/^\*\//, "**/")
    );
    return matchesPattern(patterns, relative(folder.path, path));
  },
  calls: [{
    commands: ["flake8"],
    passed:
      "--config=@ --select= --extend-select= --ignore= --extend-ignore= --per-file-ignores= " +
      "--max-line-length= --max-complexity=",
    valued: "--exclude --extend-exclude --output-file --format",
    takesPaths: true,
    // It fails on any finding.
    strict: /^(?!.* --(?:extend-)?exclude)/s,
    unless: / --exit-zero /,
  }],
  check: ({ run, targets, flags, text }) =>
    run([
      "--format=default",
      ...flags,
      ...(text === undefined ? targets : ["--stdin-display-name", targets[0], "-"]),
    ], { stdin: text }),
  read: ({ stdout }) =>
    linesOf(stdout).flatMap((text): Diagnostic[] => {
      const [, file, line, column, code, message] = DIAGNOSTIC.exec(text) ?? [];
      if (!file) return [];
      // Its W codes are warnings by name, whatever its exit code.
      const severity = code.startsWith("W") ? "warning" : "error";
      const hides = code === "E999" ? "file" : undefined;
      return [{ file, line: Number(line), column: Number(column), code, message, severity, hides }];
    }),
};
