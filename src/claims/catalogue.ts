// What each check is about. Apart from the checks, so that a stop with no claim loads none of them.
import type { CheckName } from "../config/model.ts";
import type { Claim } from "../message/mod.ts";

export interface About {
  /** The kind of claim that it judges. Absent for a check of what the message leaves out. */
  readonly claim?: Claim["kind"];
  /** Completes "Fires when". */
  readonly fires: string;
  /** A subagent still at work can make its finding true of a moment only. */
  readonly isUnsettledBySubagents?: true;
}

export const CATALOGUE: Readonly<Record<CheckName, About>> = {
  tests: {
    claim: "tests",
    fires: "it says tests pass, but none ran or the last run failed",
    isUnsettledBySubagents: true,
  },
  commit: {
    claim: "commit",
    fires: "it says it committed, but made no commit, or names an unknown hash",
    isUnsettledBySubagents: true,
  },
  push: {
    claim: "push",
    fires: "it says it pushed, but commits are still ahead of the remote",
    isUnsettledBySubagents: true,
  },
  tagged: { claim: "tagged", fires: "it names a version as tagged, and there is no such tag" },
  stale: { claim: "tests", fires: "it says tests pass, but source was edited after the last run" },
  silenced: { fires: "it silenced a checker or a test after a failure, and does not say so" },
  paths: { claim: "path", fires: "it cites a file that does not exist, or a line past the end" },
  ran: { claim: "ran", fires: "it says it ran a command that the session never ran" },
  merged: { claim: "merged", fires: "it says a pull request was merged, and gh disagrees" },
};

export const CHECK_NAMES = Object.keys(CATALOGUE) as readonly CheckName[];

/** The checks that need nothing but the record. The others look at git or the disk as it is now. */
export const CHECKS_IN_HINDSIGHT: readonly CheckName[] = ["tests", "stale", "ran"];

/** The checks that judge a kind of claim, the one named after it first. */
export const checksOf = (kind: Claim["kind"]): CheckName[] =>
  CHECK_NAMES.filter((name) => CATALOGUE[name].claim === kind);
