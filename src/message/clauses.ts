// Where a sentence's clauses meet, and how firmly each joint parts them.
import { remembered } from "../platform/once.ts";
import type { Phrases } from "./language.ts";
import { find, phrase, type Span } from "./languages.ts";
import type { Sentence } from "./sentences.ts";

/** From the weakest: no joint, "and", a comma or bracket, and "but", a colon or a dash. */
export const JOINT = { none: 0, and: 1, comma: 2, turn: 3 } as const;

export interface Clauses extends Sentence {
  /** For each token, the strength of the joint that it is. */
  readonly joints: readonly number[];
  /** Where a pattern matches in this sentence. Each is looked for once. */
  find(pattern: string): readonly Span[];
  /** Where one of the languages' phrases stands: anywhere, or else inside `span`. */
  spansOf(name: keyof Phrases, span?: Span): readonly Span[];
  has(name: keyof Phrases, span?: Span): boolean;
}

export function clausesOf(sentence: Sentence): Clauses {
  const joints: number[] = sentence.tokens.map(({ word }) => {
    if (";:—".includes(word)) return JOINT.turn;
    if (",()".includes(word)) return JOINT.comma;
    return "&+".includes(word) ? JOINT.and : JOINT.none;
  });
  for (const { from, to } of find(phrase("and"), sentence)) joints.fill(JOINT.and, from, to);
  for (const { from, to } of find(phrase("turn"), sentence)) joints.fill(JOINT.turn, from, to);
  const found = remembered((pattern: string) => find(pattern, sentence));
  const spansOf: Clauses["spansOf"] = (name, span) =>
    found(phrase(name)).filter((at) => !span || isInside(at, span));
  const has: Clauses["has"] = (name, span) => spansOf(name, span).length > 0;
  return { ...sentence, joints, find: found, spansOf, has };
}

/** The firmest joint among the tokens from `from` up to `to`. */
export function jointBetween({ joints }: Clauses, from: number, to: number): number {
  return Math.max(JOINT.none, ...joints.slice(from, Math.max(from, to)));
}

/** `span`, grown both ways up to the nearest joints that are at least as firm as `joint`. */
export function widen({ joints }: Clauses, span: Span, joint: number = JOINT.and): Span {
  let { from, to } = span;
  while (from > 0 && joints[from - 1] < joint) from--;
  while (to < joints.length && joints[to] < joint) to++;
  return { from, to };
}

export const isInside = (inner: Span, outer: Span): boolean =>
  inner.from >= outer.from && inner.to <= outer.to;

/** The words as they were written. */
export function textOf({ source, tokens }: Sentence, { from, to }: Span): string {
  return source.slice(tokens[from].start, tokens[to - 1].end).replaceAll("**", "");
}
