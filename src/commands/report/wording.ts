// The sentences and tables that the terminal and the page both show. All of it is raw text.
import { displayPath } from "../../platform/paths.ts";
import { count } from "../../platform/text.ts";
import { localDay } from "../local_time.ts";
import { ANSWERS, type DenialOutcome, flagged, OUTCOMES } from "./guards.ts";
import type { StopExample } from "./stops.ts";
import type { Summary } from "./summary.ts";
import { MOMENTS } from "./waits.ts";

export type Cell = string | number;

export interface Table {
  readonly header: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
}

export interface Quote {
  readonly day: string;
  readonly heading: string;
  /** The command or the files. */
  readonly subject?: string;
  readonly lines: readonly string[];
}

export const OUTCOME_NAMES: Readonly<Record<DenialOutcome, string>> = {
  denied: "denied",
  asked: "asked",
  wouldDeny: "would deny",
  wouldAsk: "would ask",
  warned: "warned",
  kept: "copy kept",
};
const ANSWER_NAMES = { yes: "yes", no: "no", code: "by code" };
const MOMENT_NAMES = {
  "before-tool": "before a call",
  "after-tool": "after a call",
  stop: "at a stop",
  other: "at other events",
};

const share = (part: number, whole: number): string => `${(100 * part / whole).toFixed(1)}%`;

export function duration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  const seconds = milliseconds / 1000;
  if (seconds < 120) return `${seconds.toFixed(1)} s`;
  return seconds < 7200 ? `${(seconds / 60).toFixed(1)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function spanOf(days: readonly { day: string }[]): string {
  const sorted = days.map(({ day }) => day).sort();
  return sorted[0] === sorted.at(-1) ? `on ${sorted[0]}` : `${sorted[0]} to ${sorted.at(-1)}`;
}

/** As in `2 denied, 1 asked`, without the zeros. */
const listed = (...parts: [number, string][]): string =>
  parts.filter(([amount]) => amount > 0).map((part) => part.join(" ")).join(", ");

/** Each is false when there is nothing to say. */
export function sentencesOf(summary: Summary) {
  const { stops, fired, blocked, warned, audited, days } = summary;
  const { guards, questions, undos, couldNotCheck, waited } = summary;
  const atStops = `Something fired at ${fired} (${share(fired, stops)}): ${blocked} blocked, ` +
    `${warned} warned${audited ? `, ${audited} only recorded, in audit mode` : ""}.`;
  const enforced = listed(
    [guards.denied, "denied"],
    [guards.asked, "put to you"],
    [guards.warned, "warned of"],
    [guards.kept, "run after a copy was kept"],
  );
  const heldBack = listed(
    [guards.wouldDeny, "would have been denied"],
    [guards.wouldAsk, "would have been put to you"],
  );
  const atCalls = [enforced && `${enforced}.`, heldBack && `In audit mode, ${heldBack}.`];
  const answers = listed(
    [questions.yes, "answered yes"],
    [questions.no, "answered no"],
    [questions.code, "allowed by code"],
    [questions.unanswered, "unanswered"],
  );
  const caught = atCalls.filter(Boolean).join(" ") || "The guards found nothing.";
  return {
    stops: stops > 0 &&
      `${count(stops, "stop")}, ${spanOf(days)}. ${fired ? atStops : "Nothing fired."}`,
    guards: guards.calls > 0 && `${count(guards.calls, "call")}, ${spanOf(guards.days)}. ${caught}`,
    questions: questions.asked > 0 && `${count(questions.asked, "question")}: ${answers}.`,
    undos: undos.count > 0 &&
      `${count(undos.count, "undo")} took back changes to ${count(undos.files, "file")}.`,
    couldNotCheck: couldNotCheck.count > 0 &&
      `Could not check ${count(couldNotCheck.count, "time")}.`,
    waited: waited.total > 0 && `Agents waited ${duration(waited.total)} for Clawback in all.`,
  };
}

export function checksTable({ checks, stops, audited }: Summary): Table {
  const outcomes = ["blocked", "warned", ...audited ? ["audited"] as const : []] as const;
  return {
    header: ["Check", "judged", "fired", "of all stops", ...outcomes],
    rows: Object.entries(checks).map(([name, counts]) => [
      name,
      counts.stops,
      counts.fired,
      counts.fired && share(counts.fired, stops),
      ...outcomes.map((outcome) => counts[outcome]),
    ]),
  };
}

/** Only the columns that hold something. */
export function rulesTable({ guards: { rules } }: Summary): Table {
  const names = { ...OUTCOME_NAMES, ...ANSWER_NAMES };
  const keys = [...OUTCOMES, ...ANSWERS].filter((key) => rules.some((rule) => rule[key] > 0));
  return {
    header: ["Rule", ...keys.map((key) => names[key])],
    rows: rules.map((counts) => [counts.rule, ...keys.map((key) => counts[key])]),
  };
}

export function waitsTable({ waited: { byEvent } }: Summary): Table {
  return {
    header: ["Time waited", "events", "median", "95% within", "longest", "in all"],
    rows: MOMENTS.filter((moment) => byEvent[moment]).map((moment) => {
      const { events, median, p95, longest, total } = byEvent[moment]!;
      return [MOMENT_NAMES[moment], events, ...[median, p95, longest, total].map(duration)];
    }),
  };
}

/** The busiest first. */
export function projectRows({ projects, guards }: Summary, home: string): string[][] {
  const names = new Set([...projects, ...guards.projects].map(({ project }) => project));
  return [...names].map((name) => {
    const stops = projects.find(({ project }) => project === name);
    const calls = guards.projects.find(({ project }) => project === name);
    return [
      displayPath(name, home),
      stops ? `${stops.fired} of ${count(stops.stops, "stop")}` : "",
      stops ? share(stops.fired, stops.stops) : "",
      calls ? `${flagged(calls)} of ${count(calls.calls, "call")}` : "",
    ];
  });
}

const withoutLead = (text: string): string =>
  text.replace(/^Clawback (claim check|denied this|let this through)[^:]*: /, "");

export function stopQuotes(examples: readonly StopExample[], home: string): Quote[] {
  return examples.map(({ time, project, check, outcome, text }) => ({
    day: localDay(Date.parse(time)),
    heading: `${check} ${outcome}, in ${displayPath(project, home)}`,
    lines: withoutLead(text).split("\n", check === "gate" ? 2 : 1),
  }));
}

export function guardQuotes({ guards }: Summary, home: string): Quote[] {
  return guards.examples.map(({ time, project, rule, outcome, subject, text }) => ({
    day: localDay(Date.parse(time)),
    heading: `${rule}: ${OUTCOME_NAMES[outcome]}, in ${displayPath(project, home)}`,
    subject,
    lines: withoutLead(text).replace(/ If it is really needed, .*/, "").split("\n", 2),
  }));
}
