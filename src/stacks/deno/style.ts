import { asObject } from "../../platform/json.ts";
import { entriesIn, finding, firstLine } from "../diagnostics.ts";
import { SCRIPTS } from "../node/extensions.ts";
import { stack as node } from "../node/stack.ts";
import type { Checker, Formatter } from "../tool.ts";
import { denoProgram } from "./program.ts";

const NO_FILES = /No target files found/;

export const denoLint: Checker = {
  ...denoProgram,
  name: "deno lint",
  role: "lint",
  perFile: true,
  extensions: SCRIPTS,
  calls: [{
    commands: ["deno lint"],
    passed: "--rules-tags= --rules-include= --rules-exclude= --ignore=",
    valued: "-c --config",
    takesPaths: true,
  }],
  check: ({ run, targets, flags }) => run(["lint", "--json", ...flags, ...targets]),
  read({ stdout }) {
    const unparsed = (entriesIn(stdout, "errors") ?? []).map(
      ({ file_path: file, message: text }) => {
        const line = /:(\d+):\d+$/m.exec(`${text}`)?.[1];
        return finding({ file, line, message: firstLine(text).replace(/ at file:.*/, "") }, "file");
      },
    );
    return entriesIn(stdout, "diagnostics")?.map((each) => {
      const { line, col: column } = asObject(asObject(each.range).start);
      return finding({ ...each, file: each.filename, line, column });
    }).concat(unparsed);
  },
  harmlessFailure: NO_FILES,
};

export const denoFmt: Formatter = {
  ...denoProgram,
  name: "deno fmt",
  extensions: [...SCRIPTS, ".json", ".jsonc", ".md", ".css", ".html", ".yaml", ".yml"],
  // A project with a formatter of its own has not asked for this one, unless it configures it.
  skips: ({ folder, config = "" }) =>
    !folder.value(config, "fmt") &&
    node.formatters.some(({ configs = [] }) => folder.find(configs)),
  calls: [{
    commands: ["deno fmt"],
    passed:
      "--ignore= --line-width= --indent-width= --prose-wrap= --use-tabs --single-quote --no-semicolons",
    valued: "-c --config",
    takesPaths: true,
    verifies: / --check /,
  }],
  listing: ["fmt", "--check"],
  // On standard input it would forget its excludes.
  command: (path) => ({ args: ["fmt", "--quiet", path] }),
  syntaxError: /Error formatting/,
  harmlessFailure: NO_FILES,
};
