// An event to the line that records it. Nothing reaches the journal but through here.
import type { Event, ToolCall } from "../hosts/event.ts";
import { clip, count } from "../platform/text.ts";
import { type Entry, type HookError, isBlocked, JOURNAL_FORMAT, type Ruling } from "./entry.ts";
import { redact } from "../secrets/redact.ts";

const MAX_COMMAND = 4000;
const MAX_TEXT = 2000;
const MAX_NAME = 500;
const MAX_PATHS = 100;

const HEREDOC = /(?<!<)<<(-?) {0,3}\\?(?:["']([^"'\\]{1,60})|([A-Za-z_][\w.-]{0,60}))/g;
const WRITES_A_FILE = /\b(cat|tee|patch|apply_patch|apply|dd|sponge)\b|(?<![2&])>/;
const FEEDS_A_PROGRAM = /\| {0,3}(sudo )?((ba|z)?sh|psql|mysql|sqlite3|python3?|node)\b/;
/**
 * A patch, a script's long string and what is echoed. The groups are the opening, the text, the
 * closing, and an empty one that matches when the text turns out to be no file's.
 */
const QUOTED_TEXTS = [
  /(\*\*\* Begin Patch)([^]*?)(\*\*\* End Patch|$)/g,
  /(?<!\\)("""|'{3})([^]*?)(\1|$())/g,
  /(?<=\b(?:echo|printf|-e|%s["']?) )(["'])([^]*?)((?<!\\)\1|$)(?: ?(?:>|\| ?(?:sudo )?tee\b)|())/g,
];

/** A secret that the cut would split is redacted whole first. */
function safely(text: string, length: number): string {
  return clip(redact(text.slice(0, length + 1000)), length);
}

const leftOut = (lines: number): string => `[${count(lines, "line")} left out]`;

/** The journal never holds a file's contents, even where a command carries them. */
export function withoutFileContents(command: string): string {
  if (!command.includes("\n") && !command.includes("\\n")) return command;
  return QUOTED_TEXTS.reduce(
    (result, pattern) =>
      result.replace(pattern, (whole, opening: string, text: string, _closing, goesToNoFile) => {
        const lines = text.trim().split(/\n|\\n(?!$)/).length;
        if (lines < 2 || goesToNoFile === "") return whole;
        return opening + leftOut(lines) + whole.slice(opening.length + text.length);
      }),
    withoutHereDocuments(command),
  );
}

/** Continued lines are joined, so that an option stays beside its value for the redaction. */
function withoutHereDocuments(command: string): string {
  const lines = command.split(/\r?\n/);
  const kept: string[] = [];
  for (let at = 0; at < lines.length;) {
    const parts = [lines[at++]];
    while (lines[at - 1].endsWith("\\") && at < lines.length) parts.push(lines[at++]);
    const line = parts.join("\n").replace(/ ?\\\n\s*/g, " ");
    kept.push(line);
    for (const isEnd of endsOfContents(line)) {
      const start = at;
      while (at < lines.length && !isEnd(lines[at])) at++;
      if (at > start) kept.push(leftOut(at - start));
      if (at < lines.length) kept.push(lines[at++]);
    }
  }
  return kept.join("\n");
}

/** For each text that the line opens for a file, the test for the line that closes it. */
function endsOfContents(line: string): ((next: string) => boolean)[] {
  if (/(^|[\s=(,])@["']$/.test(line)) return [(next) => /^["']@/.test(next)];
  if (!line.includes("<<") || !WRITES_A_FILE.test(line) || FEEDS_A_PROGRAM.test(line)) return [];
  return [...line.matchAll(HEREDOC)].map(([, dash, quoted, bare]) => (next) =>
    (dash ? next.trimStart() : next) === (quoted ?? bare)
  );
}

function describeCall({ id, tool, action }: ToolCall): Partial<Entry> {
  const named = { tool: clip(tool, MAX_NAME), call: clip(id, MAX_NAME) || undefined };
  switch (action.kind) {
    case "command":
      return { ...named, command: safely(withoutFileContents(action.text), MAX_COMMAND) };
    case "edit": {
      const paths = action.changes.slice(0, MAX_PATHS).map(({ path }) => clip(path, MAX_NAME));
      return { ...named, paths };
    }
    case "read":
      return { ...named, paths: [clip(action.path, MAX_NAME)] };
    case "other":
      return named;
  }
}

function describeDetail(event: Event, blocked: boolean): Partial<Entry> {
  switch (event.kind) {
    case "before-tool":
      return { ...describeCall(event.call), outcome: blocked ? "denied" : undefined };
    case "after-tool": {
      const { status, exitCode } = event.outcome;
      return { ...describeCall(event.call), outcome: status, exitCode };
    }
    case "session-start":
      return { detail: clip(event.source, MAX_NAME) };
    case "session-end":
      return { detail: clip(event.reason, MAX_NAME) };
    case "compaction":
      return { detail: clip(event.trigger, MAX_NAME) };
    case "attention":
      return { detail: event.need };
    case "prompt":
      return { detail: event.byPerson ? undefined : "background task" };
    default:
      return {};
  }
}

export interface Occurrence {
  readonly host: string;
  readonly project: string;
  /** Undefined for a fault outside any event. */
  readonly event: Event | undefined;
  readonly rulings: readonly Ruling[];
  readonly errors: readonly HookError[];
}

export function entryFor(
  { host, project, event, rulings, errors }: Occurrence,
  now: Date = new Date(),
): Entry {
  const verdicts = rulings.filter(({ kind }) => kind !== "terminal").map((ruling) => ({
    ...ruling,
    // Restored context quotes the project's notes.
    text: ruling.hook === "reinject" ? "Context given." : safely(ruling.text, MAX_TEXT),
  }));
  return {
    v: JOURNAL_FORMAT,
    time: now.toISOString(),
    host,
    session: clip(event?.sessionId ?? "", MAX_NAME),
    project: clip(project, MAX_NAME),
    event: event?.kind ?? "fault",
    agent: event?.agentId && clip(event.agentId, MAX_NAME),
    ...event && describeDetail(event, isBlocked(rulings)),
    verdicts: verdicts.length > 0 ? verdicts : undefined,
    errors: errors.length === 0
      ? undefined
      : errors.map(({ hook, message }) => ({ hook, message: safely(message, MAX_TEXT) })),
  };
}
