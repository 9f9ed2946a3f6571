import { asStrings } from "../../platform/json.ts";
import { dirname, relative } from "../../platform/paths.ts";
import { matchesPattern } from "../excludes.ts";
import type { Folder } from "../folder.ts";
import type { Formatter } from "../tool.ts";
import { MANIFEST_PATH } from "./calls.ts";
import { editionOf, OFFLINE } from "./manifest.ts";

/** `cargo fmt` follows the crate's modules, and so never sees a test's input. */
const isCompiled = (path: string, crate: Folder): boolean =>
  /^(src\/|((tests|examples|benches)\/)?[^/]+$)/.test(relative(crate.path, path)) ||
  crate.folderOf(path).find(["main.rs", "lib.rs", "mod.rs"]) !== undefined;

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
    movesTo: MANIFEST_PATH,
  }],
  skips: ({ folder, project, config = "", use }, path) =>
    (use !== undefined && !isCompiled(path, project)) ||
    matchesPattern(asStrings(folder.value(config, "ignore")), relative(folder.path, path)),
  command: (path, { project }) => ({ args: ["--edition", editionOf(project)], cwd: dirname(path) }),
  syntaxError: /--> <stdin>/,
};
