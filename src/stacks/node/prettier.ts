import { dirname } from "../../platform/paths.ts";
import type { Formatter } from "../tool.ts";
import { COMPONENTS, SCRIPTS } from "./extensions.ts";
import { packageKey, scriptNames } from "./package.ts";

export const prettier: Formatter = {
  name: "prettier",
  extensions: [
    ...SCRIPTS,
    ...COMPONENTS,
    ...[".json", ".jsonc", ".json5", ".yaml", ".yml", ".md", ".mdx", ".graphql", ".gql"],
    ...[".css", ".scss", ".less", ".html", ".hbs"],
  ],
  configs: [
    ...["", ".json", ".json5", ".yaml", ".yml", ".toml"].map((ending) => `.prettierrc${ending}`),
    ...scriptNames(".prettierrc"),
    ...scriptNames("prettier.config"),
  ],
  section: packageKey("prettier"),
  packages: ["prettier"],
  command: (path, { folder }) => ({
    args: ["--write", "--ignore-unknown", path],
    // It reads the ignore file of the folder that it runs in, and no other.
    cwd: folder.at(dirname(path)).nearestWith(".prettierignore")?.path,
  }),
  syntaxError: /SyntaxError: .*\(\d+:\d+\)/,
};
