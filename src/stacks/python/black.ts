import { asStrings } from "../../platform/json.ts";
import { relative } from "../../platform/paths.ts";
import { matchesPattern } from "../excludes.ts";
import type { Formatter } from "../tool.ts";
import { NO_BYTECODE } from "./environment.ts";
import { PYPROJECT, PYTHON, toolTable } from "./project.ts";

const EXCLUDES = ["exclude", "extend-exclude", "extend_exclude", "force-exclude", "force_exclude"];
const USUALLY_EXCLUDED = ["build", "_build", "dist", "buck-out", "venv"];

export const black: Formatter = {
  name: "black",
  extensions: PYTHON,
  section: toolTable("black"),
  packages: ["black"],
  env: NO_BYTECODE,
  pipes: true,
  calls: [{
    commands: ["black", "black-jupyter"],
    passed:
      "--config=@ -l= --line-length= -t= --target-version= -S -C --skip-* --preview -x --unstable --enable-unstable-feature=",
    takesPaths: true,
    verifies: / --check /,
    unless: / --((extend-|force-)?exclude|include)/,
  }],
  skips: ({ folder }, path) =>
    folder.value(PYPROJECT, "tool", "black", "exclude") === undefined &&
    matchesPattern(USUALLY_EXCLUDED, relative(folder.path, path)),
  listing: ["--check"],
  command(path, { folder }) {
    // Of its excludes, only this option holds for a named file. A pattern of several lines is verbose.
    const patterns = asStrings(EXCLUDES.map((key) => folder.value(PYPROJECT, "tool", "black", key)))
      .filter(Boolean).map((pattern) =>
        pattern.includes("\n") ? `(?x:${pattern.replace(/^\s*\(\?x\)/, "")}\n)` : `(?:${pattern})`
      );
    const excludes = patterns.length > 0 ? ["--force-exclude", patterns.join("|")] : [];
    return { args: ["--quiet", ...excludes, "--stdin-filename", path, "-"] };
  },
  syntaxError: /cannot (format|parse)/i,
};
