// From changed files to the checks that they call for.
import type { Machine } from "../platform/machine.ts";
import { basename, dirname, join } from "../platform/paths.ts";
import type { Plan, ToolScope } from "./check.ts";
import { customChecks, extraChecks } from "./custom/checks.ts";
import { detectCustomStacks } from "./custom/detect.ts";
import { type CustomStack, takesFile } from "./custom/stack.ts";
import { dependentsOf } from "./dependents.ts";
import { choose, isThirdParty, type Project, projectsOf, repositoryAt } from "./detect.ts";
import type { Folder } from "./folder.ts";
import type { Repository } from "./repository.ts";
import { checkOf, idOf } from "./run_checker.ts";
import { STACKS } from "./stacks.ts";
import { syntaxChecks } from "./syntax/check.ts";
import type { Checker, Choice, Stack } from "./tool.ts";
import { hasExtension } from "./walk.ts";

/** A checker to run, with the changed files that it is to judge, or none for its whole project. */
interface Need {
  readonly choice: Choice;
  readonly files?: string[];
}

/** The checks that `changed` files call for. They are relative to `root`, and may be deleted. */
export async function planChecks(
  root: string,
  changed: readonly string[],
  scope: ToolScope,
): Promise<Plan> {
  const repository = repositoryAt(root);
  const folderOf = (file: string) => repository.root.at(dirname(file));
  const custom = await detectCustomStacks(changed.map(folderOf), scope.machine);
  const claimed: [string, CustomStack][] = [];
  const others: string[] = [];
  for (const file of changed) {
    const stack = custom.byFolder.get(folderOf(file));
    if (takesFile(stack, file)) claimed.push([file, stack]);
    else others.push(file);
  }
  const needs = await needsOf(others, repository, scope.machine);
  const checks = [
    ...needs.map(({ choice, files }) => checkOf(choice, scope, files)),
    ...syntaxChecks(repository.root, others),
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
  const own = changed.filter((file) => !isThirdParty(repository.root, file));
  for (const file of own) {
    const start = repository.root.at(dirname(file));
    for (const project of projectsOf(start)) {
      const { stack, folder } = project;
      for (const tool of stack.checkers) {
        const need = needOf(tool, file, project, start, machine);
        if (need) needs.push(need);
        if (tool.role === "typecheck" && (need || hasExtension(file, tool.extensions))) {
          touched.set(stack, (touched.get(stack) ?? new Set<Folder>()).add(folder));
        }
      }
    }
  }
  for (const [stack, folders] of touched) {
    for (const folder of await dependentsOf(folders, stack, repository)) {
      for (const tool of stack.checkers.filter(({ role }) => role === "typecheck")) {
        const choice = choose(tool, { stack, folder }, folder, machine);
        if (choice) needs.push({ choice });
      }
    }
  }
  needs.push(...await undeclaredUsers(own, repository, machine));
  const expanded = await Promise.all(
    merge(needs).map(async (need) => {
      const choices = await need.choice.tool.expand?.(need.choice, repository) ?? [need.choice];
      return choices.map((choice) => ({ ...need, choice }));
    }),
  );
  return merge(expanded.flat());
}

async function undeclaredUsers(
  changed: readonly string[],
  repository: Repository,
  machine: Machine,
): Promise<Need[]> {
  const needs: Need[] = [];
  for (const tool of STACKS.flatMap(({ checkers }) => checkers)) {
    const files = changed.filter((file) => hasExtension(file, tool.extensions));
    for (const folder of files.length > 0 && await tool.usersOf?.(files, repository) || []) {
      const project = projectsOf(folder).find(({ stack }) => stack.checkers.includes(tool));
      const choice = project && choose(tool, project, folder, machine);
      if (choice) needs.push({ choice });
    }
  }
  return needs;
}

function needOf(
  tool: Checker,
  file: string,
  project: Project,
  start: Folder,
  machine: Machine,
): Need | undefined {
  const name = basename(file);
  const { markers, lockfiles = [] } = project.stack;
  const isSource = hasExtension(name, tool.extensions);
  const isManifest = markers.includes(name) || lockfiles.includes(name);
  const isConfig = tool.configs?.includes(name) || tool.section?.(start) === name;
  if (!isSource && !isManifest && !isConfig) return undefined;
  const choice = choose(tool, project, start, machine);
  if (!choice) return undefined;
  if (!tool.perFile) return { choice };
  if (tool.skips?.(choice, join(start.path, name))) return undefined;
  if (isConfig) return { choice };
  return isSource && start.has(name) ? { choice, files: [file] } : undefined;
}

/** One need per tool and project. The whole project takes in any list of files. */
function merge(needs: readonly Need[]): Need[] {
  return Object.values(Object.groupBy(needs, ({ choice }) => idOf(choice))).map((same = []) => ({
    choice: same[0].choice,
    files: same.every(({ files }) => files) ? same.flatMap(({ files = [] }) => files) : undefined,
  }));
}
