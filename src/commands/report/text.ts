// The report for a terminal.
import { columns, lines, paint, paragraphs } from "../../cli/terminal.ts";
import { clip, count, printable } from "../../platform/text.ts";
import { periodsOf, sumOf } from "./breakdown.ts";
import type { Summary } from "./summary.ts";
import {
  type Cell,
  checksTable,
  guardQuotes,
  projectRows,
  type Quote,
  rulesTable,
  sentencesOf,
  stopQuotes,
  type Table,
  waitsTable,
} from "./wording.ts";

const MAX_BARS = 14;
const MAX_PROJECTS = 8;
const MAX_QUOTES = 8;
const BAR_WIDTH = 30;

const line = (text: string) => clip(printable(text.trim()), 200);
const cell = (value: Cell) => value === 0 ? paint("dim", "-") : clip(printable(`${value}`), 50);
const section = (title: string, body: string) => body && `${paint("bold", title)}\n${body}`;

/** Empty when nothing is recorded. */
export function renderText(summary: Summary, home: string): string {
  const projects = projectRows(summary, home);
  const surplus = projects.splice(MAX_PROJECTS).length;
  if (surplus > 0) projects.push([`and ${surplus} more`]);
  const causes = summary.couldNotCheck.causes.map(({ count, text }) => [`${count}`, line(text)]);
  return paragraphs(
    lines(...Object.values(sentencesOf(summary))),
    table(rulesTable(summary)),
    summary.stops > 0 && table(checksTable(summary)),
    summary.stops > 0 && chart(summary),
    section("By project", columns(projects.map((row) => row.map(cell)), "  ")),
    section("Could not check", columns(causes, "  ")),
    table(waitsTable(summary)),
    section("Latest of each rule", quotes(guardQuotes(summary, home))),
    section("Latest findings", quotes(stopQuotes(summary.examples, home))),
    section("Latest claims that stood", quotes(stopQuotes(summary.stood, home))),
  );
}

function table({ header, rows }: Table): string {
  if (rows.length === 0) return "";
  return columns([header.map((name) => paint("bold", name)), ...rows.map((row) => row.map(cell))]);
}

function chart({ days }: Summary): string {
  const { unit, periods } = periodsOf(days, MAX_BARS);
  const rows = periods.map(({ start, days }) => ({
    start,
    stops: sumOf(days, ({ stops }) => stops),
    fired: sumOf(days, ({ fired }) => fired),
  }));
  const most = Math.max(...rows.map(({ stops }) => stops));
  const width = (amount: number) => Math.ceil(BAR_WIDTH * amount / most);
  const body = rows.map(({ start, stops, fired }) => [
    start,
    paint("red", "█".repeat(width(fired))) + paint("dim", "░".repeat(width(stops) - width(fired))),
    stops ? `${fired} of ${count(stops, "stop")}` : "",
  ]);
  return section(`By ${unit} (█ fired, ░ quiet)`, columns(body, "  "));
}

function quotes(all: readonly Quote[]): string {
  return all.slice(0, MAX_QUOTES).flatMap(({ day, heading, subject, lines }) => [
    `  ${paint("dim", day)}  ${line(heading)}`,
    ...subject ? [`    ${paint("cyan", line(subject))}`] : [],
    ...lines.map((text) => `    ${line(text)}`),
  ]).join("\n");
}
