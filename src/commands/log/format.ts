import { paint, type Style } from "../../cli/terminal.ts";
import { type Entry, itemsOf, type Ruling } from "../../journal/entry.ts";
import { asString, asStrings, escapedJson } from "../../platform/json.ts";
import { basename, displayPath } from "../../platform/paths.ts";
import { printable } from "../../platform/text.ts";
import { localTime } from "../local_time.ts";
import { callKey } from "./calls.ts";

const STYLES: Readonly<Record<string, Style>> = { denied: "red", failed: "yellow" };

const ANSWERS = { yes: "Yes.", no: "No, since the call never ran.", code: "Allowed once by code." };

/** JSON leaves some characters raw that a terminal acts on. */
export const entryAsJson = (entry: Entry): string =>
  escapedJson(entry, /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g);

/** When following, a call may be printed before it ends. Its outcome then only points back to it. */
export function textFormat(home: string, isFollowing: boolean): (entry: Entry) => string {
  const running = new Map<string, string>();
  return (entry) => {
    const key = isFollowing ? callKey(entry) : undefined;
    if (!key) return entryAsText(entry, subjectOf(entry, home));
    const began = entry.event === "after-tool" && running.get(key);
    running.delete(key);
    if (!entry.outcome) running.set(key, timeOf(entry).slice(11));
    return entryAsText(entry, began ? `(the call of ${began})` : subjectOf(entry, home));
  };
}

function timeOf({ time }: Entry): string {
  const at = Date.parse(time);
  return Number.isNaN(at) ? time : localTime(at);
}

/** The command, or else the files. */
export function subjectOf({ command, paths, project }: Entry, home: string): string {
  return asString(command) ??
    asStrings(paths).map((path) => displayPath(path, home, project)).join(", ");
}

function entryAsText(entry: Entry, subject: string): string {
  const { host, session, project, verdicts, answers, errors } = entry;
  const source = [timeOf(entry), host.padEnd(7), session.slice(0, 8).padEnd(8), basename(project)];
  return [
    `${paint("dim", printable(source.join("  ")))}  ${whatHappened(entry, subject)}`,
    ...itemsOf(verdicts).filter(({ kind, hook }) => kind !== "note" && hook !== "reinject")
      .map(verdictText),
    ...itemsOf(answers).map(({ answer, rules }) =>
      indented(`answer (${asStrings(rules).join(", ")})`, "cyan", ANSWERS[answer] ?? answer)
    ),
    ...itemsOf(errors).map(({ hook, message }) => indented(`error in ${hook}`, "red", message)),
  ].join("\n");
}

function whatHappened(entry: Entry, subject: string): string {
  const { event, detail, tool, exitCode } = entry;
  const about = subject && `: ${subject}`;
  if (tool === undefined) return printable((detail ? `${event} (${detail})` : event) + about);
  const outcome = entry.outcome ?? (entry.asked ? "asked" : "called");
  const status = printable(exitCode === undefined ? outcome : `${outcome} (exit ${exitCode})`);
  const label = Object.hasOwn(STYLES, outcome) ? paint(STYLES[outcome], status) : status;
  return `${label} ${printable(tool + about)}`;
}

function verdictText({ kind, hook, rule, text, audited }: Ruling): string {
  const label = `${audited ? "would " : ""}${kind} (${hook}, ${rule})`;
  return indented(label, kind === "block" ? "red" : "yellow", text);
}

function indented(label: string, style: Style, text: string): string {
  const lines = String(text).split("\n").filter(Boolean).map(printable);
  return `    ${paint(style, printable(label))}: ${lines.join("\n      ")}`;
}
