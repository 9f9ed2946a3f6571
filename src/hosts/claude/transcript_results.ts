// How a call ended, from the rows of a Claude Code transcript that follow it.
import { readTail } from "../../platform/file_ends.ts";
import { asArray, asObject, asString, asStrings, type JsonObject } from "../../platform/json.ts";
import type { CommandResult, Ending } from "../record.ts";
import type { RawRow } from "../transcript_file.ts";
import { DENIED, fileDiff, textOf, timeOf, UNKNOWN } from "../transcript_parts.ts";

const MAX_SAVED_OUTPUT_BYTES = 512 << 10;
const MAX_TASKS = 4000;
const ENDINGS = new Map<string | undefined, Ending>([["completed", 0], ["failed", 1]]);
/** Older versions do not mark a denial, and only its wording tells it from a command that broke. */
const BROKE_OFF = /^(?:Error: )?(?:\[Request interrupted|Command was (?:aborted|interrupted))/;
const TIMED_OUT = /^(?:Error: )?(?:Exit code \d+\s+)?Command timed out/;
const REFUSED =
  /^(?:Error: )?(?:<tool_use_error>|The user doesn't want|User |PreToolUse|Permission (?:to|for|denied)|Hook |Claude requested)|requires? (?:explicit )?approval|\b(?:was|been) (?:blocked|denied)|by (?:a )?hook/;

export interface ToolResult {
  readonly text: string;
  readonly isError: boolean;
  readonly wasDenied: boolean;
  /** The tool's structured response. */
  readonly response: JsonObject;
  readonly at: number;
}

export function readToolResult(raw: RawRow | undefined, id: string): ToolResult | undefined {
  const row = raw?.parsed() ?? {};
  const block = asArray(asObject(row.message).content).map(asObject)
    .find((block) => block.tool_use_id === id);
  if (!block) return undefined;
  const text = textOf(block.content);
  const isError = block.is_error === true;
  const wasDenied = isError && !text.startsWith("Exit code ") &&
    (row.toolDenialKind !== undefined || REFUSED.test(text.slice(0, 300)));
  return { text, isError, wasDenied, response: asObject(row.toolUseResult), at: timeOf(row) };
}

export function diffOfEdit(
  path: string,
  input: JsonObject,
  result: ToolResult | undefined,
): string {
  const { type, structuredPatch } = result?.response ?? {};
  const content = asString(input.content);
  if (content !== undefined && type !== "update") return fileDiff(path, "add", content);
  const hunks = asArray(structuredPatch).flatMap((
    hunk,
  ) => ["@@", ...asStrings(asObject(hunk).lines)]);
  const marked = (text: unknown, mark: string) => asString(text)?.replace(/^/gm, mark) ?? "";
  const replacement = [marked(input.old_string, "-"), marked(input.new_string, "+")];
  return fileDiff(path, "update", (hunks.length > 0 ? hunks : replacement).join("\n"));
}

interface TaskEnd {
  readonly ending: Ending;
  readonly endedAt: number;
  readonly file?: string;
  /** What the agent was shown when it asked for the task's output. */
  readonly shown?: string;
}

const tag = (text: string, name: string): string | undefined =>
  new RegExp(`<${name}>([^<]{0,2000})<`).exec(text)?.[1];

/** The commands that ended in the background, by the id of their task and of their call. */
export class BackgroundTasks {
  readonly #ends = new Map<string, TaskEnd>();

  noteNotice(notice: string, at: number): void {
    const status = tag(notice, "status");
    const summary = notice.slice(notice.indexOf("<summary>"), notice.indexOf("</summary>"));
    const code = /exit code:? (\d+)\)?\s*$/.exec(summary)?.[1];
    const ending = code ? Number(code) : ENDINGS.get(status) ?? "unknown";
    const end: TaskEnd = { ending, endedAt: at, file: tag(notice, "output-file") };
    for (const id of ["task-id", "tool-use-id"]) this.#note(tag(notice, id), end);
  }

  /** The answer to a call that asks after a task. */
  notePoll(task: string | undefined, { text, at }: ToolResult): void {
    const code = tag(text, "exit_code");
    if (code === undefined || !/^\d+$/.test(code)) return;
    const shown = text.replace(/<\/?(?:output|stdout|stderr)>/g, "\n");
    this.#note(task, { ending: Number(code), endedAt: at, shown });
  }

  #note(task: string | undefined, end: TaskEnd): void {
    if (!task || this.#ends.size >= MAX_TASKS) return;
    this.#ends.set(task, { ...this.#ends.get(task), ...end });
  }

  resultOf(task: string, call: string): CommandResult {
    const end = this.#ends.get(task) ?? this.#ends.get(call);
    if (!end) return UNKNOWN;
    const output = savedOutput(end.file) ?? end.shown ?? "";
    return { ending: end.ending, output, endedAt: end.endedAt };
  }
}

const savedOutput = (path: string | undefined): string | undefined =>
  path ? readTail(path, MAX_SAVED_OUTPUT_BYTES) : undefined;

export function commandResult(
  call: { readonly id: string; readonly inBackground: boolean },
  result: ToolResult | undefined,
  tasks: BackgroundTasks,
): CommandResult {
  // Some versions have not yet written the last result when the agent stops.
  if (!result) return UNKNOWN;
  const { text, response } = result;
  if (result.wasDenied) return DENIED;
  const task = asString(response.backgroundTaskId) ?? asString(response.taskId) ??
    /^Command [^\n]{0,80}background[^\n]{0,20}ID: (\w+)/.exec(text)?.[1];
  if (task || (call.inBackground && !result.isError)) return tasks.resultOf(task ?? "", call.id);
  const saved = asString(response.persistedOutputPath) ??
    /^<persisted-output>\n[^\n]{0,60}saved to: ([^\n]+)/.exec(text)?.[1];
  return { ending: endingOf(result), output: savedOutput(saved) ?? text };
}

function endingOf({ text, isError, response }: ToolResult): Ending {
  if (isError && TIMED_OUT.test(text)) return "timed-out";
  const [code, rest] = /^Exit code (\d+)\s*([^]{0,60})/.exec(text)?.slice(1) ?? [];
  if (response.interrupted === true || BROKE_OFF.test(rest ?? text)) return "unknown";
  if (isError) return code ? Number(code) : "unknown";
  // The host credits an exit of 1 to a trailing grep or diff, and calls it a success.
  return response.returnCodeInterpretation ? 1 : 0;
}
