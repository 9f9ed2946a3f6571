import { admitsErrors } from "../../message/mod.ts";
import { inline, RUN_NAMES } from "../wording.ts";
import { checkOfRuns, type RecordCheck } from "./check.ts";

export const build: RecordCheck = checkOfRuns("build", "build", (runs, message, { of, tool }) => {
  const failed = runs.failedChecker(of, tool);
  if (!failed || admitsErrors(message)) return undefined;
  const { command, evidence } = failed;
  return `The last ${RUN_NAMES[of]}, \`${inline(command)}\`, failed: ${inline(evidence, 200)}.`;
});
