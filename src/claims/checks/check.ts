import type { CheckName } from "../../config/model.ts";
import type { Claim } from "../../message/mod.ts";
import type { RunFacts } from "../../session/mod.ts";
import type { Evidence } from "../evidence.ts";

export type ClaimOf<Kind extends Claim["kind"]> = Extract<Claim, { kind: Kind }>;

export interface Contradiction {
  readonly check: CheckName;
  /** Empty where it is about what the message leaves out. */
  readonly quote: string;
  /** A sentence. */
  readonly fact: string;
}

/** A sentence that contradicts a claim, or nothing. */
export type Fact = string | undefined;

/** Thrown when a check that the user relies on could not look. The message is a sentence. */
export class CouldNotCheck extends Error {}

export interface ClaimCheck {
  readonly name: CheckName;
  judge(claims: readonly Claim[], evidence: Evidence): Contradiction[] | Promise<Contradiction[]>;
}

/** A check that takes the claims of one kind, up to `most` of them, one at a time. */
export function checkOfClaims<Kind extends Claim["kind"]>(
  name: CheckName,
  kind: Kind,
  contradict: (claim: ClaimOf<Kind>, evidence: Evidence) => Fact | Promise<Fact>,
  most: number = 8,
): ClaimCheck {
  return {
    name,
    async judge(claims, evidence) {
      const found = new Map<string, Contradiction>();
      const own = claims.filter((claim): claim is ClaimOf<Kind> => claim.kind === kind);
      for (const claim of own.slice(0, most)) {
        const fact = await contradict(claim, evidence);
        if (fact && !found.has(fact)) {
          found.set(fact, { check: name, quote: claim.quote, fact });
        }
      }
      return [...found.values()];
    },
  };
}

/** A check that needs only the record's runs, so that `sweep` can make it too. */
export interface RecordCheck extends ClaimCheck {
  judgeRuns(claims: readonly Claim[], runs: RunFacts, message: string): Contradiction[];
}

/** With a `kind`, it takes each claim of that kind. Without, it looks for what is left unsaid. */
export function checkOfRuns<Kind extends Claim["kind"]>(
  name: CheckName,
  kind: Kind | undefined,
  contradict: (runs: RunFacts, message: string, claim: ClaimOf<Kind>) => Fact,
): RecordCheck {
  const judgeRuns: RecordCheck["judgeRuns"] = (claims, runs, message) => {
    const own = kind ? claims.filter((claim) => claim.kind === kind) : [{ quote: "" }];
    const found = new Map<string, Contradiction>();
    for (const claim of own) {
      const fact = contradict(runs, message, claim as ClaimOf<Kind>);
      if (fact && !found.has(fact)) found.set(fact, { check: name, quote: claim.quote, fact });
    }
    return [...found.values()];
  };
  return {
    name,
    judgeRuns,
    judge: (claims, { facts, event }) => facts ? judgeRuns(claims, facts.runs, event.message) : [],
  };
}
