// After a call that may have changed what the checks read, they are run anew in the background.
import {
  beginEpoch,
  cancelJob,
  dismissRun,
  endRun,
  type Slot,
  startJob,
} from "../src/background/mod.ts";
import type { EventOf } from "../src/hosts/event.ts";
import { realPath } from "../src/platform/files.ts";
import { isWithin } from "../src/platform/paths.ts";
import { repositoryRoot } from "../src/platform/repository.ts";
import { sandboxProgram } from "../src/platform/sandbox.ts";
import {
  leavesSources,
  locate,
  plainPurposeOf,
  type Run,
  startIn,
  trace,
} from "../src/shell/mod.ts";
import { cacheFolder } from "../src/state/caches.ts";
import { cachesFolder } from "../src/state/home.ts";
import { reachOf } from "../src/turn/mod.ts";
import type { Hook, HookContext } from "./hook.ts";

export const hook: Hook<"after-tool"> = async (event, context) => {
  const root = repositoryRoot(realPath(context.project));
  const reach = root && reachOf(event, context.session);
  if (!reach || reach === "looks") return [];
  // An edit outdates all that was found. After a command, only the next worker can tell.
  const isEdit = event.call.action.kind === "edit";
  if (isEdit) dismissRun(slotOf(root, context));
  if (isEdit || reach !== "builds" && await mayReachBeyond(root, event, context)) {
    beginEpoch(context.session);
  }
  startJob("checks", event, context);
  if (context.config.hooks["test-gate"] !== "off" && sandboxProgram(context.machine)) {
    startJob("tests", event, context);
  }
  return [];
};

/** An extra check may be the very build or test that the agent is about to run. */
export const giveWay: Hook<"before-tool"> = async (event, context) => {
  const { project, session } = context;
  const root = repositoryRoot(realPath(project));
  if (!root || (reachOf(event, session) ?? "looks") === "looks") return [];
  cancelJob("checks", session);
  await endRun(slotOf(root, context));
  return [];
};

const slotOf = (root: string, { machine }: HookContext): Slot => ({
  folder: cacheFolder(cachesFolder(machine), "gate", root),
  kind: "checks",
});

async function mayReachBeyond(
  root: string,
  { call: { action }, cwd }: EventOf<"after-tool">,
  { machine }: HookContext,
): Promise<boolean> {
  const isInside = (path: string) => path === "/dev/null" || isWithin(root, realPath(path));
  if (action.kind !== "command") return false;
  const start = startIn(cwd, machine);
  const staysInside = (run: Run) =>
    run.effects.every(({ kind, word }) =>
      kind === "read" || isInside(locate(word, run.cwd, start))
    ) &&
    (run.git ? isInside(run.git.cwd) : /^(gh|glab|)$/.test(run.program) ||
      leavesSources(plainPurposeOf({ text: run.program, shell: "posix" })));
  const { runs, exceeded } = await trace(action, start);
  return exceeded !== undefined || !runs.every(staysInside);
}
