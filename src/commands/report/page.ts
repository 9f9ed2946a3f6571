// The report as one page that needs no script and no network.
import { clip } from "../../platform/text.ts";
import { barChart } from "./chart.ts";
import { OUTCOMES, type Outcomes } from "./guards.ts";
import { type Markup, markup } from "./markup.ts";
import type { Summary } from "./summary.ts";
import {
  checksTable,
  duration,
  guardQuotes,
  OUTCOME_NAMES,
  projectRows,
  type Quote,
  rulesTable,
  sentencesOf,
  spanOf,
  stopQuotes,
  type Table,
  waitsTable,
} from "./wording.ts";

const MAX_PROJECTS = 30;
const MAX_LINE = 400;

const STYLE = markup`
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1b2028; --soft: #59626f;
  --line: #dde1e7; --red: #c2362f; --blue: #2563c4; --amber: #d99a14; --green: #23875c; --grey: #c5cbd4;
  --pale-red: #eba19c; --pale-blue: #9dbdf0 }
@media (prefers-color-scheme: dark) {
  :root { --page: #12151a; --card: #1b2027; --ink: #e6e9ee; --soft: #9da7b4; --line: #323a45;
    --red: #f0706a; --blue: #6ba3f5; --amber: #e8b84a; --green: #52c293; --grey: #4a5462;
    --pale-red: #9c4a47; --pale-blue: #3d629c }
}
body { margin: 0 auto; max-width: 58rem; padding: 2rem 1rem; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif }
h1, h2, p, dl, dd, figure { margin: 0 }
h2 { font-size: 1.2rem }
h3 { font-size: 1rem; margin: 1.5rem 0 0 }
header p, section > p, dt, th, time, footer, figcaption span { color: var(--soft) }
section, dl div { background: var(--card); border: 1px solid var(--line); border-radius: 8px }
section { margin: 1rem 0; padding: 1.25rem }
dl { display: grid; grid-template-columns: repeat(auto-fit, minmax(max(10rem, 30%), 1fr)); gap: .75rem; margin-top: 1.25rem }
dl div { padding: .75rem 1.25rem }
dd { font-size: 1.7rem; font-weight: 600 }
small { display: block; font-size: 15px; color: var(--blue) }
figure, .table { margin-top: 1.25rem }
figcaption { display: flex; flex-wrap: wrap; gap: 0 1rem; margin-bottom: .5rem }
figcaption b { margin-right: auto }
i { display: inline-block; width: .7em; height: .7em; margin-right: .35em; background: currentColor }
svg { width: calc(100% - 2.75rem); margin-left: 2.75rem; overflow: visible; font-size: 12px }
text { fill: var(--soft) } line { stroke: var(--line) } rect { fill: currentColor }
.denied, .blocked { color: var(--red) } .asked { color: var(--blue) } .warned { color: var(--amber) }
.wouldDeny, .audited { color: var(--pale-red) } .wouldAsk { color: var(--pale-blue) }
.kept { color: var(--green) } .quiet { color: var(--grey) }
.table { overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .35rem 0 .35rem .6rem; border-bottom: 1px solid var(--line); text-align: right; white-space: nowrap }
th { font-weight: 500; white-space: normal; vertical-align: bottom }
tr > :first-child { padding: .35rem 0; min-width: 7rem; text-align: left; white-space: normal; overflow-wrap: anywhere }
article { margin-top: .75rem; padding-left: .75rem; border-left: 3px solid var(--line); overflow-wrap: anywhere }
code { display: block; margin: .2rem 0; padding: .25rem .5rem; border-radius: 4px; background: var(--page);
  font: 13px/1.5 ui-monospace, monospace }
footer { font-size: 13px }
@media print { figure, article, tr { break-inside: avoid } i { print-color-adjust: exact } }
`;

