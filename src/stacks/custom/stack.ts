import type { DescribedStack } from "../../config/model.ts";
import { realPath } from "../../platform/files.ts";
import { isObject } from "../../platform/json.ts";
import { isWithin } from "../../platform/paths.ts";
import type { Folder } from "../folder.ts";
import { hasExtension } from "../walk.ts";

export type CustomCommand = readonly [program: string, ...args: string[]];

export interface CustomStack {
  /** Where its commands run. */
  readonly project: Folder;
  readonly typecheck?: CustomCommand;
  readonly lint?: CustomCommand;
  readonly lintFile?: CustomCommand;
  readonly format?: CustomCommand;
  /** Undefined when every file concerns it. */
  readonly extensions?: readonly string[];
  readonly lockfiles: readonly string[];
}

/** Reads what the user's function returned. Throws, naming the part that is wrong. */
export function readStack(value: unknown, project: Folder): CustomStack | undefined {
  if (!value) return undefined;
  if (!isObject(value)) throw new Error("the function must return null or an object");
  const extensions = readList(value.sourceExtensions, "sourceExtensions");
  return {
    project,
    typecheck: readCommand(value.typecheck, "typecheck"),
    lint: readCommand(value.lint, "lint"),
    lintFile: readCommand(value.lintFile, "lintFile"),
    format: readCommand(value.format, "format"),
    extensions: extensions.length > 0
      ? extensions.map((each) => each.replace(/^\*?\.?/, "."))
      : undefined,
    lockfiles: readList(value.lockfiles, "lockfiles"),
  };
}

/** The config's stack, if it reaches `start`. */
export function describedStack(described: DescribedStack, start: Folder): CustomStack | undefined {
  const { folder, typecheck, lint, lintFile, format, ...lists } = described;
  const project = folder ? start.root.at(realPath(folder)) : start.root;
  if (!isWithin(project.path, start.path)) return undefined;
  const commands = Object.entries({ typecheck, lint, lintFile, format })
    .map(([name, words]) => [name, words && { cmd: words[0], args: words.slice(1) }]);
  const isInTree = project.lineage().length > 0;
  return readStack({ ...lists, ...Object.fromEntries(commands) }, isInTree ? project : start.root);
}

function readList(value: unknown, name: string): string[] {
  const list = value ?? [];
  if (Array.isArray(list) && list.every((item) => typeof item === "string")) return list;
  throw new Error(`${name} must be a list of strings`);
}

function readCommand(value: unknown, name: string): CustomCommand | undefined {
  if (!value) return undefined;
  if (!isObject(value) || typeof value.cmd !== "string" || !value.cmd) {
    throw new Error(`${name} must be { cmd, args }`);
  }
  return [value.cmd, ...readList(value.args, `${name}.args`)];
}

/** Whether the stack takes `file` from built-in detection. One with no command takes none. */
export function takesFile(stack: CustomStack | undefined, file: string): boolean {
  if (!stack || !(stack.typecheck ?? stack.lint ?? stack.lintFile ?? stack.format)) return false;
  return !stack.extensions || hasExtension(file, stack.extensions);
}
