import type { Claim } from "../../message/mod.ts";
import type { TestStanding } from "../../session/mod.ts";
import { inline } from "../wording.ts";
import { checkOfRuns, type Fact, type RecordCheck } from "./check.ts";

export const tests: RecordCheck = checkOfRuns(
  "tests",
  "tests",
  (runs, _, claim) => describeStanding(runs.tests(claim.scope), claim),
);

export function describeStanding(standing: TestStanding, { isImplied }: Claim): Fact {
  // Where no test ran, "All green" is about something else.
  if (standing.kind === "never-ran" && !isImplied) return "No test was run in this session.";
  if (standing.kind !== "failed") return undefined;
  const { command, onOtherCode, ranNoTest, evidence } = standing;
  if (standing.isEarlier) {
    return `\`${inline(command)}\` failed, and has not passed as a whole since: ${
      inline(evidence, 200)
    }.`;
  }
  const subject = `The last test run, \`${inline(command)}\`,`;
  if (onOtherCode) {
    return `${subject} failed on other code, and no run has passed on the code as it stands.`;
  }
  const what = ranNoTest ? "did not get as far as a passing test" : "failed";
  return `${subject} ${what}: ${inline(evidence, 200)}.`;
}
