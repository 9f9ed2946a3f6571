// What the current turn and the whole session did, for the checks that compare a message with git.
import type { SessionRecord, Step } from "../hosts/record.ts";
import { leavesSources, plainPurposeOf } from "../shell/mod.ts";
import { filesDisturbedBy, filesWrittenBy } from "./edits.ts";
import {
  type GitAction,
  gitActionsIn,
  MAY_USE_GIT,
  namesakesIn,
  usesGitElsewhere,
} from "./git_actions.ts";
import type { LineTracer } from "./lines.ts";

export interface TurnFacts {
  /** When the person last spoke, or 0 if the record does not say. */
  readonly startedAt: number;
  /** Oldest first. A call that was denied is left out. */
  readonly git: readonly GitAction[];
  /** What the turn pushed or tagged with another program, which a message may mean instead. */
  readonly namesakes: ReadonlySet<GitAction["kind"]>;
  /** Absolute: what file tools changed, and what commands changed by name. */
  readonly editedFiles: readonly string[];
  /** Whether it ran a script, a task or a git alias, which can commit unseen. */
  readonly mayCommitUnseen: boolean;
  /** False where part of the turn is not on record, so that an absence proves nothing. */
  readonly complete: boolean;
}

const TOOL_USES_GIT = /commit|push|merge|tag|release|create_or_update_file/i;
const MAY_COMMIT_UNSEEN =
  /(?<!-)\b(?:make|just|task|rake|run|sh|bash|pwsh|python3?|node|npx|yarn|pnpm|ssh|gh|release)\b|\.\/|\.sh\b|\bgit (?!add|status|diff|log|show|push|commit)/;
const MAX_GIT_ACTIONS = 2000;

/** Reads from the record's end: back to the last prompt for a turn, or else all of it. */
export function factsOf(
  stretch: "turn" | "history",
  record: SessionRecord,
  lines: LineTracer,
): TurnFacts {
  const git: GitAction[] = [];
  const namesakes = new Set<GitAction["kind"]>();
  const edited: string[] = [];
  let [startedAt, mayCommitUnseen, complete] = [0, false, true];
  for (const step of record.steps()) {
    if (step.kind === "prompt" && stretch === "turn") {
      startedAt = step.at;
      break;
    }
    if (stretch === "turn") edited.push(...filesEditedBy(step, lines));
    complete &&= !hidesGit(step);
    if (step.kind !== "command") continue;
    mayCommitUnseen ||= MAY_COMMIT_UNSEEN.test(step.text);
    const result = MAY_USE_GIT.test(step.text) && step.result();
    if (!result || result.ending === "denied") continue;
    const runs = lines.runsOf(step);
    for (const kind of namesakesIn(runs)) namesakes.add(kind);
    const isFull = git.length > MAX_GIT_ACTIONS;
    complete &&= !isFull && !usesGitElsewhere(runs);
    if (!isFull) git.push(...gitActionsIn(runs, result, step.cwd).reverse());
  }
  const editedFiles = [...new Set(edited)].reverse();
  return { startedAt, git: git.reverse(), namesakes, editedFiles, mayCommitUnseen, complete };
}

const hidesGit = (step: Step): boolean =>
  step.kind === "gap" ||
  (step.kind === "tool" && (TOOL_USES_GIT.test(step.name) || /\bgit\b/.test(step.input)));

function filesEditedBy(step: Step, lines: LineTracer): readonly string[] {
  if (step.kind === "edit") return step.tookEffect() ? step.paths : [];
  if (step.kind !== "command" || leavesSources(plainPurposeOf(step))) return [];
  const runs = step.result().ending === "denied" ? [] : lines.runsOf(step);
  return [...filesWrittenBy(runs, lines), ...filesDisturbedBy(runs, lines)];
}
