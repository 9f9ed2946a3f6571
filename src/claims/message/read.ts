// A message to its claims, clause by clause.
import type { Claim } from "../claim.ts";
import { type Clauses, clausesOf, isInside, JOINT, widen } from "./clauses.ts";
import type { Topic } from "./language.ts";
import { phrase, spell, STEMS } from "./lexicon.ts";
import { passagesOf } from "./markdown.ts";
import { claimsOf, literalsIn, quoteOf, statementsIn } from "./mentions.ts";
import { type Mention, type Withdrawal, withdrawalOf } from "./scope.ts";
import { sentencesOf } from "./sentences.ts";

/** Words that have the shape of a claim. They are one unless something withdraws them. */
export interface Reading {
  readonly claim: Claim;
  readonly withdrawal?: Withdrawal;
}

/** The claims that stand, each once. `kinds` spares the work of looking for others. */
export function readClaims(message: string, kinds?: readonly Claim["kind"][]): Claim[] {
  const distinct = new Map<string, Claim>();
  for (const { claim, withdrawal } of readMessage(message, kinds)) {
    const key = JSON.stringify({ ...claim, quote: "" });
    if (!withdrawal && !distinct.has(key)) distinct.set(key, claim);
  }
  return [...distinct.values()];
}

export function readMessage(message: string, kinds?: readonly Claim["kind"][]): Reading[] {
  const wants = (topic: Topic) => kinds?.includes(topic === "failure" ? "tests" : topic) ?? true;
  const wantsLiterals = wants("path") || wants("ran");
  const readings: Reading[] = [];
  /** Admissions that tests fail: one that stands, and one that a later repair would undo. */
  let failing: string | undefined;
  let failedOnce: string | undefined;
  for (const passage of passagesOf(message)) {
    const mayState = STEMS.test(passage.text) || /[✅✔✓❌]/u.test(passage.text);
    if (!mayState && !wantsLiterals && !failedOnce) continue;
    let earlier: Clauses | undefined;
    for (const plain of sentencesOf(passage.text, spell)) {
      const sentence = clausesOf(plain);
      const mentions = [
        ...mayState ? statementsIn(sentence, passage, earlier) : [],
        ...wantsLiterals ? literalsIn(sentence, passage) : [],
      ];
      let failureEnd = 0;
      for (const mention of mentions.filter(({ topic }) => wants(topic))) {
        const withdrawal = withdrawalOf(mention, passage);
        for (const claim of claimsOf(mention)) readings.push({ claim, withdrawal });
        if (mention.topic !== "failure" || withdrawal) continue;
        if (isInPastTense(mention)) [failedOnce, failureEnd] = [quoteOf(mention), mention.span.to];
        else failing ??= quoteOf(mention);
      }
      if (failedOnce && sentence.find(phrase("repaired")).some(({ from }) => from >= failureEnd)) {
        failedOnce = undefined;
      }
      earlier = sentence;
    }
  }
  const cue = failing ?? failedOnce;
  return readings.map((reading) =>
    cue && reading.claim.kind === "tests" && !reading.withdrawal
      ? { ...reading, withdrawal: { reason: "admitted-failure", cue } }
      : reading
  );
}

function isInPastTense({ sentence, span }: Mention): boolean {
  const clause = widen(sentence, span);
  const stretch = widen(sentence, span, JOINT.turn);
  return sentence.find(phrase("failedOnce")).some((at) => isInside(at, clause)) &&
    !sentence.find(phrase("lasting")).some((at) => isInside(at, stretch));
}
