import { asArray, asNumber, asObject, asString } from "../../platform/json.ts";
import type { Diagnostic } from "../check.ts";
import { jsonIn } from "../diagnostics.ts";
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
    const { diagnostics, errors } = asObject(jsonIn(stdout));
    if (!Array.isArray(diagnostics)) return undefined;
    const findings = diagnostics.map(asObject).map((each): Diagnostic => {
      const start = asObject(asObject(each.range).start);
      return {
        file: asString(each.filename) ?? "",
        line: asNumber(start.line) ?? 0,
        column: asNumber(start.col),
        code: asString(each.code) ?? "",
        message: asString(each.message) ?? "",
        severity: "error",
      };
    });
    const unparsed = asArray(errors).map(asObject).map((each): Diagnostic => {
      const text = asString(each.message) ?? "";
      return {
        file: asString(each.file_path) ?? "",
        line: Number(/:(\d+):\d+$/m.exec(text)?.[1] ?? 0),
        code: "",
        message: text.split("\n", 1)[0].replace(/ at file:.*/, ""),
        severity: "error",
        hides: "file",
      };
    });
    return [...findings, ...unparsed];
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
