import { columns, paint } from "../cli/terminal.ts";
import { displayPath } from "../platform/paths.ts";
import { clip, count, printable } from "../platform/text.ts";
import { localDay } from "./local_time.ts";
import type { Counts, Example, Summary } from "./report_summary.ts";

const DAY_MS = 86_400_000;
const MAX_ROWS = 14;
const MAX_PROJECTS = 8;
const BAR_WIDTH = 30;

const share = (part: number, whole: number) => `${(100 * part / whole).toFixed(1)}%`;
const number = (amount: number) => amount === 0 ? paint("dim", "-") : String(amount);
const section = (title: string, body: string) => body ? [`${paint("bold", title)}\n${body}`] : [];

export function renderSummary(summary: Summary, home: string): string {
  const { stops, fired, blocked, warned, audited, projects } = summary;
  const [from, to] = [summary.from!, summary.to!].map((time) => localDay(Date.parse(time)));
  const parts = [
    `${blocked} blocked`,
    `${warned} warned`,
    ...audited ? [`${audited} only recorded, in audit mode`] : [],
  ];
  const project = (path: string) => clip(printable(displayPath(path, home)), 50);
  const examples = (list: readonly Example[]) =>
    list.map((x) => renderExample(x, project(x.project))).join("\n");
  const more = projects.length > MAX_PROJECTS
    ? `\n  and ${projects.length - MAX_PROJECTS} more`
    : "";
  const projectRows = projects.slice(0, MAX_PROJECTS).map((
    x,
  ) => [project(x.project), tally(x), share(x.fired, x.stops)]);
  return [
    `${paint("bold", count(stops, "stop"))}, ${from === to ? `on ${from}` : `${from} to ${to}`}. ` +
    (fired
      ? `Something fired at ${fired} (${share(fired, stops)}): ${parts.join(", ")}.`
      : "Nothing fired."),
    renderChecks(summary),
    ...renderChart(summary),
    ...section("By project", columns(projectRows, "  ") + more),
    ...section("Latest findings", examples(summary.examples)),
    ...section("Latest claims that stood", examples(summary.stood)),
  ].join("\n\n");
}

const tally = ({ fired, stops }: Pick<Counts, "fired" | "stops">) =>
  `${fired} of ${count(stops, "stop")}`;

function renderChecks({ checks, stops, audited }: Summary): string {
  const header = ["Check", "judged", "fired", "of all stops", "blocked", "warned", "audited"];
  const rows = Object.entries(checks).map(([name, x]) => [
    name,
    number(x.stops),
    number(x.fired),
    x.fired ? share(x.fired, stops) : number(0),
    ...[x.blocked, x.warned, x.audited].map(number),
  ]);
  return columns(
    [header.map((cell) => paint("bold", cell)), ...rows].map((row) =>
      audited ? row : row.slice(0, -1)
    ),
  );
}

/** One bar a day, or a bar for several where the days would not fit. Idle days keep their row. */
function renderChart({ days }: Summary): string[] {
  const first = Date.parse(days[0].day);
  const indexOf = (day: string) => Math.round((Date.parse(day) - first) / DAY_MS);
  const span = indexOf(days.at(-1)!.day) + 1;
  const step = span <= MAX_ROWS ? 1 : 7 * Math.ceil(span / 7 / MAX_ROWS);
  const rows = Array.from({ length: Math.ceil(span / step) }, () => ({ stops: 0, fired: 0 }));
  for (const { day, stops, fired } of days) {
    const row = rows[Math.floor(indexOf(day) / step)];
    row.stops += stops;
    row.fired += fired;
  }
  const most = Math.max(...rows.map(({ stops }) => stops));
  const width = (amount: number) => Math.ceil(BAR_WIDTH * amount / most);
  const body = rows.map((row, i) => [
    new Date(first + i * step * DAY_MS).toISOString().slice(0, 10),
    paint("red", "█".repeat(width(row.fired))) +
    paint("dim", "░".repeat(width(row.stops) - width(row.fired))),
    row.stops ? tally(row) : "",
  ]);
  const unit = step === 1 ? "day" : step === 7 ? "week" : `${step / 7} weeks`;
  return section(`By ${unit} (█ fired, ░ quiet)`, columns(body, "  "));
}

function renderExample({ time, check, outcome, text }: Example, project: string): string {
  const head = `  ${paint("dim", localDay(Date.parse(time)))}  ${check} ${outcome}, in ${project}`;
  const lines = text.replace(/^Clawback claim check[^:]*: /, "").split(
    "\n",
    check === "gate" ? 2 : 1,
  );
  return [head, ...lines.map((line) => `    ${clip(printable(line.trim()), 200)}`)].join("\n");
}
