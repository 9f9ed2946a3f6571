import type { CheckName } from "../../config/model.ts";
import type { Claim } from "../../message/mod.ts";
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

export interface Check {
  readonly name: CheckName;
  judge(claims: readonly Claim[], evidence: Evidence): Contradiction[] | Promise<Contradiction[]>;
}

/** A check that takes the claims of one kind, up to `most` of them, one at a time. */
export function checkOfClaims<Kind extends Claim["kind"]>(
  name: CheckName,
  kind: Kind,
  contradict: (claim: ClaimOf<Kind>, evidence: Evidence) => Fact | Promise<Fact>,
  most: number = 8,
): Check {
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
