import { paint, type Style } from "../cli/terminal.ts";
import type { Entry, Ruling } from "../journal/entry.ts";
import { basename, displayPath } from "../platform/paths.ts";
import { printable } from "../platform/text.ts";
import { localTime } from "./local_time.ts";

const STYLES: Readonly<Record<string, Style>> = { denied: "red", failed: "yellow" };

const ANSWERS = { yes: "Yes.", no: "No, since the call never ran.", code: "Allowed once by code." };

/** JSON leaves some characters raw that a terminal acts on. */
export function entryAsJson(entry: Entry): string {
  return JSON.stringify(entry).replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function entryAsText(entry: Entry, home: string): string {
  const { host, session, project, verdicts = [], answers = [], errors = [] } = entry;
  const at = Date.parse(entry.time);
  const time = Number.isNaN(at) ? entry.time : localTime(at);
  const source = [time, host.padEnd(6), session.slice(0, 8), basename(project)];
  return [
    `${paint("dim", printable(source.join("  ")))}  ${whatHappened(entry, home)}`,
    ...verdicts.filter(({ kind, hook }) => kind !== "note" && hook !== "reinject").map(verdictText),
    ...answers.map(({ answer, rules }) =>
      indented(`answer (${rules.join(", ")})`, "cyan", ANSWERS[answer] ?? answer)
    ),
    ...errors.map(({ hook, message }) => indented(`error in ${hook}`, "red", message)),
  ].join("\n");
}

function whatHappened(entry: Entry, home: string): string {
  const { event, detail, tool, command, paths = [], exitCode } = entry;
  const outcome = entry.outcome ?? (entry.asked ? "asked" : "called");
  if (tool === undefined) return printable(detail ? `${event} (${detail})` : event);
  const status = printable(exitCode === undefined ? outcome : `${outcome} (exit ${exitCode})`);
  const subject = command ?? paths.map((path) => displayPath(path, home, entry.project)).join(", ");
  const label = Object.hasOwn(STYLES, outcome) ? paint(STYLES[outcome], status) : status;
  return `${label} ${printable(`${tool}${subject && ": "}${subject}`)}`;
}

function verdictText({ kind, hook, rule, text, audited }: Ruling): string {
  const label = `${audited ? "would " : ""}${kind} (${hook}, ${rule})`;
  return indented(label, kind === "block" ? "red" : "yellow", text);
}

function indented(label: string, style: Style, text: string): string {
  const lines = text.split("\n").filter(Boolean).map(printable);
  return `    ${paint(style, printable(label))}: ${lines.join("\n      ")}`;
}
