import { linesOf } from "../diagnostics.ts";
import type { Formatter, Stack } from "../tool.ts";
import { goBuild, goVet, isTestData } from "./checkers.ts";
import { golangciLint } from "./golangci.ts";
import { workspaceOf } from "./workspace.ts";

const gofmt: Formatter = {
  name: "gofmt",
  extensions: [".go"],
  standard: true,
  skips: isTestData,
  pipes: true,
  command: () => ({ args: [] }),
  syntaxError: /^<standard input>:\d+:\d+: /m,
};

export const go: Stack = {
  name: "Go",
  markers: ["go.mod"],
  checkers: [goBuild, goVet, golangciLint],
  formatters: [gofmt],
  packageName: (folder) => /^module[ \t]+"?([^\s"]+)/m.exec(folder.text("go.mod"))?.[1],
  dependencies: (folder) =>
    linesOf(folder.text("go.mod")).flatMap((line) =>
      /^\s*(?:require\s+)?(\S+) v\d/.exec(line)?.[1] ?? []
    ),
  // In a workspace, a module may import any other without requiring it.
  workspaceOf,
};
