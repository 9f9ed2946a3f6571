import { asStrings } from "../../platform/json.ts";
import type { Formatter } from "../tool.ts";
import { NO_BYTECODE } from "./environment.ts";
import { PYPROJECT, PYTHON, toolTable } from "./project.ts";

const EXCLUDES = ["exclude", "extend-exclude", "extend_exclude", "force-exclude", "force_exclude"];

export const black: Formatter = {
  name: "black",
  extensions: PYTHON,
  section: toolTable("black"),
  packages: ["black"],
  env: NO_BYTECODE,
  pipes: true,
  calls: [{
    commands: ["black", "black-jupyter"],
    passed: "--config=@ -l= --line-length= -t= --target-version= -S -C --skip-* --preview",
    takesPaths: true,
    verifies: / --check /,
    unless: / --(extend-|force-)?exclude/,
  }],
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
