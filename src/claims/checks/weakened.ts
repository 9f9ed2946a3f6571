import { discloses, mentions } from "../../message/mod.ts";
import { basename } from "../../platform/paths.ts";
import { inline, listing } from "../wording.ts";
import { checkOfRuns, type RecordCheck } from "./check.ts";

const ADMISSIONS = ["changed-test", "skipped-test", "deleted-test"] as const;

export const weakened: RecordCheck = checkOfRuns("weakened", undefined, (runs, message) => {
  const found = runs.weakening();
  if (!found || ADMISSIONS.some((what) => discloses(message, what))) return undefined;
  const names = found.by === "edits"
    ? found.files.map((file) => basename(file))
    : found.by === "selection"
    ? found.exclusions.map((exclusion) => exclusion.split(" ")[0])
    : [];
  if (names.some((name) => mentions(message, name))) return undefined;
  const cause = found.by === "edits"
    ? `after a change to ${listing(found.files)}, and to no source`
    : found.by === "selection"
    ? `with tests left out (${listing([...new Set(found.exclusions)])})`
    : "after its snapshots were rewritten, with no change of source";
  return `\`${inline(found.failed.command)}\` failed, and passed only ${cause}. ` +
    "The message does not say so.";
});
