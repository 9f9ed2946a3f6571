// All the figures of a report, from one pass over the stops and one over the journal.
import { type Entry, itemsOf } from "../../journal/entry.ts";
import { asArray } from "../../platform/json.ts";
import { slotIn } from "./breakdown.ts";
import { type Guards, GuardTally, type Questions } from "./guards.ts";
import { type Stops, StopTally } from "./stops.ts";
import { type Waited, Waits } from "./waits.ts";

export interface Summary extends Stops {
  readonly v: 1;
  readonly guards: Guards;
  readonly questions: Questions;
  readonly undos: { readonly count: number; readonly files: number };
  /** `count` is of events. A fault in Clawback is a cause too. The most frequent first. */
  readonly couldNotCheck: {
    readonly count: number;
    readonly causes: readonly { readonly text: string; readonly count: number }[];
  };
  readonly waited: Waited;
}

export interface Sources {
  /** Both come newest first. */
  readonly stops: Iterable<Entry>;
  readonly journal: Iterable<Entry>;
  isInProject(project: string): boolean;
  readonly home: string;
}

const MAX_CAUSES = 10;

const causesIn = ({ verdicts, errors }: Entry): string[] => [
  ...itemsOf(verdicts).filter(({ rule }) => rule === "could-not-check")
    .map(({ text }) => String(text).split("\n", 1)[0]),
  ...itemsOf(errors).filter(({ hook }) => hook !== "webhook")
    .map(({ hook, message }) => `A fault in ${hook}: ${message}`),
];

export function summarize({ stops, journal, isInProject, home }: Sources): Summary {
  const [atStops, atCalls, waits] = [new StopTally(), new GuardTally(home), new Waits()];
  const undos = { count: 0, files: 0 };
  const causes = new Map<string, { count: number }>();
  let unchecked = 0;
  const add = (entry: Entry) => {
    if (!isInProject(entry.project) || Number.isNaN(Date.parse(entry.time))) return;
    for (const tally of [atStops, atCalls, waits]) tally.add(entry);
    if (entry.event === "undo") {
      undos.count++;
      undos.files += asArray(entry.paths).length;
    }
    const found = causesIn(entry);
    if (found.length > 0) unchecked++;
    for (const cause of found) slotIn(causes, cause, () => ({ count: 0 })).count++;
  };
  // A stop is in both records, and in its own even while the journal is off.
  for (const entry of stops) if (entry.event === "stop") add(entry);
  for (const entry of journal) if (entry.event !== "stop") add(entry);

  const frequent = [...causes].map(([text, { count }]) => ({ text, count }))
    .sort((a, b) => b.count - a.count).slice(0, MAX_CAUSES);
  return {
    v: 1,
    ...atStops.summary(),
    ...atCalls.summary(),
    undos,
    couldNotCheck: { count: unchecked, causes: frequent },
    waited: waits.summary(),
  };
}
