// A message to its claims, clause by clause.
import { once } from "../platform/once.ts";
import type { Claim } from "./claim.ts";
import { failureAdmittedIn } from "./admissions.ts";
import { CLAIMS } from "./language.ts";
import { claimsOf, mentionsOf } from "./mentions.ts";
import { placesIn } from "./places.ts";
import { doubtOf } from "./plain_report.ts";
import { type Withdrawal, withdrawalOf } from "./withdrawal.ts";

/** Words that have the shape of a claim. They are one unless they are withdrawn. */
export interface Reading {
  readonly claim: Claim;
  readonly withdrawal?: Withdrawal;
}

type Kind = Claim["kind"];

const MAX_TEST_CLAIMS = 8;

/** The claims that stand, each once. `kinds` spares the work of looking for others. */
export function readClaims(message: string, kinds: readonly Kind[] = CLAIMS): Claim[] {
  const distinct = new Map<string, Claim>();
  const wanted = new Set(kinds);
  const admitted = once(() => failureAdmittedIn(message) !== undefined);
  let testClaims = 0;
  for (const { claim, withdrawal } of readingsOf(message, wanted)) {
    if (withdrawal) continue;
    if (claim.kind === "tests" && ++testClaims === MAX_TEST_CLAIMS) wanted.delete("tests");
    if (claim.kind === "tests" && admitted()) continue;
    const key = JSON.stringify({ ...claim, quote: "", isImplied: undefined });
    if (!distinct.has(key) || distinct.get(key)!.isImplied && !claim.isImplied) {
      distinct.set(key, claim);
    }
  }
  return [...distinct.values()];
}

/** Every claim and every look-alike. */
export function readMessage(message: string): Reading[] {
  const cue = failureAdmittedIn(message);
  return [...readingsOf(message, new Set(CLAIMS))].map((reading) =>
    cue && reading.claim.kind === "tests" && !reading.withdrawal
      ? { ...reading, withdrawal: { reason: "admitted-failure", cue } }
      : reading
  );
}

/** A kind that the caller takes out of `wanted` is looked for no further. */
function* readingsOf(message: string, wanted: ReadonlySet<Kind>): Generator<Reading> {
  for (const place of placesIn(message)) {
    for (const kind of wanted) {
      for (const mention of mentionsOf(kind, place)) {
        const withdrawal = withdrawalOf(mention) ??
          doubtOf(mention);
        for (const claim of claimsOf(mention)) yield { claim, withdrawal };
        if (!wanted.has(kind)) break;
      }
    }
  }
}
