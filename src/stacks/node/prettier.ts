import type { Formatter } from "../tool.ts";
import { COMPONENTS, SCRIPTS } from "./extensions.ts";
import { packageKey, scriptNames } from "./package.ts";

/** The configs of formatters that Clawback does not run. */
const OTHER_FORMATTERS = ["dprint.json", "dprint.jsonc", ".dprint.json"];

export const prettier: Formatter = {
  name: "prettier",
  extensions: [
    ...SCRIPTS,
    ...COMPONENTS,
    ...[".json", ".jsonc", ".json5", ".yaml", ".yml", ".md", ".mdx", ".graphql", ".gql"],
    ...[".css", ".scss", ".less", ".html"],
  ],
  configs: [
    ...["", ".json", ".json5", ".yaml", ".yml", ".toml"].map((ending) => `.prettierrc${ending}`),
    ...scriptNames(".prettierrc"),
    ...scriptNames("prettier.config"),
  ],
  section: packageKey("prettier"),
  packages: ["prettier"],
  pipes: true,
  calls: [{
    commands: ["prettier"],
    passed: "--config=@ --ignore-path=@ --parser= --print-width= --tab-width= --trailing-comma= " +
      "--arrow-parens= --prose-wrap= --quote-props= --use-tabs --*single-quote --no-semi " +
      "--no-bracket-spacing --bracket-same-line --no-config --no-editorconfig " +
      "--config-precedence= --object-wrap= --*-sensitivity= --embedded-language-formatting= " +
      "--experimental-ternaries --experimental-operator-position= --single-attribute-per-line " +
      "--vue-indent-script-and-style --check-ignore-pragma",
    valued: "--cache-location --log-level --plugin",
    takesPaths: true,
    verifies: / (--check|-c|-l|--list-different) /,
    unless: / (--plugin|--require-pragma|!)/,
  }],
  listing: ["--list-different", "--ignore-unknown"],
  skips: ({ config, project }) =>
    !config && project.lineage().some((folder) => folder.find(OTHER_FORMATTERS)),
  command: (path, { folder, use }) => ({
    args: ["--ignore-unknown", "--stdin-filepath", path],
    // It reads the ignore file of the folder that it runs in, and no other.
    cwd:
      (use
        ? folder.root.at(use.folder ?? "")
        : folder.folderOf(path).nearestWith(".prettierignore"))?.path,
  }),
  syntaxError: /SyntaxError: .*\(\d+:\d+\)/,
};
