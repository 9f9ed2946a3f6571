import type { Hook } from "./hook.ts";

export const hook: Hook<
  "session-start" | "prompt" | "interrupt" | "subagent-start" | "subagent-stop" | "stop"
> = async (event, context) => {
  const { hooks } = context.config;
  if (hooks["stop-verify"] === "off" && hooks["claim-check"] === "off") return [];
  const turn = await context.turn();
  switch (event.kind) {
    case "subagent-start":
      turn.subagents.started(event.agentId ?? "", event.transcript);
      break;
    case "subagent-stop":
      turn.subagents.stopped(event.agentId ?? "");
      break;
    case "interrupt":
      if (!event.agentId) turn.interrupt();
      break;
    case "session-start":
      if (!event.agentId && event.source !== "compact") await turn.openSession();
      break;
    case "prompt":
      if (!event.agentId) await (event.byPerson ? turn.begin() : turn.resume());
      break;
    case "stop":
      if (turn.subagents.areRunningAt(event)) turn.wait();
      else await turn.finish(context.blocked);
  }
  return [];
};
