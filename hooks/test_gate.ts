import { cancelJob } from "../src/background/mod.ts";
import { endChildrenOnSignal } from "../src/platform/process.ts";
import type { Hook } from "./hook.ts";

export const hook: Hook<"stop"> = async (event, context) => {
  // Turning the gate off is how people open a repository that they do not trust.
  if (context.config.hooks["stop-verify"] === "off") return [];
  const turn = await context.turn();
  if (turn.subagents.areRunningAt(event)) return [];
  cancelJob("tests", context.session);
  if ((await turn.survey()).trees.every(({ work }) => work.files.length === 0)) return [];

  const { judgeTests, testsOf, testTurn } = await import("../src/test_gate/mod.ts");
  endChildrenOnSignal();
  const tested = await testTurn(turn, context);
  const isBroken = context.canBlock && testsOf(tested, "broken").length > 0;
  // The count is the gate's own, and a stop that both refuse counts once.
  const verdicts = judgeTests(tested, event, context, isBroken ? await turn.refuse() : 0);
  if (isBroken && !context.blocked && !verdicts.some(({ kind }) => kind === "block")) {
    turn.forgive();
  }
  return verdicts;
};
