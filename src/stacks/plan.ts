// From changed files to the checks that they call for.
import type { Machine } from "../platform/machine.ts";
import { basename, join } from "../platform/paths.ts";
import { asProjectRuns } from "./as_project.ts";
import type { Plan, ToolScope } from "./check.ts";
import { customChecks, extraChecks } from "./custom/checks.ts";
import { detectCustomStacks } from "./custom/detect.ts";
import type { CustomStack } from "./custom/stack.ts";
import { dependentsOf } from "./dependents.ts";
import {
  choose,
  chooseAsUsed,
  type CommandReader,
  type Project,
  projectsOf,
  repositoryWithCommands,
} from "./detect.ts";
import type { Folder } from "./folder.ts";
import type { Repository } from "./repository.ts";
import { checkOf, idOf } from "./run_checker.ts";
import { STACKS } from "./stacks.ts";
import { styleChecks } from "./style.ts";
import { syntaxChecks } from "./syntax/check.ts";
import type { Checker, Need, Stack } from "./tool.ts";
import { usualUseOn } from "./uses.ts";
import { hasExtension } from "./walk.ts";

/** The checks that `changed` files call for. They are relative to `root`, and may be deleted. */
export async function planChecks(
  root: string,
  changed: readonly string[],
  scope: ToolScope,
  readCommands?: CommandReader,
): Promise<Plan> {
  const repository = await repositoryWithCommands(root, scope.machine, readCommands);
  const folderOf = (file: string) => repository.root.folderOf(file);
  const custom = await detectCustomStacks(changed.map(folderOf), scope);
  const claimed: [string, CustomStack][] = [];
  const others: string[] = [];
  for (const file of changed) {
    const stack = custom.taking(file, folderOf(file));
    if (stack) claimed.push([file, stack]);
    else others.push(file);
  }
  const needs = await needsOf(others, repository, scope.machine);
  const checks = [
    ...needs.map(({ choice, files }) => checkOf(choice, scope, files)),
    ...syntaxChecks(repository.root, others),
    ...styleChecks(others, repository, scope),
    ...customChecks(claimed, scope),
    ...changed.length > 0 ? extraChecks(repository.root, scope) : [],
  ];
  const projects = [...new Set(others.map(folderOf))].flatMap(projectsOf);
  const problems = projects.flatMap(({ stack, folder }) => stack.problem?.(folder) ?? []);
  return { checks, problems: [...custom.problems, ...new Set(problems)] };
}

async function needsOf(
  changed: readonly string[],
  repository: Repository,
  machine: Machine,
): Promise<Need[]> {
  const needs: Need[] = [];
  const touched = new Map<Stack, Set<Folder>>();
  const own = changed.filter((file) => repository.owns(file));
  for (const file of own) {
    for (const project of projectsOf(repository.root.folderOf(file))) {
      const { stack, folder } = project;
      for (const tool of stack.checkers) {
        const need = needOf(tool, file, project, repository, machine);
        if (need) needs.push(need);
        if (tool.role === "typecheck" && (need || hasExtension(file, tool.extensions))) {
          touched.set(stack, (touched.get(stack) ?? new Set<Folder>()).add(folder));
        }
      }
    }
  }
  const addUser = (tool: Checker, project: Project | undefined, start: Folder) => {
    const choice = project && choose(tool, project, start, machine);
    if (choice) needs.push({ choice, edited: [] });
  };
  for (const [stack, folders] of touched) {
    const typeCheckers = stack.checkers.filter(({ role }) => role === "typecheck");
    for (const folder of await dependentsOf(folders, stack, repository)) {
      for (const tool of typeCheckers) addUser(tool, { stack, folder }, folder);
    }
  }
  for (const tool of STACKS.flatMap(({ checkers }) => checkers)) {
    const files = own.filter((file) => hasExtension(file, tool.extensions));
    for (const folder of files.length > 0 && await tool.usersOf?.(files, repository) || []) {
      addUser(tool, projectsOf(folder).find(({ stack }) => stack.checkers.includes(tool)), folder);
    }
  }
  const expanded = await Promise.all(
    merge(needs).map(async (need) => {
      const choices = await need.choice.tool.expand?.(need.choice, repository) ?? [need.choice];
      return choices.map((choice) => ({ ...need, choice }));
    }),
  );
  return merge(await asProjectRuns(merge(expanded.flat()), repository, machine));
}

function needOf(
  tool: Checker,
  file: string,
  project: Project,
  repository: Repository,
  machine: Machine,
): Need | undefined {
  const start = repository.root.folderOf(file);
  const name = basename(file);
  const { markers, lockfiles = [] } = project.stack;
  const isSource = hasExtension(name, tool.extensions);
  const isManifest = markers.includes(name) || lockfiles.includes(name);
  const isConfig = tool.configs?.includes(name) || tool.section?.(start) === name;
  if (!isSource && !isManifest && !isConfig && !tool.dependsOn?.(file, start.root)) {
    return undefined;
  }
  const use = isSource ? usualUseOn(file, tool, repository) : undefined;
  const choice = chooseAsUsed(tool, project, start, use, machine);
  const edited = [file];
  if (!choice) return undefined;
  if (!tool.perFile) return { choice, edited };
  if (tool.skips?.(choice, join(start.path, name))) return undefined;
  if (isConfig) return { choice, edited };
  return isSource && start.has(name) ? { choice, files: edited, edited } : undefined;
}

/** One need per tool, project and manner. The whole project takes in any list of files. */
function merge(needs: readonly Need[]): Need[] {
  return [...Map.groupBy(needs, ({ choice }) => idOf(choice)).values()].map((same) => ({
    choice: same[0].choice,
    edited: [...new Set(same.flatMap(({ edited }) => edited))],
    files: same.every(({ files }) => files) ? same.flatMap(({ files = [] }) => files) : undefined,
  }));
}
