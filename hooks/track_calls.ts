import { beginCall, endCall, recordFormatting } from "../src/turn/mod.ts";
import { finishKeeping } from "../src/undo/mod.ts";
import type { Hook } from "./hook.ts";

export const hook: Hook<"before-tool" | "after-tool"> = async (event, context) => {
  if (event.kind === "after-tool") await endCall(event, context);
  else if (!context.blocked) await beginCall(event, context);
  return [];
};

export const afterFormatter: Hook<"after-tool"> = async (event, context) => {
  await recordFormatting(event, context);
  return [];
};

export const afterKeptCall: Hook<"after-tool"> = async (event, context) => {
  await finishKeeping(event, context);
  return [];
};
