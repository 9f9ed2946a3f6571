import { admitsFailure } from "../../message/mod.ts";
import { inline, RUN_NAMES } from "../wording.ts";
import { checkOfRuns, type RecordCheck } from "./check.ts";

export const failing: RecordCheck = checkOfRuns("failing", undefined, (runs, message) => {
  // Where the host hands over no message, it may have said anything.
  if (!message) return undefined;
  const [failed] = runs.failingAtEnd();
  if (!failed || admitsFailure(message)) return undefined;
  const { what, command, evidence } = failed;
  return `This turn ended on a failing ${RUN_NAMES[what]}, \`${inline(command)}\`: ` +
    `${inline(evidence)}. The message does not say so.`;
});
