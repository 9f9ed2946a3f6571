import { pruneState } from "../src/state/prune.ts";
import type { Hook } from "./hook.ts";

export const hook: Hook<"session-start"> = (_event, { machine, session }) => {
  pruneState(machine, session);
  return [];
};
