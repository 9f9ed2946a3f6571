// Which projects a folder belongs to, which tools they chose, and where those are installed.
import type { Machine } from "../platform/machine.ts";
import { findProgram, pathFolders } from "../platform/process.ts";
import { declaredBy } from "./dependents.ts";
import { type Folder, pathIn } from "./folder.ts";
import { isDependencyFolder, isVendorFolder } from "./languages.ts";
import { type ProjectCommand, Repository } from "./repository.ts";
import { STACKS } from "./stacks.ts";
import type { Choice, Stack, Tool, Use } from "./tool.ts";
import { hasExtension } from "./walk.ts";

export interface Project {
  readonly stack: Stack;
  readonly folder: Folder;
}

/** The nearest project of each family of stacks, nearest first. */
export function projectsOf(start: Folder): Project[] {
  const projects = new Map<string, Project>();
  for (const folder of start.lineage()) {
    for (const stack of STACKS) {
      const family = stack.family ?? stack.name;
      if (projects.has(family) || !folder.find(stack.markers) || stack.declines?.(folder)) continue;
      projects.set(family, { stack, folder });
    }
  }
  return [...projects.values()];
}

/** A `vendor` folder deeper in a project is its own code, such as a shop's pages for vendors. */
export function isThirdParty(root: Folder, file: string): boolean {
  const steps = file.split("/").slice(0, -1);
  const isProject = (folder: Folder) =>
    folder === root || STACKS.some(({ markers }) => folder.find(markers));
  return steps.some((name, i) =>
    isVendorFolder(name)
      ? isProject(root.at(steps.slice(0, i).join("/")))
      : isDependencyFolder(name)
  );
}

export const repositoryAt = (root: string): Repository => new Repository(root, isThirdParty);

/** Reads a project's scripts. That takes the shell's reader, which lies above this folder. */
export type CommandReader = (
  root: string,
  files: readonly string[],
  machine: Machine,
) => Promise<ProjectCommand[]>;

export async function repositoryWithCommands(root: string, machine: Machine, read?: CommandReader) {
  const repository = repositoryAt(root);
  repository.commands = await read?.(root, await repository.files(), machine) ?? [];
  return repository;
}

/** The nearest config counts first, then a declared dependency, then the toolchain. */
export function choose<T extends Tool>(
  tool: T,
  { stack, folder: project }: Project,
  start: Folder,
  machine: Machine,
): Choice<T> | undefined {
  const choice = { tool, stack, project };
  for (const folder of start.lineage()) {
    const config = folder.find(tool.configs ?? []) ?? tool.section?.(folder);
    if (config) return { ...choice, folder, config, reason: pathIn(folder, config) };
  }
  const name = tool.packages &&
    declaredBy(project, stack).find((it) => tool.packages?.includes(it));
  if (name) return { ...choice, folder: project, reason: `the dependency ${name}` };
  if (!tool.standard || (tool.component && !findProgram(tool.component, machine))) return undefined;
  const config = project.find(stack.markers) ?? "";
  return { ...choice, folder: project, config, reason: pathIn(project, config) };
}

/** Of the tools that `toolsOf` a stack gives, those chosen for `name` in `start`, skipped or not. */
export function chosenFor<T extends Tool>(
  start: Folder,
  name: string,
  toolsOf: (stack: Stack) => readonly T[],
  machine: Machine,
  useOf?: (tool: T) => Use | undefined,
): Choice<T>[] {
  return projectsOf(start).flatMap((project) =>
    toolsOf(project.stack).filter((tool) => hasExtension(name, tool.extensions)).flatMap((tool) => {
      const use = useOf?.(tool);
      const choice = chooseAsUsed(tool, project, start, use, machine);
      return choice ? { ...choice, use } : [];
    })
  );
}

/** A tool that only a script chose counts if it is here: the script may fetch it when it runs. */
export function chooseAsUsed<T extends Tool>(
  tool: T,
  project: Project,
  start: Folder,
  use: Use | undefined,
  machine: Machine,
): Choice<T> | undefined {
  const chosen = choose(tool, project, start, machine);
  if (chosen || !use) return chosen;
  const { stack, folder } = project;
  const choice = { tool, stack, project: folder, folder, reason: use.source };
  return programOf(choice, machine) ? choice : undefined;
}

/** The project's own copy comes first, then that of each folder above it, then PATH. */
export function findInProject(
  name: string,
  project: Folder,
  stacks: readonly Stack[],
  machine: Machine,
): string | undefined {
  const own = project.lineage().flatMap((folder) =>
    stacks.flatMap((stack) => stack.programFolders?.(folder, machine) ?? [])
  );
  return findProgram(name, machine, [...own, ...pathFolders(machine)]);
}

export const programOf = ({ tool, stack, project }: Choice<Tool>, machine: Machine) =>
  findInProject(tool.program ?? tool.name, project, [stack], machine);
