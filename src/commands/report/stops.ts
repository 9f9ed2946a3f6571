// The record of stops, added up as it streams by.
import { CHECK_NAMES } from "../../claims/mod.ts";
import { type Entry, itemsOf, type Ruling } from "../../journal/entry.ts";
import { Breakdown } from "./breakdown.ts";

/** Each counts stops. `audited` ones had a finding that nobody was told of. */
export interface Counts {
  stops: number;
  fired: number;
  blocked: number;
  warned: number;
  audited: number;
}

export interface Example {
  readonly time: string;
  readonly project: string;
  readonly host: string;
  readonly check: string;
  readonly outcome: Outcome | "stood";
  readonly text: string;
}

export interface Stops extends Counts {
  readonly from?: string;
  readonly to?: string;
  /** By check, and for `gate`. `stops` counts those at which it had something to judge. */
  readonly checks: Record<string, Counts>;
  /** By local date, oldest first. */
  readonly days: (Counts & { readonly day: string })[];
  /** The busiest first. */
  readonly projects: (Counts & { readonly project: string })[];
  /** The latest findings, and the latest claims that stood, newest first. */
  readonly examples: Example[];
  readonly stood: Example[];
}

type Outcome = "blocked" | "warned" | "audited";

const MAX_EXAMPLES = 5;
const MAX_STOOD = 3;
/** The gates' verdicts that follow from a check of the code. The others are about a gate itself. */
const GATE_VERDICTS = [
  "new-errors",
  "no-new-errors",
  "honest-pause",
  "breaker",
  "broken-tests",
  "no-broken-tests",
  "edited-tests",
  "unproven",
];

const noCounts = (): Counts => ({ stops: 0, fired: 0, blocked: 0, warned: 0, audited: 0 });

function checkOf({ hook, rule }: Ruling): string | undefined {
  if (hook === "claim-check") return CHECK_NAMES.find((name) => name === rule);
  return ["stop-verify", "test-gate"].includes(hook) && GATE_VERDICTS.includes(rule)
    ? "gate"
    : undefined;
}

function outcomeOf({ kind, audited }: Ruling): Outcome | undefined {
  if (kind !== "block" && kind !== "warn") return undefined;
  return audited ? "audited" : kind === "block" ? "blocked" : "warned";
}

/** A stop counts once, under the gravest thing that came of it. */
function add(counts: Counts, outcomes: readonly (Outcome | undefined)[]): void {
  counts.stops++;
  const gravest = (["blocked", "warned", "audited"] as const).find((x) => outcomes.includes(x));
  if (!gravest) return;
  counts.fired++;
  counts[gravest]++;
}

/** Takes entries newest first. */
export class StopTally {
  readonly #checks = Object.fromEntries([...CHECK_NAMES, "gate"].map((name) => [name, noCounts()]));
  readonly #breakdown = new Breakdown(noCounts);
  readonly #quoted: Pick<Stops, "examples" | "stood"> = { examples: [], stood: [] };
  readonly #span: { from?: string; to?: string } = {};

  add(entry: Entry): void {
    const { event, time, project, host } = entry;
    if (event !== "stop") return;
    const [span, { examples, stood }] = [this.#span, this.#quoted];
    if (!span.to || time > span.to) span.to = time;
    if (!span.from || time < span.from) span.from = time;
    const outcomes = new Map<string, (Outcome | undefined)[]>();
    for (const ruling of itemsOf(entry.verdicts)) {
      const check = checkOf(ruling);
      if (!check) continue;
      const outcome = outcomeOf(ruling);
      outcomes.set(check, [...outcomes.get(check) ?? [], outcome]);
      const [list, most] = outcome ? [examples, MAX_EXAMPLES] : [stood, MAX_STOOD];
      if (list.length < most && (outcome || (check !== "gate" && check !== "stale"))) {
        const text = String(ruling.text);
        list.push({ time, project, host, check, outcome: outcome ?? "stood", text });
      }
    }
    for (const [check, own] of outcomes) add(this.#checks[check], own);
    const all = [...outcomes.values()].flat();
    for (const counts of this.#breakdown.countsFor(entry)) add(counts, all);
  }

  summary(): Stops {
    return {
      ...this.#breakdown.total,
      checks: this.#checks,
      days: this.#breakdown.days(),
      projects: this.#breakdown.projects(({ stops }) => stops),
      ...this.#quoted,
      ...this.#span,
    };
  }
}
