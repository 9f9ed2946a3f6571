import { judgeRan } from "../runs/judge_ran.ts";
import { type Check, checkOfClaims } from "./check.ts";

export const ran: Check = checkOfClaims("ran", "ran", ({ command }, evidence) => {
  const record = evidence.record();
  return record && judgeRan(record, command, evidence.machine);
});
