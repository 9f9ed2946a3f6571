// What the readers of the hosts' transcripts have in common.
import { listDirectory } from "../platform/files.ts";
import { asArray, asObject, asString, type JsonObject } from "../platform/json.ts";
import { isAbsolute, join, normalize } from "../platform/paths.ts";
import type { Action } from "./event.ts";
import type { CommandResult, Step, StepDetail } from "./record.ts";
import { type RawRow, rowsFromEnd } from "./transcript_file.ts";

const MAX_ROWS_TO_RECOGNIZE = 2000;

export function hasRecentRow(path: string, fits: (row: RawRow) => boolean): boolean {
  let seen = 0;
  for (const row of rowsFromEnd(path)) {
    if (fits(row)) return true;
    if (++seen === MAX_ROWS_TO_RECOGNIZE) break;
  }
  return false;
}

/** The message with which the agent has just stopped, if the newest step is one. */
export function lastReply([newest]: Iterable<Step>): string | undefined {
  return newest?.kind === "reply" ? newest.text : undefined;
}

export const timeOf = (row: JsonObject): number => Date.parse(asString(row.timestamp) ?? "") || 0;

export function folderOr(given: unknown, fallback: string): string {
  if (typeof given !== "string" || given === fallback) return fallback;
  return isAbsolute(given) ? normalize(given) : fallback;
}

/** The text of a string, or of a list of content blocks. */
export function textOf(content: unknown): string {
  return asString(content) ??
    asArray(content).flatMap((block) => asString(asObject(block).text) ?? []).join("\n");
}

/** One file's part of a diff in git's format. `text` is its hunks, or all that it holds or held. */
export function fileDiff(path: string, change: "add" | "update" | "delete", text: string): string {
  const before = change === "add" ? "/dev/null" : `a/${path}`;
  const after = change === "delete" ? "/dev/null" : `b/${path}`;
  const body = change === "update" ? text : text.replace(/^/gm, change === "add" ? "+" : "-");
  return `diff --git ${before} ${after}\n--- ${before}\n+++ ${after}\n${body}\n`;
}

/** The same, from a unified diff of that one file. */
export function fileDiffFrom(path: string, isNew: boolean, unified: unknown): string {
  const hunks = asString(unified)?.match(/^@@[^]*/m)?.[0] ?? "";
  return isNew
    ? fileDiff(path, "add", hunks.replace(/^(?:[@\\].*\n?|\+)/gm, "").trimEnd())
    : fileDiff(path, "update", hunks);
}

/** What a transcript shows of how a call went. Each is read only if someone asks. */
interface Aftermath {
  tookEffect(): boolean;
  diff(path: string): string;
  commandResult(): CommandResult;
  /** Undefined if the call was denied. */
  toolResult(): string | undefined;
}

/** Undefined for a call that can change nothing. */
export function stepOfAction(
  action: Action | undefined,
  { name, input, cwd }: { readonly name: string; readonly input: unknown; readonly cwd: string },
  { tookEffect, diff, commandResult, toolResult }: Aftermath,
): StepDetail | undefined {
  if (action?.kind === "command") {
    return { kind: "command", shell: action.shell, text: action.text, cwd, result: commandResult };
  }
  if (action?.kind === "edit") {
    const paths = action.changes.map(({ path }) => path);
    return { kind: "edit", paths, tookEffect, diff: paths[1] ? undefined : () => diff(paths[0]) };
  }
  if (action?.kind !== "other" || !action.mayWrite) return undefined;
  return { kind: "tool", name, input: JSON.stringify(input ?? {}), result: toolResult };
}

export const DENIED: CommandResult = { ending: "denied", output: "" };
export const UNKNOWN: CommandResult = { ending: "unknown", output: "" };

export function transcriptsBelow(folder: string, depth: number): string[] {
  return listDirectory(folder).flatMap(({ name, isFile }) => {
    if (name.endsWith(".jsonl")) return [join(folder, name)];
    return depth > 0 && !isFile ? transcriptsBelow(join(folder, name), depth - 1) : [];
  });
}

/**
 * Read from the end, an answer comes before its call, and waits here. One whose call never comes
 * is dropped in time, so that memory stays bounded.
 */
export class Waiting<Value> {
  static readonly #CAPACITY = 128;
  readonly #values = new Map<string, Value>();

  put(key: string, value: Value): void {
    this.#values.set(key, value);
    if (this.#values.size <= Waiting.#CAPACITY) return;
    const [oldest] = this.#values.keys();
    this.#values.delete(oldest);
  }

  take(key: string): Value | undefined {
    const value = this.#values.get(key);
    this.#values.delete(key);
    return value;
  }
}

/** What an agent did, without what it was told or what it answered. */
function* workOf(steps: Iterable<Step>): Generator<Step> {
  for (const step of steps) if (step.kind !== "prompt" && step.kind !== "reply") yield step;
}

interface Stream {
  readonly rest: Iterator<Step>;
  next: Step;
}

/** A subagent's work follows its launch even where their times are equal, or not given. */
const timeDue = ({ next }: Stream): number => next.kind === "launch" ? next.at - 1 : next.at;

/**
 * The session's steps and its subagents', newest first. A subagent's file is held open only while
 * its time is being read, since a long session has hundreds.
 */
export function* withSubagents(
  session: Iterable<Step>,
  subagents: readonly (() => Iterable<Step>)[],
): Generator<Step> {
  if (subagents.length === 0) return yield* session;
  const unopened = subagents.flatMap((read) => {
    const [last] = workOf(read());
    return last ? [{ at: last.at, read }] : [];
  }).sort((a, b) => a.at - b.at);
  const open: Stream[] = [];
  const start = (steps: Iterable<Step>): void => {
    const rest = steps[Symbol.iterator]();
    const first = rest.next();
    if (!first.done) open.push({ rest, next: first.value });
  };
  try {
    start(session);
    while (open.length + unopened.length > 0) {
      open.sort((a, b) => timeDue(b) - timeDue(a));
      const [newest] = open;
      const due = unopened.at(-1);
      if (due && (!newest || due.at > timeDue(newest))) {
        unopened.pop();
        start(workOf(due.read()));
        continue;
      }
      if (newest.next.kind !== "launch") yield newest.next;
      const following = newest.rest.next();
      if (following.done) open.shift();
      else newest.next = following.value;
    }
  } finally {
    for (const { rest } of open) rest.return?.();
  }
}
