import { asStrings } from "../../platform/json.ts";
import { dirname, relative } from "../../platform/paths.ts";
import { matchesPattern } from "../excludes.ts";
import type { Formatter } from "../tool.ts";
import { editionOf, OFFLINE } from "./manifest.ts";

export const rustfmt: Formatter = {
  name: "rustfmt",
  extensions: [".rs"],
  configs: ["rustfmt.toml", ".rustfmt.toml"],
  standard: true,
  env: OFFLINE,
  // Given a path, it would follow `mod` into other files.
  pipes: true,
  calls: [{
    commands: ["cargo fmt", "cargo-fmt", "rustfmt", "fmt"],
    passed: "--config=",
    verifies: / --check /,
    unless: / (-p|--package|--config-path)[ =]/,
  }],
  skips: ({ folder, config = "" }, path) =>
    matchesPattern(asStrings(folder.value(config, "ignore")), relative(folder.path, path)),
  command: (path, { project }) => ({ args: ["--edition", editionOf(project)], cwd: dirname(path) }),
  syntaxError: /--> <stdin>/,
};
