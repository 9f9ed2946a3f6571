import { type Command, type Invocation, UsageError } from "../cli/command.ts";
import { complain, print, printJson, showProgress } from "../cli/terminal.ts";
import { loadConfig } from "../config/load.ts";
import { describeProblem } from "../config/model.ts";
import { nameOf, surveyProject, uncheckedAmong, verifyOtherTree } from "../gate/mod.ts";
import { realPath } from "../platform/files.ts";
import { endChildrenOnSignal } from "../platform/process.ts";
import { describeError } from "../platform/text.ts";
import { SYNTAX_CHECK } from "../stacks/mod.ts";
import { asAnnotations, asSarif } from "./check/formats.ts";
import { describePlan } from "./check/plan.ts";
import {
  EXIT_CODES,
  failureAsJson,
  type Report,
  reportAsJson,
  reportAsText,
} from "./check/report.ts";
import { workToCheck } from "./check/work.ts";

/** Every format but `text`. */
const PRINTERS: Readonly<Record<string, ((report: Report) => void) | undefined>> = {
  json: printJson,
  sarif: (report) => printJson(asSarif(report)),
  github: (report) => asAnnotations(report).forEach((line) => print(line)),
};

export const command: Command = {
  summary: "Show the errors that the working tree has introduced",
  details:
    `Runs the project's own checkers on the working tree, and on a copy of the earlier commit if
they find errors. Errors that were already there do not count. The repository is not changed.

Examples:
  clawback check                      what is not committed yet
  clawback check --staged             what the next commit would hold, as in a git hook
  clawback check src/a.ts             only what the changes to these files cause
  clawback check --since origin/main  all that this branch adds, as in CI

Exit codes: 0 no new errors, 1 new errors, 3 could not check, 64 a mistake in the command.`,
  operand: { name: "FILE", rest: "FILE" },
  options: {
    since: { value: "REF", summary: "Compare with the commit where HEAD left REF (default: HEAD)" },
    staged: { summary: "Check what is staged, whatever else the working tree holds" },
    plan: { summary: "Show what was detected and why, and run nothing" },
    format: {
      value: "NAME",
      choices: ["text", ...Object.keys(PRINTERS)],
      summary: "Print text, json, sarif, or annotations for github",
    },
    json: { summary: "Print JSON" },
  },
  async run(invocation) {
    const { option, flag } = invocation;
    const since = option("since") ?? "HEAD";
    const format = option("format") ?? (flag("json") ? "json" : "text");
    if (flag("json") && format !== "json") throw new UsageError("choose --json or --format.");
    if (flag("plan") && format !== "json" && format !== "text") {
      throw new UsageError("--plan is printed only as text or JSON.");
    }
    try {
      return await check(invocation, since, format);
    } catch (error) {
      if (error instanceof UsageError) throw error;
      const problem = describeError(error);
      if (PRINTERS[format]) PRINTERS[format](failureAsJson(problem, since));
      else complain(`could not check: ${problem}.`);
      return EXIT_CODES["could-not-check"];
    }
  },
};

async function check(invocation: Invocation, since: string, format: string): Promise<number> {
  const { machine, cwd, flag } = invocation;
  const { config, problems } = await loadConfig(machine, cwd);
  const work = await workToCheck(invocation, since);
  const scope = { machine, config, project: work.root };
  const viewpoint = { home: machine.home, folder: realPath(cwd) };
  const wouldRun = !flag("plan") && work.files.length > 0;
  const untrusted = problems.filter((problem) => problem.untrusted === "checks" && wouldRun);
  for (const each of problems) if (!untrusted.includes(each)) complain(describeProblem(each));

  if (flag("plan")) {
    const { json, text } = await describePlan(work, since, scope, viewpoint);
    if (format === "json") printJson(json);
    else print(text);
    return 0;
  }
  endChildrenOnSignal();
  const verification = await verifyOtherTree(work, scope, {
    onProgress: (running, done, total) =>
      showProgress(`[${done}/${total}] ${running.map(nameOf).join(", ")}`),
  });
  showProgress();
  const unchecked = await uncheckedAmong(work.root, work.files.map(({ path }) => path), scope);
  const hasNoChecker = unchecked.some(({ partly }) => !partly) &&
    verification.runs.every(({ check }) => check.tool === SYNTAX_CHECK) &&
    (await surveyProject(work.root, scope)).checks.length === 0;
  const outcome = {
    ...verification,
    notices: [...verification.notices, ...untrusted.map(describeProblem)],
    unchecked,
    hasNoChecker,
  };
  const report = reportAsJson(outcome, since);
  try {
    if (PRINTERS[format]) PRINTERS[format](report);
    else print(reportAsText(outcome, since, viewpoint));
  } catch (error) {
    // As in `clawback check | head`, where the exit code must still tell.
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
  return EXIT_CODES[report.status];
}
