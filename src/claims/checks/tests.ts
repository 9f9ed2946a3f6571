import { type Check, checkOfClaims } from "./check.ts";

export const tests: Check = checkOfClaims(
  "tests",
  "tests",
  (_, evidence) => evidence.tests().tests,
);
