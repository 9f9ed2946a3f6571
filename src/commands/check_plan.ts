// What `clawback check --plan` prints.
import { columns, paint, print } from "../cli/terminal.ts";
import { nameOf, type Viewpoint } from "../gate/mod.ts";
import type { Work } from "../snapshots/mod.ts";
import { displayPath } from "../platform/paths.ts";
import { count, printable } from "../platform/text.ts";
import { describeUnchecked, type Plan, type ProjectSurvey } from "../stacks/mod.ts";
import { checkAsJson, FORMAT } from "./check_report.ts";

const TITLES = ["Tool", "Role", "Project", "Chosen by", "Program"];

/** Every tool that the repository has chosen, whatever has changed. */
function toolsOf({ checks, formatters }: ProjectSurvey) {
  return [...checks, ...formatters.map((formatter) => ({ ...formatter, role: "format" }))]
    .map(({ tool, role, project, reason, program }) => ({
      tool,
      role,
      project: project || ".",
      reason,
      program: program ?? null,
    }));
}

const problemsIn = (
  ...plans: Plan[]
): string[] => [...new Set(plans.flatMap(({ problems }) => problems))];

export function planAsJson(
  { root, files }: Work,
  since: string,
  plan: Plan,
  survey: ProjectSurvey,
): object {
  return {
    version: FORMAT,
    since,
    root,
    changed: files,
    detected: toolsOf(survey),
    checks: plan.checks.map(checkAsJson),
    problems: problemsIn(survey, plan),
    unchecked: survey.unchecked,
  };
}

export function printPlan(
  work: Work,
  since: string,
  plan: Plan,
  survey: ProjectSurvey,
  { home, folder }: Viewpoint,
): void {
  const tools = toolsOf(survey).map(({ tool, role, project, reason, program }) =>
    [tool, role, project, reason, program ? displayPath(program, home, folder) : "not installed"]
      .map(printable)
  );
  const runs = plan.checks.map((check) => [
    nameOf(check),
    check.files ? count(check.files.length, "file") : "the whole project",
  ]);
  const changes = `${count(work.files.length, "changed file")} since ${printable(since)}`;
  const sections = [
    tools.length > 0
      ? columns([TITLES.map((title) => paint("bold", title)), ...tools])
      : "No project with a known tool was found.",
    runs.length > 0
      ? `For ${changes}, these would run:\n${columns(runs, "  ")}`
      : `For ${changes}, nothing would run.`,
    ...problemsIn(survey, plan).map(printable),
    describeUnchecked(survey.unchecked).map(printable).join("\n"),
  ];
  print(sections.filter(Boolean).join("\n\n"));
}
