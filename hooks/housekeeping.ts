import { isPruningDue, noteWorktree, pruneState } from "../src/state/prune.ts";
import { pruneRestorePoints } from "../src/undo/mod.ts";
import type { Hook } from "./hook.ts";

/** A stop is when the caches have just grown. */
export const hook: Hook<"session-start" | "stop"> = async (event, context) => {
  const { machine, session, config, project } = context;
  noteWorktree(session, project);
  if (event.kind === "session-start" || isPruningDue(machine)) {
    await pruneState(machine, session, config.caches.maxMegabytes * 2 ** 20);
    await pruneRestorePoints(machine);
  }
  return [];
};
