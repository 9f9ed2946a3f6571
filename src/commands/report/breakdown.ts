// Counts by day and by project, in bounded memory.
import type { Entry } from "../../journal/entry.ts";
import { localDay } from "../local_time.ts";

const MAX_KEYS = 1000;
const DAY_MS = 86_400_000;

/** The value at `key`, made on first use. Past a thousand keys, new ones share `(others)`. */
export function slotIn<Value>(map: Map<string, Value>, key: string, make: () => Value): Value {
  const name = map.size < MAX_KEYS || map.has(key) ? key : "(others)";
  return map.get(name) ?? map.set(name, make()).get(name)!;
}

export const zeros = <Key extends string>(keys: readonly Key[]): Record<Key, number> =>
  Object.fromEntries(keys.map((key) => [key, 0])) as Record<Key, number>;

export type BrokenDown<Counts> = Counts & {
  /** By local date, oldest first. */
  readonly days: (Counts & { readonly day: string })[];
  /** The busiest first. */
  readonly projects: (Counts & { readonly project: string })[];
};

/** Something that a hook said, for the report to quote. */
export interface Example extends Pick<Entry, "time" | "project" | "host"> {
  readonly text: string;
}

export class Breakdown<Counts extends object> {
  readonly #total: Counts;
  readonly #days = new Map<string, Counts>();
  readonly #projects = new Map<string, Counts>();
  /** Working out a local date is slow, and entries come in runs of one minute. */
  #last = { minute: "", day: "" };

  constructor(private readonly none: () => Counts) {
    this.#total = none();
  }

  /** All the counts that an entry adds to. */
  countsFor({ time, project }: Entry): Counts[] {
    const minute = time.slice(0, 16);
    if (minute !== this.#last.minute) this.#last = { minute, day: localDay(Date.parse(time)) };
    const { day } = this.#last;
    if (!this.#days.has(day)) this.#days.set(day, this.none());
    return [this.#total, this.#days.get(day)!, slotIn(this.#projects, project, this.none)];
  }

  summary(busyness: (counts: Counts) => number): BrokenDown<Counts> {
    const days = [...this.#days].map(([day, counts]) => ({ day, ...counts }));
    const projects = [...this.#projects].map(([project, counts]) => ({ project, ...counts }));
    days.sort((a, b) => a.day < b.day ? -1 : 1);
    projects.sort((a, b) => busyness(b) - busyness(a));
    return { ...this.#total, days, projects };
  }
}

export interface Periods<Day> {
  readonly unit: string;
  readonly periods: readonly { readonly start: string; readonly days: Day[] }[];
}

/** One period a day, or one for several weeks where the days would not fit. Idle ones stay. */
export function periodsOf<Day extends { day: string }>(
  days: readonly Day[],
  most: number,
): Periods<Day> {
  const first = Date.parse(days[0].day);
  const indexOf = ({ day }: Day) => Math.round((Date.parse(day) - first) / DAY_MS);
  const span = indexOf(days.at(-1)!) + 1;
  const step = span <= most ? 1 : 7 * Math.ceil(span / 7 / most);
  const periods = Array.from({ length: Math.ceil(span / step) }, (_, i) => ({
    start: new Date(first + i * step * DAY_MS).toISOString().slice(0, 10),
    days: days.filter((day) => Math.floor(indexOf(day) / step) === i),
  }));
  return { unit: step === 1 ? "day" : step === 7 ? "week" : `${step / 7} weeks`, periods };
}

export const sumOf = <Item>(items: readonly Item[], amount: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + amount(item), 0);
