// Planning, with what the project's own scripts and workflows say.
import type { Work } from "../snapshots/mod.ts";
import { projectCommands } from "../tasks/commands.ts";
import * as stacks from "../stacks/mod.ts";

export const planChecks = (
  root: string,
  changed: readonly string[],
  scope: stacks.ToolScope,
): Promise<stacks.Plan> => stacks.planChecks(root, changed, scope, projectCommands);

export async function planFor(
  { root, files, regenerated = [] }: Work,
  scope: stacks.ToolScope,
): Promise<stacks.Plan> {
  const changed = [...new Set(files.flatMap(({ path, oldPath }) => [path, oldPath]))];
  const plan = await planChecks(root, changed, scope);
  if (regenerated.length === 0) return plan;
  // Generated code is not judged itself, but may break the code that uses it.
  const more = (await planChecks(root, regenerated, scope)).checks.filter((
    { role, tool, project },
  ) =>
    role === "typecheck" &&
    !plan.checks.some((each) => each.tool === tool && each.project === project)
  );
  return { ...plan, checks: [...plan.checks, ...more] };
}

export const surveyProject = (
  root: string,
  scope: stacks.ToolScope,
): Promise<stacks.ProjectSurvey> => stacks.surveyProject(root, scope, projectCommands);

export const uncheckedAmong = (root: string, files: readonly string[], scope: stacks.ToolScope) =>
  stacks.uncheckedAmong(root, files, scope, projectCommands);
