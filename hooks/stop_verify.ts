import { cancelJob, startJob } from "../src/background/mod.ts";
import { endChildrenOnSignal } from "../src/platform/process.ts";
import { isEmpty } from "../src/snapshots/mod.ts";
import type { Hook } from "./hook.ts";

export const hook: Hook<"stop"> = async (event, context) => {
  const turn = await context.turn();
  if (turn.subagents.areRunningAt(event)) {
    return [{ kind: "note", rule: "subagents-running", text: "The gate waits for a later stop." }];
  }
  cancelJob("checks", context.session);
  const { trees } = await turn.survey();
  if (trees.every(({ work, withUnclear }) => isEmpty(withUnclear ?? work))) return [];

  // Loaded only now: a turn that changed nothing needs no checker.
  const { checkTurn, coldChecksIn, judgeStop } = await import("../src/gate/mod.ts");
  endChildrenOnSignal();
  const checked = await checkTurn(turn, context);
  const cold = checked.verifications.map(coldChecksIn).find(Boolean);
  if (cold) startJob("warm-up", event, context, cold);
  // Counted before it is given: a block that cannot be counted could be repeated for ever.
  const blocks = checked.isBroken ? await turn.refuse() : 0;
  const verdicts = judgeStop(checked, event, context, blocks);
  const isObeyed = context.canBlock && verdicts.some(({ kind }) => kind === "block");
  if (checked.isBroken && !isObeyed) turn.forgive();
  return verdicts;
};
