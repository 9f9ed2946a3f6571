import { hasRunningSubagents } from "../src/turn/subagents.ts";
import { surveyOnce } from "../src/turn/survey.ts";
import { continued, settled } from "../src/turn/turn_end.ts";
import { newTurn, readTurn, writeTurn } from "../src/turn/turn_state.ts";
import type { Hook } from "./hook.ts";

export const hook: Hook<"stop"> = async (event, context) => {
  const { session, canBlock, blocked } = context;
  const known = readTurn(session);
  if (event.subagentsRunning ?? hasRunningSubagents(session)) {
    if (known) writeTurn(session, { ...known, phase: "waiting" });
    return [{ kind: "note", rule: "subagents-running", text: "The gate waits for a later stop." }];
  }

  const survey = await surveyOnce(event, context);
  const turn = known ?? newTurn(survey.began);
  const phase = blocked ? "open" : "closed";
  if (survey.trees.every(({ work }) => work.files.length === 0)) {
    writeTurn(session, settled(turn, survey, phase));
    return [];
  }

  // Loaded only now: a turn that changed nothing needs no checker.
  const [{ checkTurn }, { judgeStop }] = await Promise.all([
    import("../src/gate/check_turn.ts"),
    import("../src/gate/verdicts.ts"),
  ]);
  const { latest, verifications, isBroken } = await checkTurn(event, context, survey);
  // Counted before it is given: a block that cannot be counted could be repeated for ever.
  const isCounted = writeTurn(session, continued(turn, latest, turn.blocks + 1));
  const verdicts = judgeStop(verifications, event, context, isCounted ? turn.blocks : undefined);
  if (canBlock && verdicts.some(({ kind }) => kind === "block")) return verdicts;

  // A turn that another hook prolongs keeps its baseline, unless errors were just let through.
  const goesOn = blocked && !isBroken;
  writeTurn(session, goesOn ? continued(turn, latest, 0) : settled(turn, latest, phase));
  return verdicts;
};
