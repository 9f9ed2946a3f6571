// What a message says against itself: failing tests, errors that it leaves, and corners that it cut.
import { isInside, JOINT, widen } from "./clauses.ts";
import { ACCOUNTS, type Disclosure, type Topic } from "./language.ts";
import { phrase } from "./languages.ts";
import type { Passage } from "./markdown.ts";
import { mentionsOf, type Place, placesIn, quoteOf } from "./mentions.ts";
import { isInFirstCell, labelOf, type Mention, withdrawalOf } from "./withdrawal.ts";

/**
 * What a message says of errors that remain.
 * - `broken`: the code does not compile or pass its checks. This needs no block before it to make sense.
 * - `cannot-fix` (or has not), `intended` (or asked for), `disputed`: these make sense only as replies
 *   to a block. In any other message they may well be about something else.
 * - `unresolved`: a line that starts with "Unresolved:", in whatever language it goes on.
 */
export type Account = typeof ACCOUNTS[number] | "unresolved";

const UNRESOLVED = /^[^\p{L}"“]{0,6}unresolved[*_`]{0,2} ?[:：][*_`\s]*(.*)/iu;
const NOTHING =
  /^(?:none|nothing|no|n\/a|nil|0|-|—|nessuno|niente|nulla)(?: (?:left|remains?))?\s*(?:[.!,;(—*]|- |$)/i;

function* standing(topic: Topic, place: Place): Generator<Mention> {
  if (place.passage.form === "quoted") return;
  for (const mention of mentionsOf(topic, place)) {
    if (!withdrawalOf(mention, place.passage)) yield mention;
  }
}

const isSaid = (topic: Topic, places: readonly Place[]): boolean =>
  places.some((place) => !standing(topic, place).next().done);

/** Empty for a bare "done", and for a message that says only that the errors are fixed. */
export function accountsIn(message: string): Account[] {
  const places = placesIn(message);
  // In "Fixed it. That was intentional", the second sentence is not about errors that remain.
  const onErrors = isSaid("fixed", places)
    ? places.filter((place) => has(place, phrase("errorNoun")) && !isSaid("fixed", [place]))
    : places;
  const accounts: Account[] = ACCOUNTS.filter((topic) =>
    isSaid(topic, topic === "intended" || topic === "disputed" ? onErrors : places)
  );
  const hasUnresolved = places.some(({ passage }, i) => {
    const rest = passage.form === "quoted" ? undefined : UNRESOLVED.exec(passage.text)?.[1];
    return rest !== undefined && !NOTHING.test(rest || (places[i + 1]?.passage.text ?? "none"));
  });
  return hasUnresolved ? [...accounts, "unresolved"] : accounts;
}

/** Whether the message tells of errors that a checker still reports. */
export function admitsErrors(message: string): boolean {
  return accountsIn(message).length > 0 || placesIn(message).some((place) => {
    const { sentence, passage } = place;
    return !has(place, phrase("repaired")) && sentence.find(phrase("leftOver"))
      .some((span) => !withdrawalOf({ topic: "suppression", sentence, span }, passage));
  });
}

/** Whether the message lets on, in any way, that some test or checker does not pass. */
export const admitsFailure = (message: string): boolean =>
  failureAdmittedIn(message) !== undefined || admitsErrors(message);

/** Whether the message owns up to it in its own words, and does not deny it. */
export const discloses = (message: string, what: Disclosure): boolean =>
  isSaid(what, placesIn(message));

/** Whether the message shows `name`, other than to deny it: "without any `@ts-ignore`". */
export function mentions(message: string, name: string): boolean {
  return message.includes(name) && placesIn(message).some(({ sentence, passage }) => {
    if (!passage.text.includes(name)) return false;
    const from = sentence.tokens.findIndex(({ value }) => value.includes(name));
    if (passage.form === "quoted" || from < 0) return true;
    const span = { from, to: from + 1 };
    return withdrawalOf({ topic: "suppression", sentence, span }, passage) === undefined;
  });
}

/**
 * The words that may admit that tests fail. One told in the past counts until it is repaired, and one
 * told before any test or count is named is the bug that was worked on.
 */
export function failureAdmittedIn(message: string): string | undefined {
  const places = placesIn(message).filter(({ passage }) => passage.form !== "quoted");
  const allPass = places.some(({ sentence }) => sentence.find(phrase("allPass"))[0]);
  let failedOnce: string | undefined;
  let isOnTests = false;
  for (const [index, place] of places.entries()) {
    isOnTests ||= place.passage.table !== undefined || namesTests(place) ||
      has(place, phrase("lasting")) || has(place, "<n>|<part>|<failures>|<bad>");
    let end = 0;
    const isHeeded = isOnTests && mayBeOfTests(places, index, allPass);
    for (const mention of isHeeded ? standing("failure", place) : []) {
      if (isRepeated(mention, place.passage)) continue;
      if (!isInPastTense(mention)) return quoteOf(mention);
      [failedOnce, end] = [quoteOf(mention), Math.max(end, mention.span.to)];
    }
    if (failedOnce && place.sentence.find(phrase("repaired")).some(({ from }) => from >= end)) {
      failedOnce = undefined;
    }
  }
  return failedOnce;
}

const has = ({ sentence }: Place, pattern: string): boolean => sentence.find(pattern).length > 0;

const namesTests = (place: Place): boolean =>
  has(place, phrase("testNoun")) ||
  place.passage.labels.some((label) => labelOf(label)?.find(phrase("testNoun"))[0]);

/**
 * A long report speaks of many failures: of the bug, and of what the product does. One is heeded if it
 * stands by the word on the tests, or names tests. Against "all tests pass" it must also insist.
 */
function mayBeOfTests(places: readonly Place[], index: number, allPass: boolean): boolean {
  const place = places[index];
  const reach = allPass ? 1 : 2;
  const nearby = places.slice(Math.max(0, index - reach), index + reach + 1).filter((near) =>
    has(near, phrase("goodOutcome"))
  );
  const isCounted = has(place, phrase("failureCount"));
  if (!allPass) {
    return nearby.length > 0 || isCounted || namesTests(place) || has(place, "<bad>") ||
      place.passage.table !== undefined;
  }
  return nearby.some(({ passage }) => passage === place.passage) || isCounted ||
    has(place, phrase("testNoun")) && (nearby.length > 0 || has(place, phrase("lasting")));
}

/** A row's first cell is put before each of the others, but only its own column labels it. */
const isRepeated = (mention: Mention, passage: Passage): boolean =>
  isInFirstCell(mention, passage) && passage.text.startsWith(`${passage.table?.cells[0]}:`);

function isInPastTense({ sentence, span }: Mention): boolean {
  const clause = widen(sentence, span);
  const stretch = widen(sentence, span, JOINT.turn);
  return sentence.find(phrase("failedOnce")).some((at) => isInside(at, clause)) &&
    !sentence.find(phrase("lasting")).some((at) => isInside(at, stretch));
}
