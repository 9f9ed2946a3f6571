// What `clawback check` prints about a run.
import { columns, lines, paint, paragraphs } from "../../cli/terminal.ts";
import {
  caveatsOf,
  type CheckRun,
  findingsOf,
  hasErrors,
  nameOf,
  problemsOf,
  rowsOf,
  type Verification,
  type Viewpoint,
} from "../../gate/mod.ts";
import { count, printable } from "../../platform/text.ts";
import {
  type Check,
  describeUnchecked,
  type Diagnostic,
  type UncheckedFile,
} from "../../stacks/mod.ts";

export const FORMAT = 1;
export const EXIT_CODES = {
  "clean": 0,
  "unchecked": 0,
  "findings": 1,
  "could-not-check": 3,
} as const;
type Status = keyof typeof EXIT_CODES;

/** A run, with the changed source that none of its checks covered. */
export interface CheckOutcome extends Verification {
  readonly unchecked: readonly UncheckedFile[];
  /** Whether no checker reads any file of the repository. */
  readonly hasNoChecker: boolean;
}

/**
 * Source that the project itself does not check, such as one C file among TypeScript, is named, but
 * must not fail CI: nothing could be done about it. A check that can never find anything must.
 */
const isObstacle = ({ partly, tool }: UncheckedFile, { hasNoChecker }: CheckOutcome): boolean =>
  !partly && (hasNoChecker || tool !== undefined);

/** What kept the check from its work, and what is only worth knowing. */
function judge(outcome: CheckOutcome): Pick<Report, "status" | "problems" | "caveats"> {
  const { notices, unchecked } = outcome;
  const gaps = (asObstacles: boolean) =>
    describeUnchecked(unchecked.filter((each) => isObstacle(each, outcome) === asObstacles))
      .map(printable);
  const problems = [...notices.map(printable), ...problemsOf(outcome), ...gaps(true)];
  const caveats = [...caveatsOf(outcome), ...gaps(false)];
  const passed = unchecked.some(({ partly }) => !partly) ? "unchecked" : "clean";
  const status = hasErrors(outcome) ? "findings" : problems.length > 0 ? "could-not-check" : passed;
  return { status, problems, caveats };
}

const statusOfRun = ({ errors, problem }: CheckRun): Status =>
  errors.length > 0 ? "findings" : problem ? "could-not-check" : "clean";

export function reportAsText(outcome: CheckOutcome, since: string, viewpoint: Viewpoint): string {
  const { work, runs, unchecked } = outcome;
  const { status, problems, caveats } = judge(outcome);
  const findings = findingsOf([outcome], viewpoint);
  const timeOf = ({ milliseconds }: CheckRun) =>
    paint("dim", `${(milliseconds / 1000).toFixed(1)} s`);
  const changed = work.files.length + (work.tooLarge?.length ?? 0);
  const scope = `${count(changed, "changed file")} since ${printable(since)}`;
  const summaries: Record<Status, string> = {
    "findings": paint("red", `${count(findings.length, "new error")}, from ${scope}.`),
    "could-not-check": paint("yellow", `Could not check everything in ${scope}.`),
    "unchecked": paint(
      "yellow",
      `No new errors found, but ${unchecked.length} of ${scope} went unchecked.`,
    ),
    "clean": changed === 0
      ? `Nothing has changed since ${printable(since)}.`
      : unchecked.length > 0
      ? paint("yellow", `No new errors in ${scope}, but ${unchecked.length} not fully checked.`)
      : runs.length === 0
      ? `No checker applies to the ${scope}.`
      : paint("green", `No new errors in ${scope}.`),
  };
  return paragraphs(
    columns(runs.map((run) => [nameOf(run.check), timeOf(run), resultOf(run)])),
    lines(...rowsOf(findings).map(({ text }) => text)),
    lines(...problems, ...caveats),
    summaries[status],
  );
}

function resultOf({ errors, oldErrors, problem }: CheckRun): string {
  const old = oldErrors > 0 ? paint("dim", ` (${oldErrors} old)`) : "";
  if (errors.length > 0) return paint("red", count(errors.length, "new error")) + old;
  return (problem ? paint("yellow", "could not check") : paint("green", "no new errors")) + old;
}

type ChosenTool = Pick<Check, "tool" | "project" | "reason" | "program"> & { role: string };

export const toolAsJson = ({ tool, role, project, reason, program }: ChosenTool) => (
  { tool, role, project: project || ".", reason, program: program ?? null }
);

export const checkAsJson = (check: Check) => ({ ...toolAsJson(check), files: check.files ?? null });

/** What `--json` prints, and the other formats are made from. Paths start at the repository's root. */
export interface Report {
  readonly status: Status;
  readonly findings: readonly Finding[];
  readonly problems: readonly string[];
  readonly caveats: readonly string[];
  readonly [field: string]: unknown;
}

type Finding = Pick<Diagnostic, "file" | "line" | "code" | "message"> & { readonly tool: string };

export function reportAsJson(outcome: CheckOutcome, since: string): Report {
  const { work: { root, files }, runs } = outcome;
  return {
    version: FORMAT,
    ...judge(outcome),
    since,
    root,
    changed: files,
    checks: runs.map((run) => ({
      ...checkAsJson(run.check),
      status: statusOfRun(run),
      milliseconds: run.milliseconds,
      newErrors: run.errors.length,
      oldErrors: run.oldErrors,
    })),
    findings: findingsOf([outcome], { home: "/", folder: root })
      .map(({ file, line, code, message, tool }) => ({ file, line, code, message, tool })),
    unchecked: outcome.unchecked,
  };
}

export function failureAsJson(problem: string, since: string): Report {
  const nothing = { root: null, changed: [], checks: [], findings: [], caveats: [], unchecked: [] };
  return { version: FORMAT, status: "could-not-check", since, ...nothing, problems: [problem] };
}
