// The command that would bring a generated file up to date. It is only named, never run.
import { readText } from "../../platform/files.ts";
import { extname, join, relative } from "../../platform/paths.ts";
import { isDependencyFolder, isOutputFolder } from "../../stacks/languages.ts";
import { type Folder, STACKS } from "../../stacks/mod.ts";
import { findTask, tasksIn } from "../../tasks/sources.ts";

const GENERATORS = new Map(STACKS.flatMap(({ generators = {} }) => Object.entries(generators)));
const GENERATES = /gen(erate)?\b|proto|prisma|openapi|graphql/i;

export function commandToRegenerate(path: string, root: Folder): string | undefined {
  const steps = relative(root.path, path).split("/");
  const within = (command: string, folder: string) =>
    folder ? `cd ${folder} && ${command}` : command;
  const generator = steps.map((step) => GENERATORS.get(step)).find(Boolean);
  if (generator) {
    const top = steps.findIndex((step) => GENERATORS.has(step) || isDependencyFolder(step));
    return within(generator, steps.slice(0, top).join("/"));
  }
  const isBuilt = steps.some((step) => isOutputFolder(step) || step === "lib");
  const start = root.folderOf(path);
  const asTyped = (call: string) =>
    STACKS.reduce((words, it) => it.asTyped?.(words, start) ?? words, call);
  for (const folder of start.lineage()) {
    const tasks = [...folder.names].flatMap((name) => tasksIn(join(folder.path, name), readText))
      .filter(({ name }) => !/clean|watch|check|lint|test|dev\b|^(pre|post)/.test(name));
    const own = relative(folder.path, path).replace(/\.[\w.]+$/, "");
    const fitting = [
      tasks.filter(({ name }) =>
        isBuilt ? /^build([:_-](dts|types))?$/.test(name) : GENERATES.test(name)
      ),
      tasks.filter(({ source, name }) =>
        findTask(source, name, folder.path, readText)?.commands.includes(own)
      ),
    ].find(({ length }) => length > 0);
    const calls = fitting?.slice(0, isBuilt ? 2 : 1)
      .map(({ call, name }) => `${asTyped(call)} ${name}`);
    if (calls) return within(calls.join(" && "), folder.relativePath);
  }
  return STACKS.find(({ imports }) => imports?.extensions.includes(extname(path)))?.generateCommand;
}
