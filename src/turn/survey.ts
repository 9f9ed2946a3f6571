// At a stop: what the agent has changed, in every working tree that it reached.
import type { EventBase } from "../hosts/event.ts";
import { realPath } from "../platform/files.ts";
import { gitOutput } from "../platform/git.ts";
import { isRoot } from "../platform/paths.ts";
import { repositoryRoot } from "../platform/repository.ts";
import {
  causeOf,
  type Look,
  lookAtAll,
  type Present,
  regeneratedSince,
  rootsOf,
  type Work,
  workBetween,
} from "../snapshots/mod.ts";
import { advance } from "./baseline.ts";
import { estimateBaseline } from "./estimate.ts";
import { type Evidence, gatherEvidence } from "./evidence.ts";
import type { Baseline, TurnRecord, TurnScope } from "./record.ts";
import { unknownWork, walkForChanges, workWithoutGit } from "./without_git.ts";

const ESTIMATED =
  "There is no snapshot from the start of this turn, so the files that the agent changed were compared with their last known state.";

export interface Survey {
  /** When the turn began, as far as can be told, or 0. */
  readonly began: number;
  readonly trees: readonly SurveyedTree[];
}

export interface SurveyedTree {
  /** What the agent surely did. */
  readonly work: Work;
  /** That, and the changes whose author is unclear. Undefined when there are none. */
  readonly withUnclear?: Work;
  /** Brought up to date, for the next stop of this turn. */
  readonly baseline?: Baseline;
}

export async function surveyTurn(
  event: EventBase,
  scope: TurnScope,
  turn: TurnRecord | undefined,
): Promise<Survey> {
  const baselines = turn?.baselines ?? {};
  const evidence = await gatherEvidence(event, scope, turn);
  const reached = evidence.calls.filter(({ isOwn }) => isOwn)
    .flatMap(({ cwd, files, trees }) => [cwd, ...files.keys(), ...trees.keys()]);
  const roots = [
    ...rootsOf([event.cwd, event.startFolder, ...reached]),
    ...Object.keys(baselines).filter((root) => repositoryRoot(root) === root),
    ...rootsOf(turn ? [] : [...evidence.unseenEdits().keys()]),
  ];

  const trees: SurveyedTree[] = [];
  const start = realPath(event.startFolder);
  const unseen = await whyGitCannotSee(start);
  if (unseen && !isRoot(start)) {
    // The home folder is no project, and too much in it changes by itself.
    const since = start === realPath(scope.machine.home) ? Infinity : evidence.unnamedSince;
    const { files, repositories } = walkForChanges(start, since);
    trees.push(workWithoutGit(start, files, evidence, unseen));
    roots.push(...repositories);
  }
  for (const look of await lookAtAll(scope.machine, roots)) {
    trees.push(await surveyRoot(look, baselines[look.root], evidence));
  }
  return { began: evidence.since, trees };
}

async function whyGitCannotSee(folder: string): Promise<string | undefined> {
  const root = repositoryRoot(folder);
  if (!root) return "this is not a git repository";
  const isIgnored = root !== folder && await gitOutput(folder, ["check-ignore", "--", folder]);
  return isIgnored ? "git ignores this folder" : undefined;
}

async function surveyRoot(
  look: Look,
  held: Baseline | undefined,
  evidence: Evidence,
): Promise<SurveyedTree> {
  const { root } = look;
  if ("problem" in look) {
    const { unnamedSince } = evidence;
    if (unnamedSince === 0) return { work: await unknownWork(root, evidence, look.problem) };
    return workWithoutGit(root, walkForChanges(root, unnamedSince).files, evidence, look.problem);
  }
  const { store, now } = look;
  try {
    const baseline = held
      ? await advance(store, held, now, evidence)
      : await estimateBaseline(store, now, evidence);
    const caveat = baseline.isEstimate ? ESTIMATED : undefined;
    const ranCommands = evidence.since > 0 &&
      evidence.calls.some(({ isOwn, tool, reach }) =>
        isOwn && tool === "command" && reach !== "looks"
      );
    const regenerated = ranCommands ? await regeneratedSince(store, evidence.since) : [];
    const workSince = async (tree: string): Promise<Work> => ({
      ...await workBetween({ store, baseline: tree, now }, caveat),
      tooLarge: Object.keys(now.tooLarge).filter((it) =>
        now.tooLarge[it] !== baseline.tooLarge[it]
      ),
      regenerated,
    });
    const { tree, withoutUnclear } = baseline;
    const withUnclear = withoutUnclear === tree ? undefined : await workSince(withoutUnclear);
    return { baseline, work: await workSince(tree), withUnclear };
  } catch (error) {
    // The snapshot's objects may have been pruned, by us or by git.
    return surveyRoot(held ? look : { root, problem: causeOf(error) }, undefined, evidence);
  }
}

/** The baselines of a turn that never ended, with what the user has changed since taken in. */
export async function carryOver(
  event: EventBase,
  scope: TurnScope,
  turn: TurnRecord,
  looks: readonly Present[],
): Promise<Record<string, Baseline>> {
  // Subagents that were at work all along left no time that was the user's alone.
  const wasInterrupted = turn.phase !== "waiting";
  const evidence = { ...await gatherEvidence(event, scope, turn), wasInterrupted };
  const baselines = { ...turn.baselines };
  for (const { root, store, now } of looks) {
    const held = baselines[root];
    if (held) baselines[root] = await advance(store, held, now, evidence).catch(() => held);
  }
  return baselines;
}
