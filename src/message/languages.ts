// All languages as one. Agents mix them in a sentence, so a cue in any withdraws a claim in any.
import { remembered } from "../platform/once.ts";
import { any } from "../platform/patterns.ts";
import { english } from "./english/mod.ts";
import { italian } from "./italian/mod.ts";
import type { HumanLanguage, Phrases, Statement, Topic } from "./language.ts";
import type { Sentence, Speller } from "./sentences.ts";

export const LANGUAGES: readonly HumanLanguage[] = [english, italian];

/** Tokens from `from` up to, but not including, `to`. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

export const CUES: HumanLanguage["cues"] = LANGUAGES.flatMap((x) => x.cues);

/** The statements on a topic that a sentence can hold, the most common first. */
export function statementsFor(topic: Topic, { words }: Sentence): Statement[] {
  return LANGUAGES.filter(({ stems }) => stems[topic]?.test(words) ?? true)
    .flatMap(({ statements }) => statements.filter((statement) => statement.topic === topic));
}

export const spell: Speller = (word) => LANGUAGES.reduce((text, x) => x.spell(text), word);

export const phrase = remembered((name: keyof Phrases): string =>
  any(...LANGUAGES.map(({ phrases }) => phrases[name]))
);

/** `12/12` is a number too, and `npm run lint` is code too. */
const widened = (pattern: string): string =>
  pattern.replaceAll("<n>", "<(?:n|all)>").replaceAll("<code>", "<(?:code|check)>");
const asWhole = remembered((pattern: string) => new RegExp(`^(?:${widened(pattern)})$`));
const asWords = remembered((pattern: string) =>
  new RegExp(`(?<![^ ])(?:${widened(pattern)})(?![^ ])`, "g")
);

/** Whether `pattern` matches all the words of `span`, each with a space after it. */
export function covers(pattern: string, { tokens }: Sentence, { from, to }: Span): boolean {
  return asWhole(pattern).test(tokens.slice(from, to).map(({ word }) => `${word} `).join(""));
}

/** Every place where `pattern` matches whole words. */
export function find(pattern: string, { words }: Pick<Sentence, "words">): Span[] {
  const expression = asWords(pattern);
  const spans: Span[] = [];
  expression.lastIndex = 0;
  for (let match; (match = expression.exec(words));) {
    const from = spacesIn(words, 0, match.index);
    spans.push({ from, to: from + spacesIn(words, match.index, expression.lastIndex) + 1 });
    if (match[0] === "") expression.lastIndex++;
  }
  return spans;
}

function spacesIn(text: string, start: number, end: number): number {
  let spaces = 0;
  for (let i = start; i < end; i++) if (text[i] === " ") spaces++;
  return spaces;
}
