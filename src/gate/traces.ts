// Puts together what the activity record and the transcript show of a turn.
import type { EventBase } from "../hosts/event.ts";
import type { Host } from "../hosts/host.ts";
import type { Step } from "../hosts/record.ts";
import { openRecord } from "../hosts/transcripts.ts";
import { realPath } from "../platform/files.ts";
import type { Session } from "../state/session.ts";
import type { Traces } from "./baseline.ts";
import { type Doings, gatherEvidence, startOf } from "./evidence.ts";
import type { Turn } from "./turn_state.ts";

const MAX_STEPS = 5000;

export function findTraces(
  event: EventBase,
  { host, session }: { readonly host: Host; readonly session: Session },
  turn: Turn | undefined,
): Traces {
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
    const readDoings = (): Doings => {
      const steps = stepsUntil(({ at }) => at < since) ?? [];
      const kinds = steps.filter(({ at }) => at >= since).map(({ kind }) => kind);
      const isShown = kinds.length > 0 || steps[0]?.kind === "prompt";
      const calls = kinds.filter((kind) => kind !== "prompt" && kind !== "reply").length;
      return { usedOtherTools: kinds.includes("tool"), calls: isShown ? calls : undefined };
    };
    // A command from before the last stop may still be running in the background.
    const evidence = gatherEvidence(session, Math.min(since, turn.began), pauses, readDoings);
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
