import { loadTurnWatching } from "../src/undo/mod.ts";
import type { Hook } from "./hook.ts";

export const hook: Hook<"session-start" | "prompt" | "stop"> = async (event, context) => {
  if (event.agentId || context.config.undo.retentionDays === 0) return [];
  const { followTurn, takeNotices } = await loadTurnWatching();
  const following = followTurn(event, context, await (await context.turn()).looks());
  const text = event.kind === "prompt" && takeNotices(event, context);
  // The agent must hear of an undo even when the next restore point cannot be begun.
  await (text ? following.catch(() => {}) : following);
  return text ? [{ kind: "advise", rule: "undone", text }] : [];
};
