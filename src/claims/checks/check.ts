import type { CheckName } from "../../config/model.ts";
import type { Claim } from "../../message/mod.ts";
import { CATALOGUE } from "../catalogue.ts";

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

/** What a check is called with, one at a time: the claims of its kind, or else one blank. */
export function subjectsOf(check: CheckName, claims: readonly Claim[]): { quote: string }[] {
  const { claim: kind, most = 8 } = CATALOGUE[check];
  return kind ? claims.filter((claim) => claim.kind === kind).slice(0, most) : [{ quote: "" }];
}
