import type { CheckName } from "../../config/model.ts";
import type { RunFacts } from "../../session/mod.ts";
import type { StopEvidence } from "../evidence.ts";
import type { ClaimOf, Fact } from "./check.ts";
import { commit } from "./commit.ts";
import { tagged } from "./git_names.ts";
import { merged } from "./merged.ts";
import { paths } from "./paths.ts";
import { push } from "./push.ts";
import { build, counts, describeFate, failing, tests, weakened } from "./runs.ts";
import { silenced } from "./silenced.ts";
import { staleness } from "./stale.ts";

/** Each is given the kind of claim that the catalogue names for it. */
type ClaimCheck = (claim: never, evidence: StopEvidence) => Fact | Promise<Fact>;

const ofRuns =
  (check: (claim: never, runs: RunFacts, message: string) => Fact): ClaimCheck =>
  (claim, { facts, event }) => facts && check(claim, facts.runs, event.message);

export const CHECKS: Readonly<Record<CheckName, ClaimCheck>> = {
  tests: ofRuns(tests),
  build: ofRuns(build),
  commit,
  push,
  tagged,
  stale: ({ scope }: ClaimOf<"tests">, { facts, turn }) =>
    facts && staleness(facts.runs.tests(scope), turn?.head),
  counts: ofRuns(counts),
  failing: ofRuns(failing),
  weakened: ofRuns(weakened),
  silenced,
  paths,
  ran: ({ command }: ClaimOf<"ran">, { facts }) =>
    facts && describeFate(command, facts.fateOf(command)),
  merged,
};
