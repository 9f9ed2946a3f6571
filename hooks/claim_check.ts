import { checkClaims } from "../src/claims/mod.ts";
import { once } from "../src/platform/once.ts";
import type { Hook } from "./hook.ts";

export const hook: Hook<"stop"> = async (event, context) => {
  const { config, session, host, machine, project, canBlock } = context;
  const turn = await context.turn();
  const { facts } = turn;
  const subagentsRunning = turn.subagents.areRunningAt(event);
  // A turn with subagents at work is not over.
  const changes = once(() => subagentsRunning ? Promise.resolve(undefined) : turn.changes());
  const wasBlocked = event.repeated || facts?.gateBlocked === true;
  return checkClaims(
    { event, host, machine, project, session, turn: facts, wasBlocked, changes },
    { levels: config.checks, canBlock, subagentsRunning },
  );
};
