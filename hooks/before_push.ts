import { endChildrenOnSignal } from "../src/platform/process.ts";
import { startIn, stepsOf } from "../src/shell/mod.ts";
import type { Hook } from "./hook.ts";

export const hook: Hook<"before-tool"> = async (event, context) => {
  const { call: { action }, cwd } = event;
  if (action.kind !== "command" || context.blocked) return [];
  const line = await stepsOf(action, startIn(cwd, context.machine));
  if (!line.steps.some(({ publishes }) => publishes)) return [];

  // Loaded only now: few commands push.
  const { checkPush } = await import("../src/gate/mod.ts");
  endChildrenOnSignal();
  return checkPush(event, line, await context.turn(), context);
};
