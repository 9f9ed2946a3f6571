// At a stop: what the agent has changed, in every working tree that it reached.
import type { EventBase } from "../hosts/event.ts";
import { realPath } from "../platform/files.ts";
import { gitOutput } from "../platform/git.ts";
import { isRoot } from "../platform/paths.ts";
import { repositoryRoot } from "../platform/repository.ts";
import { advance, type Baseline, estimateBaseline, type Traces } from "./baseline.ts";
import { causeOf, type Look, lookAtAll, rootsOf, usableCaches } from "../snapshots/roots.ts";
import { findTraces } from "./traces.ts";
import { readTurn, type TurnScope } from "./turn_state.ts";
import { unknownWork, walkForChanges, workWithoutGit } from "./without_git.ts";
import { type Work, workBetween } from "../snapshots/work.ts";

const ESTIMATED =
  "There is no snapshot from the start of this turn, so the files that the agent changed were compared with their last known state.";

export interface Survey {
  /** When the turn began, as far as can be told, or 0. */
  readonly began: number;
  readonly trees: readonly Surveyed[];
}

interface Surveyed {
  readonly work: Work;
  /** Brought up to date, for the next stop of this turn. */
  readonly baseline?: Baseline;
}

const surveys = new WeakMap<EventBase, Promise<Survey>>();

/** Made once for an event, however many hooks ask. */
export function surveyOnce(event: EventBase, scope: TurnScope): Promise<Survey> {
  const surveyed = surveys.get(event) ?? surveyTurn(event, scope);
  surveys.set(event, surveyed);
  return surveyed;
}

export async function surveyTurn(event: EventBase, scope: TurnScope): Promise<Survey> {
  const turn = readTurn(scope.session);
  const baselines = turn?.baselines ?? {};
  const traces = await findTraces(event, scope, turn);
  const calls = traces.evidence.calls.filter(({ isOwn }) => isOwn);
  const reached = calls.flatMap(({ cwd, files }) => [cwd, ...files.keys()]);
  const roots = [
    ...rootsOf([event.cwd, event.startFolder]),
    ...Object.keys(baselines).filter((root) => repositoryRoot(root) === root),
    ...rootsOf([...reached, ...traces.edited]),
  ];

  const surveyed: Surveyed[] = [];
  const start = realPath(event.startFolder);
  const unseen = await whyGitCannotSee(start);
  if (unseen && !isRoot(start)) {
    // The home folder is no project, and too much in it changes by itself.
    const since = start === realPath(scope.machine.home) ? Infinity : traces.unnamedSince;
    const { files, repositories } = walkForChanges(start, since);
    surveyed.push({ work: workWithoutGit(start, files, traces, unseen) });
    roots.push(...repositories);
  }
  for (const look of await lookAtAll(usableCaches(scope.machine), roots)) {
    surveyed.push(await surveyRoot(look, baselines[look.root], traces));
  }
  return { began: traces.began, trees: surveyed };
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
  traces: Traces,
): Promise<Surveyed> {
  const { root } = look;
  if ("problem" in look) {
    if (traces.unnamedSince === 0) return { work: await unknownWork(root, traces, look.problem) };
    const { files } = walkForChanges(root, traces.unnamedSince);
    return { work: workWithoutGit(root, files, traces, look.problem) };
  }
  const { store, now } = look;
  try {
    const baseline = held
      ? await advance(store, held, now, traces.evidence)
      : await estimateBaseline(store, now, traces);
    const caveat = baseline.isEstimate ? ESTIMATED : undefined;
    return { baseline, work: await workBetween({ store, baseline: baseline.tree, now }, caveat) };
  } catch (error) {
    // The snapshot's objects may have been pruned, by us or by git.
    return surveyRoot(held ? look : { root, problem: causeOf(error) }, undefined, traces);
  }
}
