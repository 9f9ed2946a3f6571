// Puts together what the activity record and the transcript show of a turn.
import type { EventBase } from "../hosts/event.ts";
import type { Step } from "../hosts/record.ts";
import { openRecord } from "../hosts/transcripts.ts";
import { realPath } from "../platform/files.ts";
import { activityOf } from "../state/activity.ts";
import type { Traces } from "./baseline.ts";
import { type Doings, gatherEvidence, startOf } from "./evidence.ts";
import type { Turn, TurnScope } from "./turn_state.ts";

const MAX_STEPS = 5000;

export async function findTraces(
  event: EventBase,
  { host, session, machine }: TurnScope,
  turn: Turn | undefined,
): Promise<Traces> {
  const stepsUntil = (isEnd: (step: Step) => boolean): Step[] | undefined => {
    const record = openRecord(host.name, event.transcript, event.cwd);
    if (!record) return undefined;
    const steps: Step[] = [];
    for (const step of record.steps()) {
      if (steps.push(step) === MAX_STEPS || isEnd(step)) break;
    }
    return steps;
  };
  if (turn) {
    const { since, pauses } = turn;
    // A command from before the last stop may still be running in the background.
    const start = Math.min(since, turn.began);
    const [lastCall] = activityOf(session);
    // The shell's parser takes time to load, and most stops follow no call.
    const looking = lastCall?.at >= start ? await import("./looking.ts") : undefined;
    const readDoings = (): Doings => {
      const steps = stepsUntil(({ at }) => at < start) ?? [];
      const recent = steps.filter(({ at }) => at >= start);
      const calls = recent.filter(({ kind }) => kind !== "prompt" && kind !== "reply");
      const isShown = recent.length > 0 || steps[0]?.kind === "prompt";
      return {
        usedOtherTools: calls.some(({ kind, at }) => kind === "tool" && at >= since),
        calls: isShown ? calls.length : undefined,
        onlyLooked: calls.every((step) =>
          step.kind === "edit" || step.kind === "command" && looking?.onlyLooks(step, machine.home)
        ),
      };
    };
    const evidence = gatherEvidence(session, start, pauses, readDoings);
    return { evidence, began: since, edited: new Set(), unnamedSince: since };
  }

  // The turn's start was never seen, as when Clawback is installed in the middle of it.
  const steps = stepsUntil(({ kind }) => kind === "prompt");
  const recorded = gatherEvidence(session, 0, [], () => ({ usedOtherTools: true }));
  const calls = recorded.calls.filter(({ isOwn }) => isOwn);
  const edited = (steps ?? []).flatMap((step) =>
    step.kind === "edit" && step.tookEffect() ? step.paths : []
  );
  const commandTimes = [
    ...(steps ?? []).filter(({ kind }) => kind === "command").map(({ at }) => at),
    ...calls.filter(({ tool }) => tool === "command").map(startOf),
  ];
  const earliest = (times: number[]) => times.reduce((a, b) => Math.min(a, b), Infinity);
  const isRecorded = steps !== undefined || calls.length > 0;
  const began = earliest([...(steps ?? []).map(({ at }) => at), ...calls.map(startOf)]);
  return {
    evidence: recorded,
    began: began < Infinity ? began : 0,
    edited: new Set(edited.map((path) => realPath(path))),
    unnamedSince: isRecorded ? earliest(commandTimes) : 0,
  };
}
