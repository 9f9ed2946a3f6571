import type { Command } from "../cli/command.ts";
import { print, printError } from "../cli/terminal.ts";
import { parseCount, parseSince, SINCE_OPTION } from "../cli/values.ts";
import { type Cursor, cursorAtEnd, linesPast } from "../journal/cursor.ts";
import { type Entry, itemsOf } from "../journal/entry.ts";
import { entriesFromEnd, parseEntry } from "../journal/read.ts";
import { segmentsOf } from "../journal/segments.ts";
import { sleep } from "../platform/time_limit.ts";
import { journalFolder } from "../state/home.ts";
import { joinCalls } from "./log/calls.ts";
import { entryAsJson, textFormat } from "./log/format.ts";
import { PROJECT_OPTION, projectFilter } from "./project_filter.ts";

const DEFAULT_LIMIT = 50;
/** More than this are not held in memory, but counted first and then streamed. */
const MAX_HELD = 10_000;
const BATCH = 500;
const POLL_MS = 250;

/** From the stored entries to those that are shown. */
type View = (entries: Iterable<Entry>, isNewestFirst?: boolean) => Iterable<Entry>;

function* only(entries: Iterable<Entry>, wanted: (entry: Entry) => boolean): Generator<Entry> {
  for (const entry of entries) if (wanted(entry)) yield entry;
}

function* entriesPast(folder: string, cursor: Cursor): Generator<Entry> {
  for (const line of linesPast(folder, cursor)) {
    const entry = parseEntry(line);
    if (entry) yield entry;
  }
}

/** The last `limit` entries of the view, oldest first. */
function* latest(folder: string, since: number, view: View, limit: number): Generator<Entry> {
  const held: Entry[] = [];
  if (limit <= MAX_HELD) {
    for (const entry of view(entriesFromEnd(folder, since), true)) {
      if (held.length === limit) break;
      held.push(entry);
    }
    return yield* held.reverse();
  }
  const day = new Date(since).toISOString().slice(0, 10);
  const earlier = segmentsOf(folder).filter((segment) => segment.day < day);
  const all = () => view(entriesPast(folder, new Map(earlier.map(({ path }) => [path, Infinity]))));
  let surplus = -limit;
  if (limit < Infinity) { for (const _ of all()) surplus++; }
  for (const entry of all()) if (surplus-- <= 0) yield entry;
}

const isDenied = ({ outcome, verdicts }: Entry): boolean =>
  outcome === "denied" ||
  itemsOf(verdicts).some(({ kind, audited }) => kind === "block" || (kind === "ask" && audited));

/** Prints in batches, and tells whether there was anything to print. */
function show(entries: Iterable<Entry>, format: (entry: Entry) => string): boolean {
  const batch: string[] = [];
  for (const entry of entries) {
    if (batch.length === BATCH) print(batch.splice(0).join("\n"));
    batch.push(format(entry));
  }
  if (batch.length > 0) print(batch.join("\n"));
  return batch.length > 0;
}

export const command: Command = {
  summary: "Show the audit trail: every call, its outcome and each verdict",
  details: `Entries are shown oldest first, and a call once, with its outcome. Without --limit,\n` +
    `a plain listing shows the last ${DEFAULT_LIMIT}, and one with --json or --since shows all.`,
  options: {
    limit: { value: "N", short: "n", summary: "Only the last N entries" },
    since: SINCE_OPTION,
    session: { value: "ID", summary: "Only sessions whose id starts with ID" },
    project: PROJECT_OPTION,
    denied: { summary: "Only denied calls and refused stops, those of audit mode too" },
    follow: { short: "f", summary: "Keep printing new entries until interrupted" },
    json: { summary: "One JSON object a line, as stored: two for a call that ran" },
  },
  async run({ machine, cwd, flag, option }) {
    const folder = journalFolder(machine);
    const since = parseSince(option("since"));
    const earliest = new Date(since).toISOString();
    const given = option("limit");
    const usual = flag("json") || since > 0 ? Infinity : DEFAULT_LIMIT;
    const limit = given === undefined ? usual : parseCount("--limit", given);
    const isInProject = projectFilter(option("project"), cwd, machine.home);
    const sessionStart = option("session") ?? "";
    const isInScope = ({ time, session, project }: Entry) =>
      time >= earliest && session.startsWith(sessionStart) && isInProject(project);
    const view: View = (entries, isNewestFirst) => {
      const stored = only(entries, isInScope);
      const shown = flag("json") ? stored : joinCalls(stored, isNewestFirst);
      return flag("denied") ? only(shown, isDenied) : shown;
    };

    const format = flag("json") ? entryAsJson : textFormat(machine.home, flag("follow"));
    const cursor = cursorAtEnd(folder);
    const any = show(latest(folder, since, view, limit), format);
    if (!any && !flag("follow") && !flag("json")) {
      const isEmpty = cursor.size === 0;
      printError(isEmpty ? "The journal is empty: no hook has run yet." : "No entry matches.");
    }
    while (flag("follow")) {
      await sleep(POLL_MS);
      show(view(entriesPast(folder, cursor)), format);
    }
    return 0;
  },
};
