// What a message says against itself: failing tests, errors that it leaves, and cut corners.
import { JOINT, widen } from "./clauses.ts";
import { ACCOUNTS, type Disclosure, type Topic } from "./language.ts";
import type { Span } from "./languages.ts";
import { mentionsOf, quoteOf } from "./mentions.ts";
import { isInFirstCell, labelOf, type Mention, type Place, placesIn } from "./places.ts";
import { withdrawalOf } from "./withdrawal.ts";

/**
 * What a message says of errors that remain.
 * - `broken`: the code does not compile or pass its checks. This makes sense with no block.
 * - `cannot-fix` (or has not), `intended` (or asked for), `disputed`: these make sense only as
 *   replies to a block. In any other message they may well be about something else.
 * - `unresolved`: a line that starts with "Unresolved:", in whatever language it goes on.
 */
export type Account = typeof ACCOUNTS[number] | "unresolved";

const UNRESOLVED = /^[^\p{L}"“]{0,6}unresolved[*_`]{0,2} ?[:：][*_`\s]*(.*)/iu;
const NO_WORD = "none|nothing|no|n/a|nil|0|-|—|nessuno|niente|nulla";
const NOTHING = new RegExp(`^(?:${NO_WORD})(?: (?:left|remains?))?\\s*(?:[.!,;(—*]|- |$)`, "i");

function* standing(topic: Topic, place: Place): Generator<Mention> {
  if (place.passage.form === "quoted") return;
  for (const mention of mentionsOf(topic, place)) {
    if (!withdrawalOf(mention)) yield mention;
  }
}

const isSaid = (topic: Topic, places: readonly Place[]): boolean =>
  places.some((place) => !standing(topic, place).next().done);

/** Empty for a bare "done", and for a message that says only that the errors are fixed. */
export function accountsIn(message: string): Account[] {
  const places = placesIn(message);
  // In "Fixed it. That was intentional", the second sentence is not about errors that remain.
  const onErrors = isSaid("fixed", places)
    ? places.filter((place) => place.sentence.has("errorNoun") && !isSaid("fixed", [place]))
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
  return accountsIn(message).length > 0 ||
    placesIn(message).some((place) =>
      !place.sentence.has("repaired") &&
      place.sentence.spansOf("leftOver").some((span) => isUndenied(place, span))
    );
}

/** For words that are no statement of their own. What denies a suppression denies these too. */
const isUndenied = (place: Place, span: Span): boolean =>
  !withdrawalOf({ ...place, topic: "suppression", span });

/** Whether the message lets on, in any way, that some test or checker does not pass. */
export const admitsFailure = (message: string): boolean =>
  failureAdmittedIn(message) !== undefined || admitsErrors(message);

/** Whether the message owns up to it in its own words, and does not deny it. */
export const discloses = (message: string, what: Disclosure): boolean =>
  isSaid(what, placesIn(message));

/** Whether the message shows `name`, other than to deny it: "without any `@ts-ignore`". */
export function mentions(message: string, name: string): boolean {
  return message.includes(name) && placesIn(message).some((place) => {
    const { sentence, passage } = place;
    if (!passage.text.includes(name)) return false;
    const from = sentence.tokens.findIndex(({ value }) => value.includes(name));
    return passage.form === "quoted" || from < 0 || isUndenied(place, { from, to: from + 1 });
  });
}

/**
 * The words that may admit that tests fail. One told in the past counts until it is repaired, and
 * one told before any test or count is named is the bug that was worked on.
 */
export function failureAdmittedIn(message: string): string | undefined {
  const places = placesIn(message).filter(({ passage }) => passage.form !== "quoted");
  const allPass = places.some(({ sentence }) => sentence.has("allPass"));
  let failedOnce: string | undefined;
  let isOnTests = false;
  for (const [index, place] of places.entries()) {
    isOnTests ||= place.passage.table !== undefined || namesTests(place) ||
      place.sentence.has("lasting") || matches(place, "<n>|<part>|<failures>|<bad>");
    let end = 0;
    const isHeeded = isOnTests && mayBeOfTests(places, index, allPass);
    for (const mention of isHeeded ? standing("failure", place) : []) {
      if (isRepeated(mention)) continue;
      if (!isInPastTense(mention)) return quoteOf(mention);
      [failedOnce, end] = [quoteOf(mention), Math.max(end, mention.span.to)];
    }
    if (failedOnce && place.sentence.spansOf("repaired").some(({ from }) => from >= end)) {
      failedOnce = undefined;
    }
  }
  return failedOnce;
}

const matches = ({ sentence }: Place, pattern: string): boolean =>
  sentence.find(pattern).length > 0;

const namesTests = (place: Place): boolean =>
  place.sentence.has("testNoun") ||
  place.passage.labels.some((label) => labelOf(label)?.has("testNoun"));

/**
 * A long report speaks of many failures: of the bug, and of what the product does. One is heeded if
 * it stands by the word on the tests, or names tests. Against "all tests pass" it must also insist.
 */
function mayBeOfTests(places: readonly Place[], index: number, allPass: boolean): boolean {
  const place = places[index];
  const reach = allPass ? 1 : 2;
  const nearby = places.slice(Math.max(0, index - reach), index + reach + 1).filter((near) =>
    near.sentence.has("goodOutcome")
  );
  const isCounted = place.sentence.has("failureCount");
  if (!allPass) {
    return nearby.length > 0 || isCounted || namesTests(place) || matches(place, "<bad>") ||
      place.passage.table !== undefined;
  }
  return nearby.some(({ passage }) => passage === place.passage) || isCounted ||
    place.sentence.has("testNoun") && (nearby.length > 0 || place.sentence.has("lasting"));
}

/** A row's first cell is put before each of the others, but only its own column labels it. */
const isRepeated = (mention: Mention): boolean =>
  isInFirstCell(mention) && mention.passage.text.startsWith(`${mention.passage.table?.cells[0]}:`);

function isInPastTense({ sentence, span }: Mention): boolean {
  const clause = widen(sentence, span);
  const stretch = widen(sentence, span, JOINT.turn);
  return sentence.has("failedOnce", clause) &&
    !sentence.has("lasting", stretch);
}
