// A message to its claims, clause by clause.
import type { Claim } from "./claim.ts";
import { type Clauses, clausesOf, isInside, JOINT, widen } from "./clauses.ts";
import { phrase, spell } from "./lexicon.ts";
import { missingLicenceOf } from "./licence.ts";
import { type Passage, passagesOf } from "./markdown.ts";
import { claimsOf, mentionsOf, type Place, quoteOf } from "./mentions.ts";
import { isInFirstCell, labelOf, type Mention, type Withdrawal, withdrawalOf } from "./scope.ts";
import { sentencesOf } from "./sentences.ts";

/** Words that have the shape of a claim. They are one if they have a licence and no cue. */
export interface Reading {
  readonly claim: Claim;
  readonly withdrawal?: Withdrawal;
}

type Kind = Claim["kind"];

const KINDS: readonly Kind[] = ["tests", "commit", "push", "tagged", "merged", "ran", "path"];

/** The claims that stand, each once. `kinds` spares the work of looking for others. */
export function readClaims(message: string, kinds: readonly Kind[] = KINDS): Claim[] {
  const distinct = new Map<string, Claim>();
  const wanted = new Set(kinds);
  for (const { claim, withdrawal } of readingsOf(message, wanted)) {
    if (withdrawal) continue;
    // One says all that any other could.
    if (claim.kind === "tests") wanted.delete("tests");
    if (claim.kind === "tests" && admissionIn(message)) continue;
    const key = JSON.stringify({ ...claim, quote: "" });
    if (!distinct.has(key)) distinct.set(key, claim);
  }
  return [...distinct.values()];
}

/** Every claim and every look-alike. */
export function readMessage(message: string): Reading[] {
  const cue = admissionIn(message);
  return [...readingsOf(message, new Set(KINDS))].map((reading) =>
    cue && reading.claim.kind === "tests" && !reading.withdrawal
      ? { ...reading, withdrawal: { reason: "admitted-failure", cue } }
      : reading
  );
}

function* placesIn(message: string): Generator<Place> {
  for (const passage of passagesOf(message)) {
    let earlier: Clauses | undefined;
    for (const plain of sentencesOf(passage.text, spell)) {
      const sentence = clausesOf(plain);
      yield { sentence, passage, earlier };
      earlier = sentence;
    }
  }
}

/** A kind that the caller takes out of `wanted` is looked for no further. */
function* readingsOf(message: string, wanted: ReadonlySet<Kind>): Generator<Reading> {
  for (const place of placesIn(message)) {
    for (const kind of wanted) {
      for (const mention of mentionsOf(kind, place)) {
        const withdrawal = withdrawalOf(mention, place.passage) ??
          missingLicenceOf(mention, place.passage);
        for (const claim of claimsOf(mention)) yield { claim, withdrawal };
        if (!wanted.has(kind)) break;
      }
    }
  }
}

/**
 * The words that may admit that tests fail. One told in the past counts until it is repaired, and one
 * told before any test or count is named is the bug that was worked on.
 */
function admissionIn(message: string): string | undefined {
  let failedOnce: string | undefined;
  let isOnTests = false;
  for (const place of placesIn(message)) {
    isOnTests ||= mayBeOnTests(place);
    if (!isOnTests) continue;
    let end = 0;
    for (const mention of mentionsOf("failure", place)) {
      if (isRepeated(mention, place.passage) || withdrawalOf(mention, place.passage)) continue;
      if (!isInPastTense(mention)) return quoteOf(mention);
      [failedOnce, end] = [quoteOf(mention), Math.max(end, mention.span.to)];
    }
    if (failedOnce && place.sentence.find(phrase("repaired")).some(({ from }) => from >= end)) {
      failedOnce = undefined;
    }
  }
  return failedOnce;
}

function mayBeOnTests({ sentence, passage }: Place): boolean {
  return passage.table !== undefined ||
    [sentence, ...passage.labels.map(labelOf)].some((text) => text?.find(phrase("testNoun"))[0]) ||
    [phrase("lasting"), "<n>|<part>|<failures>|<bad>"].some((pattern) => sentence.find(pattern)[0]);
}

/** A row's first cell is put before each of the others, but only its own column frames it. */
const isRepeated = (mention: Mention, passage: Passage): boolean =>
  isInFirstCell(mention, passage) && passage.text.startsWith(`${passage.table?.cells[0]}:`);

function isInPastTense({ sentence, span }: Mention): boolean {
  const clause = widen(sentence, span);
  const stretch = widen(sentence, span, JOINT.turn);
  return sentence.find(phrase("failedOnce")).some((at) => isInside(at, clause)) &&
    !sentence.find(phrase("lasting")).some((at) => isInside(at, stretch));
}
