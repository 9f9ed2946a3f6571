import type { Verdict } from "../src/hosts/event.ts";
import { realPath } from "../src/platform/files.ts";
import { asStrings } from "../src/platform/json.ts";
import { displayPath } from "../src/platform/paths.ts";
import { endChildrenOnSignal } from "../src/platform/process.ts";
import { clip, count, printable } from "../src/platform/text.ts";
import {
  dutyOf,
  type EditFinding,
  type Reformatting,
  reviewEdit,
  type ToolProblem,
} from "../src/stacks/edit/review.ts";
import { isFirstTime, readState, writeState } from "../src/state/session.ts";
import type { Hook } from "./hook.ts";

const MAX_LISTED = 15;
const MAX_MESSAGE = 300;
const MAX_CHANGED_LINES = 12;
const MAX_LINE = 160;
const STATE = "slow-tools";
const AFTER_TIMEOUT = {
  format: "It will not run again in this session.",
  lint: "In this session it will now run only when the agent stops.",
};

export const hook: Hook<"after-tool"> = async ({ call: { action }, outcome, cwd }, context) => {
  if (action.kind !== "edit" || outcome.status === "failed" || outcome.status === "interrupted") {
    return [];
  }
  const { session, machine } = context;
  endChildrenOnSignal();
  const resting = asStrings(readState(session, STATE)?.tools);
  const { findings, rewrites, failures, problems } = await reviewEdit(
    action.changes,
    context,
    resting,
  );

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
  const show = (path: string) => displayPath(path, machine.home, realPath(cwd));
  if (findings.length > 0) {
    verdicts.push({ kind: "advise", rule: "new-findings", text: describeFindings(findings, show) });
  }
  const unknown = rewrites.filter(({ isLayoutOnly }) =>
    !isLayoutOnly || !context.host.announcesRewrites
  );
  if (unknown.length > 0) {
    verdicts.push({ kind: "advise", rule: "reformatted", text: describeRewrites(unknown, show) });
  }
  return verdicts;
};

const isSlow = ({ kind }: ToolProblem): boolean => kind === "timed-out";

const causeOf = ({ tool, kind }: ToolProblem): string => `${tool} ${kind}`;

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

function describeRewrites(
  rewrites: readonly Reformatting[],
  show: (path: string) => string,
): string {
  const room = Math.floor(MAX_CHANGED_LINES / rewrites.length);
  const lines = rewrites.slice(0, MAX_LISTED).flatMap(({ tool, path, isLayoutOnly, lines }) => [
    `${show(path)}: ${tool} changed ${isLayoutOnly ? "the" : "more than the"} layout`,
    ...lines.slice(0, room).map((line) => clip(line.replaceAll("\t", "  "), MAX_LINE)),
    ...lines.length > room ? ["…"] : [],
  ]);
  if (rewrites.length > MAX_LISTED) lines.push(`… and ${rewrites.length - MAX_LISTED} more.`);
  const heading = "Clawback formatted what you wrote. Base your next edit on the new text:";
  return [heading, ...lines.map(printable)].join("\n");
}
