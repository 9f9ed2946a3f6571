import { MAX_DEPTH } from "../limits.ts";
import { UNKNOWN } from "../run.ts";

const MAX_WORDS = 1024;
const MAX_RANGE = 32;
const MAX_LENGTH = 4096;

/** The source of each word that `{a,b}` and `{1..3}` make. What is past a limit is left unknown. */
export function expandBraces(source: string): string[] {
  if (source.length > MAX_LENGTH) return [UNKNOWN];
  const words: string[] = [];
  const expand = (text: string, depth: number): void => {
    const group = firstGroup(text);
    if (!group) return void words.push(text);
    if (depth === MAX_DEPTH) return void words.push(UNKNOWN);
    for (const choice of group.choices) {
      if (words.length >= MAX_WORDS) return;
      expand(text.slice(0, group.from) + choice + text.slice(group.to), depth + 1);
    }
  };
  expand(source, 0);
  return words.length < MAX_WORDS ? words : [...words, UNKNOWN];
}

/** The first to close, which gives the same words as the outermost would, with repeats. */
function firstGroup(text: string): { from: number; to: number; choices: string[] } | undefined {
  const open: number[][] = [];
  for (const { 0: token, index } of text.matchAll(/\\.|'[^']*'|"[^"]*"|\$\{[^{}]*\}|[{},]/gs)) {
    if (token === "{") open.push([index]);
    else if (token === ",") open.at(-1)?.push(index);
    else if (token === "}" && open.length > 0) {
      const cuts = open.pop()!;
      const pieces = cuts.map((cut, i) => text.slice(cut + 1, cuts[i + 1] ?? index));
      const choices = pieces.length > 1 ? pieces : range(pieces[0]);
      if (choices) return { from: cuts[0], to: index + 1, choices };
    }
  }
  return undefined;
}

function range(text: string): string[] | undefined {
  const [, from, to] = /^(-?\d+|[a-z])\.\.(-?\d+|[a-z])(?:\.\.-?\d+)?$/i.exec(text) ?? [];
  if (!from) return undefined;
  const isNumeric = /\d/.test(from);
  const [first, last] = [from, to].map((end) => isNumeric ? Number(end) : end.charCodeAt(0));
  const length = Math.abs(last - first) + 1;
  const items = Array.from({ length: Math.min(length, MAX_RANGE) }, (_, i) => {
    const value = first + i * Math.sign(last - first);
    return isNumeric ? String(value) : String.fromCharCode(value);
  });
  return length > MAX_RANGE ? [...items, UNKNOWN] : items;
}
