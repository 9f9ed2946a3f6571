// The record of stops, added up as it streams by.
import { CHECK_NAMES } from "../../claims/mod.ts";
import { type Entry, itemsOf, type Ruling } from "../../journal/entry.ts";
import { Breakdown, type BrokenDown, type Example, zeros } from "./breakdown.ts";

/** The gravest first. An `audited` stop had a finding that nobody was told of. */
const OUTCOMES = ["blocked", "warned", "audited"] as const;
type StopOutcome = typeof OUTCOMES[number];
/** Each counts stops. */
type Counts = Record<"stops" | "fired" | StopOutcome, number>;

export interface StopExample extends Example {
  readonly check: string;
  readonly outcome: StopOutcome | "stood";
}

export interface Stops extends BrokenDown<Counts> {
  readonly from?: string;
  readonly to?: string;
  /** By check, and for `gate`. `stops` counts those at which it had something to judge. */
  readonly checks: Record<string, Counts>;
  /** The latest findings, and the latest claims that stood, newest first. */
  readonly examples: StopExample[];
  readonly stood: StopExample[];
}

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

const noCounts = (): Counts => zeros(["stops", "fired", ...OUTCOMES]);

function checkOf({ hook, rule }: Ruling): string | undefined {
  if (hook === "claim-check") return CHECK_NAMES.find((name) => name === rule);
  return ["stop-verify", "test-gate"].includes(hook) && GATE_VERDICTS.includes(rule)
    ? "gate"
    : undefined;
}

function outcomeOf({ kind, audited }: Ruling): StopOutcome | undefined {
  if (kind !== "block" && kind !== "warn") return undefined;
  return audited ? "audited" : kind === "block" ? "blocked" : "warned";
}

/** A stop counts once, under the gravest thing that came of it. */
function add(counts: Counts, outcomes: readonly (StopOutcome | undefined)[]): void {
  counts.stops++;
  const gravest = OUTCOMES.find((each) => outcomes.includes(each));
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
    const outcomes = new Map<string, (StopOutcome | undefined)[]>();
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
    const totals = this.#breakdown.summary(({ stops }) => stops);
    return { ...totals, checks: this.#checks, ...this.#quoted, ...this.#span };
  }
}
