// What the logs of all sessions, and this one's transcript, say about who was at work and when.
import type { EventBase } from "../hosts/event.ts";
import type { Step as TranscriptStep } from "../hosts/record.ts";
import { listDirectory, realPath, stat } from "../platform/files.ts";
import { once } from "../platform/once.ts";
import { basename, dirname, join } from "../platform/paths.ts";
import { CLOCK_TICK_MS } from "../snapshots/mod.ts";
import type { Session } from "../state/session.ts";
import { type Call, callsSince, logOf, startOf } from "./activity.ts";
import { readRecord, type TurnRecord, type TurnScope } from "./record.ts";

/** How many earlier rows are searched for a call's beginning, or a sign that the hooks work. */
const MAX_LOOKBACK = 200;
const MAX_SEARCHED_SESSIONS = 10;
const MAX_STEPS = 5000;
/** No host waits longer for a call. */
const MAX_CALL_MS = 10 * 60_000;

export interface TimedCall extends Call {
  readonly isOwn: boolean;
  /** Its end, or for want of one, the latest that it may have run. */
  readonly until: number;
}

export interface Evidence {
  /** From when the agent answers for changes, or 0 if that is not known. */
  readonly since: number;
  /** Oldest first, this session's and the others'. */
  readonly calls: readonly TimedCall[];
  /** By real path, when the transcript last shows an edit of a file that no hook saw edited. */
  unseenEdits(): ReadonlyMap<string, number>;
  /** Whose a change is that was made while no recorded call ran. */
  betweenCalls(): "agent" | "other" | "unclear";
  /** From when a changed file may be the agent's work though no call names it. */
  readonly unnamedSince: number;
}

/** The calls of this session, and of those beside it, that were running at `since` or later. */
export function callsAround(session: Session, since: number): TimedCall[] {
  // A session's log is as new as its last row, give or take the clock of the disk.
  const beside = sessionsBeside(session).filter(({ loggedAt }) => loggedAt >= since - MAX_CALL_MS);
  return [session, ...beside].flatMap((each) => {
    // A call that was refused has no end, but is over once its session stops or is prompted.
    const activeAt = readRecord(each)?.activeAt ?? 0;
    return callsSince(each, since, MAX_LOOKBACK).map((call) => {
      const start = startOf(call);
      const over = Math.min(start + MAX_CALL_MS, activeAt > start ? activeAt : Infinity);
      const isRunning = call.inBackground && start >= since;
      return { ...call, isOwn: each === session, until: call.end ?? (isRunning ? Infinity : over) };
    });
  }).filter(({ until }) => until >= since).sort((a, b) => startOf(a) - startOf(b));
}

/** `turn` is undefined when its start was not seen, as when Clawback is installed in the middle. */
export async function gatherEvidence(
  event: EventBase,
  { host, session }: TurnScope,
  turn: TurnRecord | undefined,
): Promise<Evidence> {
  // A command from before the last stop may still be running in the background.
  const start = turn ? Math.min(turn.since, turn.began) : 0;
  const calls = callsAround(session, start);
  const own = calls.filter(({ isOwn }) => isOwn);
  const transcripts = await host.transcripts();
  /** Newest first, and with the step before the turn. Most stops never read them. */
  const shown = once(() => {
    const record = event.transcript ? transcripts.open(event.transcript, event.cwd) : undefined;
    const steps: TranscriptStep[] = [];
    for (const step of record?.steps() ?? []) {
      const isEarlier = turn ? step.at < start : step.kind === "prompt";
      if (steps.push(step) === MAX_STEPS || isEarlier) break;
    }
    return record && steps;
  });
  const steps = once(() => shown()?.filter(({ at }) => at >= start) ?? []);

  const unseenEdits = once(() => {
    const edits = steps().toReversed().flatMap((step) =>
      step.kind === "edit" && step.tookEffect()
        ? step.paths.map((path) => [realPath(path), step.at] as const)
        : []
    );
    return new Map(edits.filter(([path]) => !own.some(({ files }) => files.has(path))));
  });
  const betweenCalls = once(() => {
    const isShown = turn && (steps().length > 0 || shown()?.[0]?.kind === "prompt");
    const seen = new Set(own.filter(({ begin }) => begin).map(({ id }) => id)).size;
    // A transcript that lacks the calls we saw may lack others.
    const isComplete = isShown && steps().filter(tookEffect).length <= seen &&
      (own.length === 0 || steps().some(({ kind }) => kind !== "prompt" && kind !== "reply"));
    if (own.some(wasSeenAtWork)) return isComplete ? "other" : "unclear";
    // With no sign that the host reports calls as they run, any change may be the agent's.
    return isComplete && hasHostWorked(session) ? "other" : "agent";
  });
  const common = { calls, unseenEdits, betweenCalls };
  if (turn) return { ...common, since: turn.since, unnamedSince: turn.since };

  const first = (steps: readonly TranscriptStep[], calls: readonly Call[]) =>
    Math.min(...steps.map(({ at }) => at), ...calls.map(startOf));
  const began = first(steps(), own);
  const firstCommand = first(
    steps().filter(({ kind }) => kind === "command"),
    own.filter(({ tool }) => tool === "command"),
  );
  const unnamedSince = shown() || own.length > 0 ? firstCommand : 0;
  return { ...common, since: began < Infinity ? began : 0, unnamedSince };
}

/** Whether a hook must have seen the step. */
function tookEffect(step: TranscriptStep): boolean {
  if (step.kind === "edit") return step.tookEffect();
  if (step.kind === "command") return step.result().ending !== "denied";
  return step.kind === "tool" ? step.result() !== undefined : step.kind === "gap";
}

const wasSeenAtWork = ({ files, trees }: Call): boolean =>
  [...files.values(), ...trees.values()]
    .some(({ before, after }) => before && after && before !== after);

function hasHostWorked(session: Session): boolean {
  const hostOf = ({ folder }: Session) => basename(folder).split("-")[0];
  return [session, ...sessionsBeside(session).filter((other) => hostOf(other) === hostOf(session))]
    .slice(0, MAX_SEARCHED_SESSIONS)
    .some((each) => callsSince(each, Infinity, MAX_LOOKBACK).some(wasSeenAtWork));
}

/** The most recently active first. */
function sessionsBeside(session: Session): (Session & { loggedAt: number })[] {
  const parent = dirname(session.folder);
  return listDirectory(parent).flatMap(({ name }) => {
    const folder = join(parent, name);
    const loggedAt = stat(logOf({ folder }))?.mtime?.getTime();
    return loggedAt && folder !== session.folder ? [{ folder, loggedAt }] : [];
  }).sort((a, b) => b.loggedAt - a.loggedAt);
}

/** A call with no end may have been refused, after which the user may have done it by hand. */
export function ownCallTimes(session: Session): (time: number) => boolean {
  const calls = callsSince(session, 0)
    .flatMap((call) => call.end ? { ...call, isOwn: true, until: call.end } : []);
  return (time) => calls.some((call) => mayHaveWrittenAt(call, time));
}

export const mayHaveWrittenAt = (call: TimedCall, time: number): boolean =>
  call.reach !== "looks" && time >= startOf(call) - CLOCK_TICK_MS && time <= call.until;
