// How long hosts waited for the hooks.
import type { Entry } from "../../journal/entry.ts";
import { slotIn, sumOf } from "./breakdown.ts";

export const MOMENTS = ["before-tool", "after-tool", "stop", "other"] as const;

/** In milliseconds. The median and the 95th percentile are right to three digits. */
export interface Wait {
  readonly events: number;
  readonly total: number;
  readonly median: number;
  readonly p95: number;
  readonly longest: number;
}

export interface Waited {
  readonly total: number;
  readonly byEvent: Partial<Record<typeof MOMENTS[number], Wait>>;
}

export class Waits {
  /** Each keeps how often a rounded time came up, and not every time. */
  readonly #moments = new Map<
    string,
    { total: number; longest: number; times: Map<number, number> }
  >();

  add({ event, milliseconds: time }: Entry): void {
    if (typeof time !== "number" || time < 0) return;
    const name = MOMENTS.find((moment) => moment === event) ?? "other";
    const moment = slotIn(this.#moments, name, () => ({ total: 0, longest: 0, times: new Map() }));
    const rounded = time < 1000 ? Math.round(time) : Number(time.toPrecision(3));
    moment.times.set(rounded, (moment.times.get(rounded) ?? 0) + 1);
    moment.total += time;
    moment.longest = Math.max(moment.longest, time);
  }

  summary(): Waited {
    const waits = [...this.#moments].map(([name, { total, longest, times }]): [string, Wait] => {
      const sorted = [...times].sort(([a], [b]) => a - b);
      const events = sumOf(sorted, ([, often]) => often);
      const at = (share: number) => {
        let seen = 0;
        return Math.min(longest, sorted.find(([, often]) => (seen += often) >= share * events)![0]);
      };
      return [name, { events, total, median: at(0.5), p95: at(0.95), longest }];
    });
    return { total: sumOf(waits, ([, { total }]) => total), byEvent: Object.fromEntries(waits) };
  }
}
