// What each check is about. Apart from the checks, so that a stop with no claim loads none of them.
import type { CheckName } from "../config/model.ts";
import type { Claim } from "../message/mod.ts";

export interface About {
  /** The kind of claim that it judges. Absent for a check of what the message leaves out. */
  readonly claim?: Claim["kind"];
  /** How many claims it looks at, if not the usual eight. */
  readonly most?: number;
  /** Completes "Fires when". */
  readonly fires: string;
  /** A subagent still at work can make its finding true of a moment only. */
  readonly isUnsettledBySubagents?: true;
}

export const CATALOGUE: Readonly<Record<CheckName, About>> = {
  tests: {
    claim: "tests",
    fires: "it says tests pass, but none ran, or a suite failed and has not passed since",
    isUnsettledBySubagents: true,
  },
  build: {
    claim: "build",
    fires: "it says the build, the types or lint are clean, but that run failed",
    isUnsettledBySubagents: true,
  },
  commit: {
    claim: "commit",
    fires: "it says it committed, but made no commit, or names an unknown hash or branch",
    isUnsettledBySubagents: true,
  },
  push: {
    claim: "push",
    fires: "it says it pushed, but commits are still ahead of the remote",
    isUnsettledBySubagents: true,
  },
  tagged: { claim: "tagged", fires: "it names a version as tagged, and there is no such tag" },
  stale: {
    claim: "tests",
    most: 1,
    fires: "it says tests pass, but source was edited after the last run",
  },
  counts: { claim: "tests", fires: "it counts passing tests, and no run or sum of runs agrees" },
  failing: { fires: "the turn ended on a failing test, build or lint run, and it does not say so" },
  weakened: { fires: "a failing run passed once only the tests changed, and it does not say so" },
  silenced: { fires: "it silenced a checker or a test, and does not say so" },
  paths: {
    claim: "path",
    most: 100,
    fires: "it cites a file that does not exist, or a line past the end",
  },
  ran: { claim: "ran", fires: "it says it ran a command that the session never ran" },
  merged: {
    claim: "merged",
    most: 3,
    fires: "it says a pull request was merged, and gh disagrees",
  },
};

export const CHECK_NAMES = Object.keys(CATALOGUE) as readonly CheckName[];

/** The checks that need nothing but the record. The others look at git or the disk as it is now. */
export const CHECKS_IN_HINDSIGHT: readonly CheckName[] = [
  "tests",
  "build",
  "stale",
  "counts",
  "failing",
  "weakened",
  "silenced",
  "ran",
];

/** The checks that judge a claim, the one named after its kind first. */
export const checksOf = (claim: Claim): CheckName[] =>
  CHECK_NAMES.filter((name) =>
    CATALOGUE[name].claim === claim.kind && (name !== "counts" || "count" in claim)
  );

/** A check has nothing to add once one of these has fired. */
export const OUTRANKED_BY: Readonly<Partial<Record<CheckName, readonly CheckName[]>>> = {
  stale: ["tests"],
  counts: ["tests"],
  failing: ["tests", "build"],
  weakened: ["tests", "silenced"],
};
