import { basename, join } from "../../platform/paths.ts";
import { linesOf } from "../diagnostics.ts";
import type { ImportReader } from "../import_reader.ts";
import type { Choice, Formatter, Stack, Tool } from "../tool.ts";
import { goBuild, goVet, isTestData } from "./checkers.ts";
import { golangciLint } from "./golangci.ts";
import { moduleNameOf, workspaceOf } from "./workspace.ts";

/** `go fmt` takes one module's packages, where gofmt walks every folder. */
const isInNoPackage = ({ project, use }: Choice<Tool>, path: string): boolean =>
  use?.program === "go" && (/\/[._]/.test(path.slice(project.path.length)) ||
    project.root.at(use.folder ?? "").nearestWith("go.mod") !== project);

const gofmt: Formatter = {
  name: "gofmt",
  extensions: [".go"],
  standard: true,
  skips: (choice, path) => isTestData(choice, path) || isInNoPackage(choice, path),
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

const imports: ImportReader = {
  extensions: [".go"],
  // A file also sees the rest of its own package.
  statement: /^(?:import)?[ \t]*(?:(\w+) )?"([^"\n]+)"|^package /gm,
  read([, alias, name], folder) {
    const module = folder.nearestWith("go.mod");
    const prefix = module && moduleNameOf(module);
    if (name && !`${name}/`.startsWith(`${prefix}/`)) return [];
    const target = name ? module!.at(`.${name.slice(prefix!.length)}`) : folder;
    const inTarget = (file: string) => join(target.path, file);
    const files = [...target.names].filter((each) => /(?<!_test)\.go$/.test(each)).map(inTarget);
    const expected = files.length > 0 ? [] : ["a.go", "a.pb.go"].map(inTarget);
    return [{ names: name ? [alias ?? basename(name)] : [], stems: [], files, expected }];
  },
};

export const stack: Stack = {
  name: "Go",
  markers: ["go.mod"],
  checkers: [goBuild, goVet, golangciLint],
  formatters: [gofmt],
  imports,
  generateCommand: "go generate ./...",
  packageName: moduleNameOf,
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
