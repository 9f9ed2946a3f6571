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

/** From the newest step back to the first that `isEnd`. Undefined with no transcript. */
function stepsUntil(
  event: EventBase,
  { host }: TurnScope,
  isEnd: (step: Step) => boolean,
): Step[] | undefined {
  const record = openRecord(host.name, event.transcript, event.cwd);
  if (!record) return undefined;
  const steps: Step[] = [];
  for (const step of record.steps()) {
    if (steps.push(step) === MAX_STEPS || isEnd(step)) break;
  }
  return steps;
}

const isCall = ({ kind }: Step): boolean => kind !== "prompt" && kind !== "reply";

function tookEffect(step: Step): boolean {
  if (step.kind === "edit") return step.tookEffect();
  if (step.kind === "command") return step.result().ending !== "denied";
  return step.kind === "tool" ? step.result() !== undefined : step.kind === "gap";
}

export async function findTraces(
  event: EventBase,
  scope: TurnScope,
  turn: Turn | undefined,
): Promise<Traces> {
  if (!turn) return tracesOfUnseenTurn(event, scope);
  const { session, machine } = scope;
  const { since, pauses } = turn;
  // A command from before the last stop may still be running in the background.
  const start = Math.min(since, turn.began);
  const [lastCall] = activityOf(session);
  // The shell's parser takes time to load, and most stops follow no call.
  const looking = lastCall?.at >= start ? await import("./looking.ts") : undefined;
  const readDoings = (): Doings | undefined => {
    const steps = stepsUntil(event, scope, ({ at }) => at < start) ?? [];
    const recent = steps.filter(({ at }) => at >= start);
    if (recent.length === 0 && steps[0]?.kind !== "prompt") return undefined;
    const calls = recent.filter(isCall);
    const effective = calls.filter(tookEffect);
    return {
      calls: calls.length,
      effectiveCalls: effective.filter(({ kind }) => kind !== "tool").length,
      usedOtherTools: effective.some(({ kind, at }) => kind === "tool" && at >= since),
      editedAt: new Map(
        effective.toReversed().flatMap((step) =>
          step.kind === "edit" ? step.paths.map((path) => [realPath(path), step.at] as const) : []
        ),
      ),
      onlyLooked: effective.every((step) =>
        step.kind === "edit" || step.kind === "command" && looking?.onlyLooks(step, machine.home)
      ),
    };
  };
  const evidence = gatherEvidence(session, start, pauses, readDoings);
  return { evidence, began: since, edited: new Set(), unnamedSince: since };
}

/** As when Clawback is installed in the middle of it. */
function tracesOfUnseenTurn(event: EventBase, scope: TurnScope): Traces {
  const shown = stepsUntil(event, scope, ({ kind }) => kind === "prompt");
  const steps = shown ?? [];
  const evidence = gatherEvidence(scope.session, 0, [], () => undefined);
  const calls = evidence.calls.filter(({ isOwn }) => isOwn);
  const edited = steps.flatMap((step) =>
    step.kind === "edit" && step.tookEffect() ? step.paths : []
  );
  const commandTimes = [
    ...steps.filter(({ kind }) => kind === "command").map(({ at }) => at),
    ...calls.filter(({ tool }) => tool === "command").map(startOf),
  ];
  const earliest = (times: number[]) => times.reduce((a, b) => Math.min(a, b), Infinity);
  const began = earliest([...steps.map(({ at }) => at), ...calls.map(startOf)]);
  return {
    evidence,
    began: began < Infinity ? began : 0,
    edited: new Set(edited.map((path) => realPath(path))),
    unnamedSince: shown || calls.length > 0 ? earliest(commandTimes) : 0,
  };
}
