// The journal has one entry before a call and one after it. These join the two.
import type { Entry } from "../../journal/entry.ts";

/** How many entries may lie between the two halves of a call. */
const MAX_HELD = 10_000;

interface Slot {
  entry?: Entry;
  /** Set while the other half may still come. */
  key?: string;
}

/** What the halves of a call share. A denied call has no second half. */
export function callKey(entry: Entry): string | undefined {
  const { host, session, tool, call, command, paths, outcome } = entry;
  if (tool === undefined || outcome === "denied") return undefined;
  return `${host}\n${session}\n${call ?? `${tool}\n${command ?? paths}`}`;
}

const joined = (before: Entry, after: Entry): Entry => ({
  ...before,
  outcome: after.outcome,
  exitCode: after.exitCode,
  verdicts: [before.verdicts ?? [], after.verdicts ?? []].flat(),
  answers: [before.answers ?? [], after.answers ?? []].flat(),
  errors: [before.errors ?? [], after.errors ?? []].flat(),
});

/** Keeps the order of `entries`, in which a call stands where it began. */
export function* joinCalls(entries: Iterable<Entry>, isNewestFirst = false): Generator<Entry> {
  const opening = isNewestFirst ? "after-tool" : "before-tool";
  const open = new Map<string, Slot>();
  const slots = new Map<number, Slot>();
  let [first, next] = [0, 0];
  function* release(room: number): Generator<Entry> {
    for (let slot; (slot = slots.get(first)) && (!slot.key || slots.size > room);) {
      slots.delete(first++);
      if (slot.key && open.get(slot.key) === slot) open.delete(slot.key);
      if (slot.entry) yield slot.entry;
    }
  }
  for (const entry of entries) {
    const key = callKey(entry);
    const slot: Slot = { entry };
    const other = key && open.get(key);
    if (key && entry.event === opening) open.set(slot.key = key, slot);
    else if (other) {
      open.delete(key);
      other.key = undefined;
      [other.entry, slot.entry] = isNewestFirst
        ? [undefined, joined(entry, other.entry!)]
        : [joined(other.entry!, entry), undefined];
    }
    slots.set(next++, slot);
    yield* release(MAX_HELD);
  }
  yield* release(0);
}
