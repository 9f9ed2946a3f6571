import { type Check, checkOfClaims } from "./check.ts";

export const stale: Check = checkOfClaims(
  "stale",
  "tests",
  (_, evidence) => evidence.tests().stale,
);
