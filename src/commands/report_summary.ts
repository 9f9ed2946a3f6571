// The record of stops, added up as it streams by.
import { CHECK_NAMES } from "../claims/mod.ts";
import type { Entry, Ruling } from "../journal/entry.ts";
import { localDay } from "./local_time.ts";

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

export interface Summary extends Counts {
  readonly v: 1;
  from?: string;
  to?: string;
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
const MAX_PROJECTS = 1000;
/** The gate's verdicts that follow from a check of the code. Its others are about itself. */
const GATE_VERDICTS = ["new-errors", "no-new-errors", "honest-pause", "breaker"];

const noCounts = (): Counts => ({ stops: 0, fired: 0, blocked: 0, warned: 0, audited: 0 });

function checkOf({ hook, rule }: Ruling): string | undefined {
  if (hook === "claim-check") return CHECK_NAMES.find((name) => name === rule);
  return hook === "stop-verify" && GATE_VERDICTS.includes(rule) ? "gate" : undefined;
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

const countsOf = (map: Map<string, Counts>, key: string) =>
  map.get(key) ?? map.set(key, noCounts()).get(key)!;

/** `entries` come newest first. */
export function summarize(entries: Iterable<Entry>): Summary {
  const checks = Object.fromEntries([...CHECK_NAMES, "gate"].map((name) => [name, noCounts()]));
  const summary: Summary = {
    v: 1,
    ...noCounts(),
    checks,
    days: [],
    projects: [],
    examples: [],
    stood: [],
  };
  const [days, projects] = [new Map<string, Counts>(), new Map<string, Counts>()];
  for (const { event, time, project, host, verdicts } of entries) {
    const at = Date.parse(time);
    if (event !== "stop" || Number.isNaN(at)) continue;
    if (!summary.to || time > summary.to) summary.to = time;
    if (!summary.from || time < summary.from) summary.from = time;
    const outcomes = new Map<string, (Outcome | undefined)[]>();
    for (const ruling of Array.isArray(verdicts) ? verdicts as Ruling[] : []) {
      const check = ruling && checkOf(ruling);
      if (!check) continue;
      const outcome = outcomeOf(ruling);
      outcomes.set(check, [...outcomes.get(check) ?? [], outcome]);
      const [list, most] = outcome ? [summary.examples, MAX_EXAMPLES] : [summary.stood, MAX_STOOD];
      if (list.length < most && (outcome || (check !== "gate" && check !== "stale"))) {
        list.push({
          time,
          project,
          host,
          check,
          outcome: outcome ?? "stood",
          text: String(ruling.text),
        });
      }
    }
    for (const [check, own] of outcomes) add(checks[check], own);
    const all = [...outcomes.values()].flat();
    const name = projects.size < MAX_PROJECTS || projects.has(project) ? project : "(others)";
    for (const counts of [summary, countsOf(days, localDay(at)), countsOf(projects, name)]) {
      add(counts, all);
    }
  }
  summary.days.push(
    ...[...days].map(([day, counts]) => ({ day, ...counts })).sort((a, b) =>
      a.day < b.day ? -1 : 1
    ),
  );
  summary.projects.push(
    ...[...projects].map(([project, counts]) => ({ project, ...counts })).sort((a, b) =>
      b.stops - a.stops
    ),
  );
  return summary;
}
