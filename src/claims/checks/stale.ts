import { gitOutput } from "../../platform/git.ts";
import { isSource } from "../../session/edits.ts";
import { describeEdits } from "./judge_tests.ts";
import { type Check, checkOfClaims } from "./check.ts";

const MAX_PATHS = 100;

export const stale: Check = checkOfClaims("stale", "tests", async (_, { tests, current }) => {
  const { stale, disturbed } = tests();
  if (!disturbed) return stale;
  const { root, paths, run } = disturbed;
  const patterns = paths.filter(Boolean).slice(0, MAX_PATHS).map((path) => `:(glob)${path}`);
  if (patterns.length === 0) return undefined;
  // From the turn's start, since the change may have been committed.
  const args = ["diff", "--name-only", "--no-renames", "-z", current?.head ?? "HEAD", "--"];
  const files = (await gitOutput(root, [...args, ...patterns]) ?? "").split("\0")
    .filter((path) => path && isSource(`/${path}`));
  return files.length > 0 ? describeEdits(files, run) : undefined;
}, 1);
