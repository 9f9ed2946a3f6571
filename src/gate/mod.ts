// Judges work by the errors that the project's own checkers find in it, and not in its baseline.
export { coldChecksIn, type OnLint, warmUp } from "./ahead.ts";
export { checkTurn, checkTurnAhead, scopeAt } from "./check_turn.ts";
export { writeCopy } from "./copy/write.ts";
export { type CopyPlan, ignoredEntries, isBelowAny } from "./copy/plan.ts";
export { copyOf, holdsInstalled, holdsLocalSecret, ignoredParts } from "./copy/ignored_files.ts";
export { stateOf } from "./inputs.ts";
export { verifyOtherTree } from "./other_tree.ts";
export { checkPush } from "./push/check_push.ts";
export { planFor, surveyProject, uncheckedAmong } from "./plan.ts";
export { caveatsOf, findingsOf, nameOf, problemsOf, rowsOf, type Viewpoint } from "./report.ts";
export { judgeStop, refuseOrWarn } from "./verdicts.ts";
export { type CheckRun, hasErrors, type Verification, verify } from "./verify.ts";
