// What `clawback check --plan` prints.
import { columns, lines, paint, paragraphs } from "../../cli/terminal.ts";
import { nameOf, planFor, surveyProject, type Viewpoint } from "../../gate/mod.ts";
import { displayPath } from "../../platform/paths.ts";
import { count, printable } from "../../platform/text.ts";
import type { Scope } from "../../protection/scope.ts";
import type { Work } from "../../snapshots/mod.ts";
import { describeUnchecked } from "../../stacks/mod.ts";
import { checkAsJson, FORMAT, toolAsJson } from "./report.ts";

const TITLES = ["Tool", "Role", "Project", "Chosen by", "Program"];

/** Every tool that the repository has chosen, and those that the work calls for. */
export async function describePlan(
  work: Work,
  since: string,
  scope: Scope,
  { home, folder }: Viewpoint,
): Promise<{ json: object; text: string }> {
  const { root, files: changed } = work;
  const [survey, plan] = await Promise.all([surveyProject(root, scope), planFor(work, scope)]);
  const formatters = survey.formatters.map((formatter) => ({ ...formatter, role: "format" }));
  const detected = [...survey.checks, ...formatters].map(toolAsJson);
  const problems = [...new Set([...survey.problems, ...plan.problems])];
  const checks = plan.checks.map(checkAsJson);
  const { unchecked } = survey;

  const tools = detected.map(({ tool, role, project, reason, program }) =>
    [tool, role, project, reason, program ? displayPath(program, home, folder) : "not installed"]
      .map(printable)
  );
  const runs = plan.checks.map((check) => [
    nameOf(check),
    check.files ? count(check.files.length, "file") : "the whole project",
  ]);
  const changes = `${count(changed.length, "changed file")} since ${printable(since)}`;
  const text = paragraphs(
    tools.length > 0
      ? columns([TITLES.map((title) => paint("bold", title)), ...tools])
      : "No project with a known tool was found.",
    runs.length > 0
      ? `For ${changes}, these would run:\n${columns(runs, "  ")}`
      : `For ${changes}, nothing would run.`,
    ...problems.map(printable),
    lines(...describeUnchecked(unchecked).map(printable)),
  );
  const json = { version: FORMAT, since, root, changed, detected, checks, problems, unchecked };
  return { json, text };
}
