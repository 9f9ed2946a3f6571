import { recordMissedBeginning } from "../src/turn/late_begin.ts";
import type { Verdict } from "../src/hosts/event.ts";
import { realPath } from "../src/platform/files.ts";
import { asStrings } from "../src/platform/json.ts";
import { displayPath } from "../src/platform/paths.ts";
import { clip, count, printable } from "../src/platform/text.ts";
import {
  dutyOf,
  type EditFinding,
  reviewEdit,
  type ToolProblem,
} from "../src/stacks/edit/review.ts";
import { kindOfProblem } from "../src/stacks/launch.ts";
import { isFirstTime, readState, writeState } from "../src/state/session.ts";
import type { Hook } from "./hook.ts";

const MAX_LISTED = 15;
const MAX_MESSAGE = 300;
const STATE = "slow-tools";
const AFTER_TIMEOUT = {
  format: "It will not run again in this session.",
  lint: "In this session it will now run only when the agent stops.",
};

export const hook: Hook<"after-tool"> = async ({ call: { id, action }, outcome, cwd }, context) => {
  if (action.kind !== "edit" || outcome.status === "failed" || outcome.status === "interrupted") {
    return [];
  }
  const { session, machine } = context;
  recordMissedBeginning(session, { call: id, cwd }, action.changes);
  const resting = asStrings(readState(session, STATE)?.tools);
  const { findings, failures, problems } = await reviewEdit(action.changes, context, resting);

  // A tool that ran out of time would make the agent wait as long after every edit.
  const slow = failures.filter(isSlow).map(dutyOf);
  if (slow.length > 0) writeState(session, STATE, { tools: [...resting, ...slow] });

  const warnings = [
    ...problems.filter((problem) => isFirstTime(session, problem)),
    ...failures.filter((failure) => isFirstTime(session, causeOf(failure))).map(describeFailure),
  ];
  const verdicts = warnings.map((text): Verdict => ({
    kind: "warn",
    rule: "could-not-check",
    text: printable(text),
  }));
  if (findings.length === 0) return verdicts;
  const text = describeFindings(findings, (path) => displayPath(path, machine.home, realPath(cwd)));
  return [...verdicts, { kind: "advise", rule: "new-findings", text }];
};

const isSlow = ({ problem }: ToolProblem): boolean => problem.startsWith("timed out");

const causeOf = ({ tool, problem }: ToolProblem): string => `${tool} ${kindOfProblem(problem)}`;

function describeFailure(failure: ToolProblem): string {
  const { tool, task, problem } = failure;
  const next = isSlow(failure) ? ` ${AFTER_TIMEOUT[task]}` : "";
  return `Clawback could not ${task} the edited file: ${tool} ${
    problem.replace(/\.$/, "")
  }.${next}`;
}

function describeFindings(
  findings: readonly EditFinding[],
  show: (path: string) => string,
): string {
  const lines = findings
    .toSorted((a, b) =>
      a.severity.localeCompare(b.severity) || a.path.localeCompare(b.path) || a.line - b.line
    )
    .slice(0, MAX_LISTED)
    .map(({ path, line, severity, message, tool, code }) => {
      const place = line > 0 ? `${show(path)}:${line}` : show(path);
      const said = clip(message.replace(/\s+/g, " "), MAX_MESSAGE);
      return printable(`${place}: ${severity}: ${said} (${code ? `${tool} ${code}` : tool})`);
    });
  if (findings.length > MAX_LISTED) lines.push(`… and ${findings.length - MAX_LISTED} more.`);
  const heading = `Clawback: this edit introduced ${
    count(findings.length, "lint finding")
  }. Fix what your next edits will not resolve:`;
  return [heading, ...lines].join("\n");
}
