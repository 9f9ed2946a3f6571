import type { Verdict } from "../src/hosts/event.ts";
import { realPath } from "../src/platform/files.ts";
import { asStrings } from "../src/platform/json.ts";
import { displayPath } from "../src/platform/paths.ts";
import { endChildrenOnSignal } from "../src/platform/process.ts";
import { repositoryRoot } from "../src/platform/repository.ts";
import { clip, count, printable } from "../src/platform/text.ts";
import {
  dutyOf,
  type Reformatting,
  reviewEdit,
  type ToolProblem,
} from "../src/stacks/edit/review.ts";
import { isFirstTime, readState, writeState } from "../src/state/session.ts";
import type { Hook } from "./hook.ts";
import { listFindings } from "./lint_list.ts";

const MAX_LISTED = 15;
const MAX_CHANGED_LINES = 12;
const MAX_LINE = 160;
const STATE = "slow-tools";
const AFTER_TIMEOUT = {
  format: "It will not run again in this session.",
  lint: "In this session, edits will no longer wait for it.",
};

export const hook: Hook<"after-tool"> = async ({ call: { action }, outcome, cwd }, context) => {
  if (action.kind !== "edit" || outcome.status === "failed" || outcome.status === "interrupted") {
    return [];
  }
  const { session, machine, config, project } = context;
  endChildrenOnSignal();
  const known = readState(session, STATE);
  const [resting, slow] = [asStrings(known?.tools), asStrings(known?.linters)];
  const canDefer = config.background && config.hooks["stop-verify"] !== "off" &&
    !!repositoryRoot(realPath(project));
  const review = await reviewEdit(action.changes, context, { resting, slow, canDefer });
  const { findings, rewrites, failures, problems, deferred } = review;
  if (deferred.length > 0) (await import("./late_findings.ts")).owe(session, deferred);

  // Such a tool would make the agent wait as long after every edit.
  const late = failures.filter(isSlow);
  const linters = [
    ...review.slow,
    ...late.flatMap(({ tool, task }) => task === "lint" ? tool : []),
  ];
  if (late.length + linters.length > 0) {
    writeState(session, STATE, {
      tools: [...resting, ...late.map(dutyOf)],
      linters: [...new Set([...slow, ...linters])],
    });
  }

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
    const heading = `Clawback: this edit introduced ${
      count(findings.length, "lint finding")
    }. Fix what your next edits will not resolve:`;
    const text = [heading, ...listFindings(findings, show)].join("\n");
    verdicts.push({ kind: "advise", rule: "new-findings", text });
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
