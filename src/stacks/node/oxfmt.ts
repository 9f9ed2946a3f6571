import type { Formatter } from "../tool.ts";
import { prettier } from "./prettier.ts";

/** It reads the same kinds of file and the same ignore file as prettier. */
export const oxfmt: Formatter = {
  name: "oxfmt",
  extensions: prettier.extensions,
  configs: [".oxfmtrc.json", ".oxfmtrc.jsonc", "oxfmt.config.ts", "oxfmt.config.mts"],
  packages: ["oxfmt"],
  calls: [{
    commands: ["oxfmt"],
    passed: "-c=@ --config=@ --ignore-path=@ --disable-nested-config",
    takesPaths: true,
    verifies: / --(check|list-different) /,
    unless: / !/,
  }],
  pipes: true,
  command: (path, choice) => ({
    ...prettier.command(path, choice),
    args: ["--stdin-filepath", path],
  }),
  syntaxError: /[,╭][-─]\[.*:\d+:\d+\]|SyntaxError: /,
};