export function renderPage(summary: Summary, home: string): string {
  const { guards, couldNotCheck } = summary;
  const said = sentencesOf(summary);
  const days = [...summary.days, ...guards.days];
  const projects = projectRows(summary, home);
  const judged = checksTable(summary);
  const caught = OUTCOMES.map((key) => ({
    name: OUTCOME_NAMES[key],
    style: key,
    amount: (day: Outcomes & { day: string }) => day[key],
  }));
  const causes = couldNotCheck.causes.map(({ text, count }) => [clip(text, MAX_LINE), count]);
  const order = projects.length > MAX_PROJECTS
    ? `The busiest ${MAX_PROJECTS} of ${projects.length}.`
    : "The busiest first.";
  const sections = [
    section("Guards", [said.guards, said.questions, said.undos], [
      barChart("Calls that a guard caught", guards.days, caught),
      table(rulesTable(summary)),
      quotes("Latest of each rule", guardQuotes(summary, home)),
    ]),
    section("Stops", [said.stops], [
      barChart("Stops", summary.days, [
        { name: "blocked", style: "blocked", amount: (day) => day.blocked },
        { name: "only recorded", style: "audited", amount: (day) => day.audited },
        { name: "warned", style: "warned", amount: (day) => day.warned },
        { name: "quiet", style: "quiet", amount: (day) => day.stops - day.fired },
      ]),
      table({ ...judged, rows: judged.rows.filter(([, stops]) => stops !== 0) }),
      quotes("Latest findings", stopQuotes(summary.examples, home)),
    ]),
    section("Could not check", [said.couldNotCheck], [
      table({ header: ["Cause", "times"], rows: causes }),
    ]),
    section("Time", [said.waited], [table(waitsTable(summary))]),
    section("Projects", [projects.length > 0 && order], [table({
      header: ["Project", "fired at", "share", "guards caught"],
      rows: projects.slice(0, MAX_PROJECTS),
    })]),
  ];
  const span = days.length > 0
    ? `Coding agents' work, ${spanOf(days)}.`
    : "No calls or stops are recorded.";
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Clawback report</title>
<style>${STYLE}</style>
</head>
<body>
<header><h1>Clawback report</h1>
<p>${span}</p></header>
<main>${tiles(summary)}${sections}</main>
<footer>A stop is an agent's attempt to end its turn. Commands are shown as the journal redacted them.</footer>
</body>
</html>
`.source;
}

function tiles({ guards, blocked, audited, undos, couldNotCheck, waited }: Summary): Markup {
  const tile = (name: string, value: string | number, heldBack = 0) =>
    markup`<div><dt>${name}</dt><dd>${value}${
      heldBack > 0 && markup`<small>and ${heldBack} in audit mode</small>`
    }</dd></div>`;
  const all = [
    tile("Calls denied", guards.denied, guards.wouldDeny),
    tile("Questions", guards.asked, guards.wouldAsk),
    tile("Stops refused", blocked, audited),
    tile("Undos", undos.count),
    tile("Could not check", couldNotCheck.count),
    tile("Time waited", waited.total > 0 ? duration(waited.total) : "–"),
  ];
  return markup`<dl>${all}</dl>`;
}

function section(
  title: string,
  sentences: readonly (string | false)[],
  body: readonly (Markup | undefined)[],
): Markup | false {
  const said = sentences.filter(Boolean).join(" ");
  return said !== "" && markup`<section><h2>${title}</h2><p>${said}</p>${body}</section>\n`;
}

function table({ header, rows }: Table): Markup | undefined {
  if (rows.length === 0) return undefined;
  const head = header.map((name) => markup`<th scope="col">${name}</th>`);
  const body = rows.map((row) =>
    markup`<tr>${row.map((cell) => markup`<td>${cell || "–"}</td>`)}</tr>\n`
  );
  return markup`<div class="table"><table><tr>${head}</tr>\n${body}</table></div>`;
}

function quotes(title: string, all: readonly Quote[]): Markup | undefined {
  if (all.length === 0) return undefined;
  const articles = all.map(({ day, heading, subject, lines }) => {
    const code = subject && markup`<code>${clip(subject, MAX_LINE)}</code>`;
    const text = lines.map((line) => markup`<p>${clip(line, MAX_LINE)}</p>`);
    return markup`<article><time>${day}</time> <b>${heading}</b>${code}${text}</article>\n`;
  });
  return markup`<h3>${title}</h3>${articles}`;
}
