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
  // What satisfies these stricter tools satisfies gofmt.
  calls: [{
    commands: ["gofmt", "go fmt", "go-fmt", "goimports", "go-imports", "gofumpt"],
    passed: "-s",
    takesPaths: true,
    verifies: /^(?!.* -w ).* -[ld] /s,
  }],
  command: () => ({ args: [] }),
  syntaxError: /^<standard input>:\d+:\d+: /m,
};

export const stack: Stack = {
  name: "Go",
  markers: ["go.mod"],
  checkers: [goBuild, goVet, golangciLint],
  formatters: [gofmt],
  packageName: (folder) => /^module[ \t]+"?([^\s"]+)/m.exec(folder.text("go.mod"))?.[1],
  dependencies: (folder) =>
    linesOf(folder.text("go.mod")).flatMap((line) =>
      /^\s*(?:require\s+)?(\S+) v\d/.exec(line)?.[1] ?? []
    ),
  usesRelease: (folder, name) =>
    !linesOf(folder.text("go.mod")).some((line) =>
      /^\s*(?:replace\s+)?(\S+)(?: v\S+)?\s+=>\s+"?[./]/.exec(line)?.[1] === name
    ),
  // In a workspace, a module may import any other without requiring it.
  workspaceOf,
};
