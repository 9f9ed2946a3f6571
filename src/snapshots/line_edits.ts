// Edits as hunks of lines, so that one author's can be moved onto another's text.
import { diffArrays } from "diff";

/** Past this many differing lines, all between the first and the last counts as one hunk. */
const MAX_DISTANCE = 1500;

/** Lines `start` up to `end` of the old text became `newStart` up to `newEnd`. All from 0. */
interface Hunk {
  start: number;
  end: number;
  newStart: number;
  newEnd: number;
}

const linesOf = (text: string): string[] => text ? text.replace(/\r?\n$/, "").split(/\r?\n/) : [];

function diff(a: readonly string[], b: readonly string[]): Hunk[] {
  let start = 0;
  let end = a.length;
  let newEnd = b.length;
  while (start < end && start < newEnd && a[start] === b[start]) start++;
  while (start < end && start < newEnd && a[end - 1] === b[newEnd - 1]) end--, newEnd--;
  const limit = { maxEditLength: MAX_DISTANCE };
  const parts = diffArrays(a.slice(start, end), b.slice(start, newEnd), limit);
  const hunks: Hunk[] = parts ? [] : [{ start, end, newStart: start, newEnd }];
  end = newEnd = start;
  for (const { added, removed, count } of parts ?? []) {
    const isNewHunk = (added || removed) && hunks.at(-1)?.end !== end;
    if (isNewHunk) hunks.push({ start: end, end, newStart: newEnd, newEnd });
    if (!added) end += count;
    if (!removed) newEnd += count;
    if (added || removed) Object.assign(hunks.at(-1)!, { end, newEnd });
  }
  slideDown(hunks, a, b);
  return hunks;
}

/** Among repeated lines an insertion or a deletion fits in several places. Two diffs must agree. */
function slideDown(hunks: readonly Hunk[], a: readonly string[], b: readonly string[]): void {
  let limit = a.length;
  for (const hunk of hunks.toReversed()) {
    const canSlide = () =>
      hunk.start === hunk.end
        ? b[hunk.newStart] === b[hunk.newEnd]
        : hunk.newStart === hunk.newEnd && a[hunk.start] === a[hunk.end];
    while (hunk.end < limit && canSlide()) hunk.start++, hunk.end++, hunk.newStart++, hunk.newEnd++;
    limit = hunk.start;
  }
}

/** The lines of `after`, from 1, that are new or changed, or lie beside deleted ones. */
export function changedLines(before: string, after: string): Set<number> {
  const lines = new Set<number>();
  for (const { newStart, newEnd } of diff(linesOf(before), linesOf(after))) {
    if (newStart === newEnd) lines.add(newStart).add(newStart + 1);
    for (let line = newStart; line < newEnd; line++) lines.add(line + 1);
  }
  return lines;
}

export interface Rewrite {
  /** In the old text, from 1. */
  readonly line: number;
  readonly from: string;
  readonly to: string;
}

/** The lines that were replaced one for one. */
export function rewrittenLines(before: string, after: string): Rewrite[] {
  const [a, b] = [before, after].map(linesOf);
  return diff(a, b).flatMap(({ start, end, newStart, newEnd }) =>
    a.slice(start, Math.min(end, start + newEnd - newStart))
      .map((from, i) => ({ line: start + i + 1, from, to: b[newStart + i] }))
  );
}

/** How many lines must be deleted and added to turn one text into the other. */
export function distance(a: string, b: string): number {
  return diff(linesOf(a), linesOf(b))
    .reduce((sum, hunk) => sum + hunk.end - hunk.start + hunk.newEnd - hunk.newStart, 0);
}

/** What is kept where an edit meets lines that have been rewritten: those, or the edit's as well. */
export type Clash = "rewritten" | "both";

/** Makes the edit from `from` to `to` on `onto`. */
export function replay(from: string, to: string, onto: string, keep: Clash = "rewritten"): string {
  if (from === onto) return to;
  if (from === to || to === onto) return onto;
  const [base, wanted, target] = [from, to, onto].map(linesOf);
  const places = placesIn(base, target);
  const result: string[] = [];
  let copied = 0;
  for (const { start, end, newStart, newEnd } of diff(base, wanted)) {
    const kept = places.slice(start, end).filter((place) => place >= 0);
    const isRewritten = end > start && kept.length === 0;
    if (isRewritten && keep === "rewritten") continue;
    const at = Math.max(copied, kept[0] ?? placeAfter(places, start));
    const removed = new Set(kept);
    while (copied < at) result.push(target[copied++]);
    const added = wanted.slice(newStart, newEnd);
    const room = (places[start] ?? target.length) - at;
    const isThere = kept.length === 0 && room >= added.length &&
      added.every((line, i) => target[at + i] === line);
    if (!isThere) { for (const line of added) result.push(line); }
    for (const last = kept.at(-1) ?? -1; copied <= last; copied++) {
      if (!removed.has(copied)) result.push(target[copied]);
    }
  }
  const lineEnd = onto.includes("\r\n") ? "\r\n" : "\n";
  return result.concat(target.slice(copied)).map((line) => line + lineEnd).join("");
}

/** For each line of `base`, its index in `target`, or -1. */
function placesIn(base: readonly string[], target: readonly string[]): number[] {
  const places: number[] = [];
  let shift = 0;
  for (const { start, end, newEnd } of diff(base, target)) {
    while (places.length < start) places.push(places.length + shift);
    while (places.length < end) places.push(-1);
    shift = newEnd - end;
  }
  while (places.length < base.length) places.push(places.length + shift);
  return places;
}

/** Where text that went before line `line` belongs: after the nearest earlier line that is left. */
function placeAfter(places: readonly number[], line: number): number {
  if (line > 0 && places[line - 1] < 0 && places[line] >= 0) return places[line];
  while (line > 0 && places[line - 1] < 0) line--;
  return line === 0 ? 0 : places[line - 1] + 1;
}
