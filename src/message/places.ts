// A message's sentences, each in its place, and what can be told of some words by where they stand.
import { remembered } from "../platform/once.ts";
import { type Clauses, clausesOf, textOf, widen } from "./clauses.ts";
import type { Statement, Topic } from "./language.ts";
import { type Span, spell } from "./languages.ts";
import { type Passage, passagesOf } from "./markdown.ts";
import { sentencesOf } from "./sentences.ts";

/** A sentence in its place. `earlier` is the one before, which may say who "They all pass". */
export interface Place {
  readonly sentence: Clauses;
  readonly passage: Passage;
  readonly earlier?: Clauses;
  readonly opensMessage: boolean;
}

/** Where a statement's pattern matched. */
export interface Mention extends Place {
  readonly topic: Topic;
  readonly span: Span;
  readonly statement?: Statement;
}

export type Words = Pick<Mention, "topic" | "sentence" | "span">;

/** The sentences of a message. A stop asks several things of one message, which is split once. */
export const placesIn = remembered((message: string): readonly Place[] => {
  const places: Place[] = [];
  for (const passage of passagesOf(message)) {
    let earlier: Clauses | undefined;
    for (const plain of sentencesOf(passage.text, spell)) {
      const sentence = clausesOf(plain);
      places.push({ sentence, passage, earlier, opensMessage: places.length === 0 });
      earlier = sentence;
    }
  }
  return places;
}, 1);

/** Every item of a list asks about the same few labels. */
export const MAX_LABELS = 100;

/** The last sentence of a label, less its colon. */
export const labelOf = remembered((label: string): Clauses | undefined => {
  const last = [...sentencesOf(label.replace(/:[*_]{0,2}$/, ""), spell)].at(-1);
  return last && clausesOf(last);
}, MAX_LABELS);

/** What stands before a colon, as in "Goal: all tests pass". */
export function inlineLabelOf({ sentence, span }: Mention): string[] {
  const colon = sentence.tokens.findIndex(({ word }) => word === ":");
  return colon > 0 && colon < span.from ? [textOf(sentence, { from: 0, to: colon })] : [];
}

export const isInFirstCell = ({ sentence, span, passage: { table } }: Mention): boolean =>
  table !== undefined && sentence.tokens[span.to - 1].end <= table.cells[0].length;

export const isTicked = ({ sentence, passage }: Place): boolean =>
  passage.form === "done" || sentence.tokens.some(({ word }) => word === "<ok>");

export function namesGit({ sentence, span }: Mention): boolean {
  const clause = widen(sentence, span);
  return [...sentence.find("<hash>|<ref>|<pr>"), ...sentence.spansOf("gitNoun")]
    .some(({ from, to }) => from < clause.to && clause.from < to);
}

export function isSpeakerAt({ sentence, span }: Words): boolean {
  return sentence.spansOf("speaker").some(({ from, to }) => from <= span.from && to > span.from);
}
