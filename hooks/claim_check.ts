import { checkClaims } from "../src/claims/mod.ts";
import { hasRunningSubagents } from "../src/turn/subagents.ts";
import { currentTurn, type TurnChanges, turnChanges } from "../src/turn/turn.ts";
import { activityOf } from "../src/state/activity.ts";
import type { Session } from "../src/state/session.ts";
import type { Hook } from "./hook.ts";

export const hook: Hook<"stop"> = (event, context) => {
  const { config, session, host, machine, project, canBlock } = context;
  const current = currentTurn(context);
  const subagentsRunning = event.subagentsRunning ?? hasRunningSubagents(session);

  // A turn with subagents at work is not over. One with no tool call is not worth a survey of its
  // own, though the gate's is there to be used.
  const [lastCall] = activityOf(session);
  const hasDiff = !subagentsRunning &&
    (config.hooks["stop-verify"] !== "off" || lastCall?.at >= (current?.began ?? 0));
  let diffing: Promise<TurnChanges | undefined> | undefined;
  const changes = () =>
    diffing ??= hasDiff ? turnChanges(event, context) : Promise.resolve(undefined);

  const turn = current &&
    { ...current, editedFiles: () => [...filesSince(session, current.began)] };
  const wasBlocked = event.repeated || current?.gateBlocked === true;
  return checkClaims(
    { event, host, machine, project, session, turn, wasBlocked, changes },
    { levels: config.checks, canBlock, subagentsRunning },
  );
};

function* filesSince(session: Session, began: number): Generator<string> {
  for (const { at, phase, files } of activityOf(session)) {
    if (at < began) return;
    if (phase === "end") yield* files.map(({ path }) => path);
  }
}
