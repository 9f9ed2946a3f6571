// The command that would bring a generated file up to date. It is only named, never run.
import { readText } from "../platform/files.ts";
import { dirname, join, relative } from "../platform/paths.ts";
import { isOutputFolder } from "../stacks/languages.ts";
import type { Folder } from "../stacks/mod.ts";
import { findTask, tasksIn } from "../tasks/sources.ts";

/** By the folder that a framework writes to. */
const FRAMEWORKS: Readonly<Record<string, string>> = {
  ".next": "npx next typegen",
  ".nuxt": "npx nuxi prepare",
  ".svelte-kit": "npx svelte-kit sync",
  ".astro": "npx astro sync",
  ".react-router": "npx react-router typegen",
  ".prisma": "npx prisma generate",
};
const MANAGERS = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun" };
const GENERATES = /gen(erate)?\b|proto|prisma|openapi|graphql/i;

export function commandToRegenerate(path: string, root: Folder): string | undefined {
  const steps = relative(root.path, path).split("/");
  const within = (command: string, folder: string) =>
    folder ? `cd ${folder} && ${command}` : command;
  const mark = steps.findIndex((step) => Object.hasOwn(FRAMEWORKS, step));
  if (mark >= 0) {
    const folder = steps.slice(0, mark).join("/").replace(/\/?node_modules.*/, "");
    return within(FRAMEWORKS[steps[mark]], folder);
  }
  const isBuilt = steps.some((step) => isOutputFolder(step) || step === "lib");
  const lineage = root.at(dirname(path)).lineage();
  const manager = Object.entries(MANAGERS).find(([name]) => lineage.some((each) => each.has(name)));
  for (const folder of lineage) {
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
      .map(({ call, name }) => `${call.replace("npm", manager?.[1] ?? "npm")} ${name}`);
    if (calls) return within(calls.join(" && "), folder.relativePath);
  }
  return path.endsWith(".go") ? "go generate ./..." : undefined;
}
