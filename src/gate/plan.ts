// Planning, with what the project's own scripts and workflows say.
import type { Work } from "../snapshots/mod.ts";
import { projectCommands } from "../tasks/commands.ts";
import * as stacks from "../stacks/mod.ts";

export const planChecks = (root: string, changed: readonly string[], scope: stacks.ToolScope) =>
  stacks.planChecks(root, changed, scope, projectCommands);

export async function planFor({ root, files, regenerated = [] }: Work, scope: stacks.ToolScope) {
  const changed = [...new Set(files.flatMap(({ path, oldPath }) => [path, oldPath]))];
  const plan = await planChecks(root, changed, scope);
  if (regenerated.length === 0) return plan;
  // Generated code is not judged itself, but may break the code that uses it.
  const isPlanned = ({ tool, project }: stacks.Check) =>
    plan.checks.some((it) => it.tool === tool && it.project === project);
  const more = (await planChecks(root, regenerated, scope)).checks
    .filter((check) => check.role === "typecheck" && !isPlanned(check));
  return { ...plan, checks: [...plan.checks, ...more] };
}

export const surveyProject = (root: string, scope: stacks.ToolScope) =>
  stacks.surveyProject(root, scope, projectCommands);

export const uncheckedAmong = (root: string, files: readonly string[], scope: stacks.ToolScope) =>
  stacks.uncheckedAmong(root, files, scope, projectCommands);
