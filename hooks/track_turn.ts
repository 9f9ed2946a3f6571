import {
  forgetSilentSubagents,
  forgetSubagents,
  subagentStarted,
  subagentStopped,
} from "../src/turn/subagents.ts";
import { startTurn } from "../src/turn/turn_start.ts";
import { readTurn, writeTurn } from "../src/turn/turn_state.ts";
import type { Hook } from "./hook.ts";

export const hook: Hook<
  "session-start" | "prompt" | "interrupt" | "subagent-start" | "subagent-stop"
> = async (event, context) => {
  const { session, config: { hooks } } = context;
  if (hooks["stop-verify"] === "off" && hooks["claim-check"] === "off") return [];
  const turn = readTurn(session);
  // With the gate off, nothing closes a turn.
  const unfinished = turn?.phase === "closed" || hooks["stop-verify"] === "off" ? undefined : turn;
  switch (event.kind) {
    case "subagent-start":
      subagentStarted(session, event.agentId ?? "", event.transcript);
      break;
    case "subagent-stop":
      subagentStopped(session, event.agentId ?? "");
      break;
    case "interrupt":
      if (unfinished && !event.agentId) writeTurn(session, { ...unfinished, activeAt: Date.now() });
      break;
    case "session-start":
      if (event.source === "compact" || event.agentId) break;
      forgetSubagents(session);
      // A baseline for a turn whose prompt is never seen.
      if (!unfinished) await startTurn(event, context, undefined, "closed");
      else writeTurn(session, { ...unfinished, phase: "open" });
      break;
    case "prompt":
      if (event.agentId) break;
      if (event.byPerson) {
        forgetSilentSubagents(session, event.transcript);
        await startTurn(event, context, unfinished);
      } else if (turn) writeTurn(session, { ...turn, phase: "open", activeAt: Date.now() });
      else await startTurn(event, context);
  }
  return [];
};
