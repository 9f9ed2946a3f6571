import type { Command, Invocation } from "../cli/command.ts";
import { printError, printJson, showProgress } from "../cli/terminal.ts";
import { loadConfig } from "../config/load.ts";
import { describeProblem } from "../config/model.ts";
import { nameOf, planFor, verify } from "../gate/mod.ts";
import { workSince } from "../snapshots/mod.ts";
import { realPath } from "../platform/files.ts";
import { describeError, printable } from "../platform/text.ts";
import { surveyProject } from "../stacks/mod.ts";
import { EXIT_CODES, failureAsJson, printReport, reportAsJson, statusOf } from "./check_report.ts";
import { planAsJson, printPlan } from "./check_plan.ts";

export const command: Command = {
  summary: "Show the errors that the working tree has introduced",
  details:
    `Runs the project's own checkers on the working tree, and on a copy of the earlier commit if
they find errors. Errors that were already there do not count. The repository is not changed.

Examples:
  clawback check                      what is not committed yet
  clawback check --since origin/main  all that this branch adds, as in CI

Exit codes: 0 clean, 1 new errors, 3 could not check, 64 a mistake in the command.`,
  options: {
    since: { value: "REF", summary: "Compare with the commit where HEAD left REF (default: HEAD)" },
    plan: { summary: "Show what was detected and why, and run nothing" },
    json: { summary: "Print JSON" },
  },
  async run(invocation) {
    const since = invocation.option("since") ?? "HEAD";
    try {
      return await check(invocation, since);
    } catch (error) {
      const problem = describeError(error);
      if (invocation.flag("json")) printJson(failureAsJson(problem, since));
      else printError(`clawback: could not check: ${printable(problem)}.`);
      return EXIT_CODES["could-not-check"];
    }
  },
};

async function check({ machine, cwd, flag }: Invocation, since: string): Promise<number> {
  const { config, problems } = await loadConfig(machine, cwd);
  for (const problem of problems) printError(`clawback: ${printable(describeProblem(problem))}`);
  const work = await workSince(machine, cwd, since);
  const scope = { machine, config, project: work.root };
  const viewpoint = { home: machine.home, folder: realPath(cwd) };

  if (flag("plan")) {
    const [survey, plan] = await Promise.all([
      surveyProject(work.root, scope),
      planFor(work, scope),
    ]);
    if (flag("json")) printJson(planAsJson(work, since, plan, survey));
    else printPlan(work, since, plan, survey, viewpoint);
    return 0;
  }
  const verification = await verify(work, scope, {
    onProgress: (running, done, total) =>
      showProgress(`[${done}/${total}] ${running.map(nameOf).join(", ")}`),
  });
  showProgress();
  try {
    if (flag("json")) printJson(reportAsJson(verification, since));
    else printReport(verification, since, viewpoint);
  } catch (error) {
    // As in `clawback check | head`, where the exit code must still tell.
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
  return EXIT_CODES[statusOf(verification)];
}
