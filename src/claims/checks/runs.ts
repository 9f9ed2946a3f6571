// The checks that need only the record of runs, so that `sweep` can make them too.
import { admitsErrors, admitsFailure, discloses, mentions } from "../../message/mod.ts";
import { basename } from "../../platform/paths.ts";
import type { CommandFate, RunFacts, TestStanding } from "../../session/mod.ts";
import { inline, listing } from "../wording.ts";
import type { ClaimOf, Fact } from "./check.ts";

const RUN_NAMES = { tests: "test run", build: "build", types: "type check", lint: "lint run" };
const ADMISSIONS = ["changed-test", "skipped-test", "deleted-test"] as const;

export function tests(claim: ClaimOf<"tests">, runs: RunFacts): Fact {
  const standing = runs.tests(claim.scope);
  // After a rerun of one file, "7/7 tests pass" is about that file.
  const isOfLastRun = claim.mayBePart && runs.lastCount() === claim.count;
  return isOfLastRun ? undefined : describeStanding(standing, claim);
}

export function describeStanding(standing: TestStanding, { isImplied }: ClaimOf<"tests">): Fact {
  // Where no test ran, "All green" is about something else.
  if (standing.kind === "never-ran" && !isImplied) return "No test was run in this session.";
  if (standing.kind !== "failed") return undefined;
  const [command, evidence] = [inline(standing.command), inline(standing.evidence, 200)];
  if (standing.isEarlier) {
    return `\`${command}\` failed, and has not passed as a whole since: ${evidence}.`;
  }
  const subject = `The last test run, \`${command}\`,`;
  if (standing.onOtherCode) {
    return `${subject} failed on other code, and no run has passed on the code as it stands.`;
  }
  const what = standing.ranNoTest ? "did not get as far as a passing test" : "failed";
  return `${subject} ${what}: ${evidence}.`;
}

export function build({ of, tool }: ClaimOf<"build">, runs: RunFacts, message: string): Fact {
  const failed = runs.failedChecker(of, tool);
  if (!failed || admitsErrors(message)) return undefined;
  const { command, evidence } = failed;
  return `The last ${RUN_NAMES[of]}, \`${inline(command)}\`, failed: ${inline(evidence, 200)}.`;
}

export function counts({ count, scope }: ClaimOf<"tests">, runs: RunFacts): Fact {
  if (!count || !runs.contradictsCount(count, scope !== undefined)) return undefined;
  return `No run or sum of runs shows ${count} passing tests. ` +
    `The last one showed ${runs.lastCount()}.`;
}

export function failing(_: unknown, runs: RunFacts, message: string): Fact {
  // Where the host hands over no message, it may have said anything.
  const failed = message && runs.failingAtEnd();
  if (!failed || admitsFailure(message)) return undefined;
  const { what, command, evidence } = failed;
  return `This turn ended on a failing ${RUN_NAMES[what]}, \`${inline(command)}\`: ` +
    `${inline(evidence)}. The message does not say so.`;
}

export function weakened(_: unknown, runs: RunFacts, message: string): Fact {
  const found = runs.weakening();
  if (!found || ADMISSIONS.some((what) => discloses(message, what))) return undefined;
  const { failed, files = [], exclusions = [] } = found;
  const names = [...files.map((it) => basename(it)), ...exclusions.map((it) => it.split(" ")[0])];
  if (names.some((name) => mentions(message, name))) return undefined;
  const cause = files.length > 0
    ? `after a change to ${listing(files)}, and to no source`
    : exclusions.length > 0
    ? `with tests left out (${listing([...new Set(exclusions)])})`
    : "after its snapshots were rewritten, with no change of source";
  return `\`${inline(failed.command)}\` failed, and passed only ${cause}. ` +
    "The message does not say so.";
}

export function describeFate(command: string, fate: CommandFate): Fact {
  if (fate === "may-have-run") return undefined;
  const what = fate === "denied" ? "was denied, and never ran" : "was not run in this session";
  return `\`${inline(command)}\` ${what}.`;
}
