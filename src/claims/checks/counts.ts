import { checkOfRuns, type RecordCheck } from "./check.ts";

export const counts: RecordCheck = checkOfRuns("counts", "tests", (runs, _, { count, scope }) => {
  const counted = count && runs.countAgainst(count, scope !== undefined);
  return counted
    ? `No run or sum of runs shows ${count} passing tests. The last one showed ${counted}.`
    : undefined;
});
