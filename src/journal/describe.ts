// An event to the line that records it. Nothing reaches the journal but through here.
import type { Event, ToolCall } from "../hosts/event.ts";
import { clip } from "../platform/text.ts";
import {
  type Asking,
  type Entry,
  type HookError,
  isBlocked,
  JOURNAL_FORMAT,
  type Ruling,
} from "./entry.ts";
import { withoutFileContents, withoutSecretFindings } from "./file_contents.ts";
import { redact } from "../secrets/redact.ts";

const MAX_COMMAND = 4000;
const MAX_TEXT = 2000;
const MAX_NAME = 500;
const MAX_PATHS = 100;

/** A secret that the cut would split is redacted whole first. */
function safely(text: string, length: number): string {
  return clip(redact(text.slice(0, length + 1000)), length);
}

const somePaths = (paths: readonly string[]): string[] =>
  paths.slice(0, MAX_PATHS).map((path) => clip(path, MAX_NAME));

function describeCall({ id, tool, action }: ToolCall): Partial<Entry> {
  const named = { tool: clip(tool, MAX_NAME), call: clip(id, MAX_NAME) || undefined };
  switch (action.kind) {
    case "command":
      return { ...named, command: safely(withoutFileContents(action.text), MAX_COMMAND) };
    case "edit":
      return { ...named, paths: somePaths(action.changes.map(({ path }) => path)) };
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

export interface Occurrence extends Asking {
  readonly host: string;
  readonly project: string;
  /** Undefined for a fault outside any event. */
  readonly event: Event | undefined;
  readonly rulings: readonly Ruling[];
  readonly errors: readonly HookError[];
}

export function entryFor(
  { host, project, event, rulings, errors, asked, answers }: Occurrence,
  now: Date = new Date(),
): Entry {
  const verdicts = rulings.filter(({ kind }) => kind !== "terminal").map((ruling) => ({
    ...ruling,
    instead: undefined,
    asQuestion: undefined,
    text: safely(withoutQuotedFiles(ruling), MAX_TEXT),
  }));
  return {
    v: JOURNAL_FORMAT,
    time: now.toISOString(),
    host,
    session: clip(event?.sessionId ?? "", MAX_NAME),
    project: clip(project, MAX_NAME),
    event: event?.kind ?? "fault",
    agent: event?.agentId && clip(event.agentId, MAX_NAME),
    ...event && describeDetail(event, isBlocked(rulings) || asked === "code"),
    asked,
    answers: answers?.length ? answers : undefined,
    verdicts: verdicts.length > 0 ? verdicts : undefined,
    errors: errors.length === 0
      ? undefined
      : errors.map(({ hook, message }) => ({ hook, message: safely(message, MAX_TEXT) })),
    // One process answers one event, so its age is what the host has waited.
    milliseconds: event && Math.round(performance.now()),
  };
}

/** The user's own act, so it belongs to no host or session. */
export function entryForUndo(project: string, detail: string, paths: readonly string[]): Entry {
  const entry = entryFor({ host: "", project, event: undefined, rulings: [], errors: [] });
  return { ...entry, event: "undo", detail, paths: somePaths(paths) };
}

function withoutQuotedFiles({ hook, rule, text }: Ruling): string {
  if (hook === "reinject") return "Context given.";
  return rule === "reformatted" ? text.replace(/\n[-+].*/g, "") : withoutSecretFindings(text);
}
