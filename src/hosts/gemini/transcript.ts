// A Gemini session is `tmp/<project>/chats/session-*.jsonl`, with its subagents under `chats/<id>`.
// A message is appended again each time that it changes, so its last row is the one that counts.
import { readHead } from "../../platform/file_ends.ts";
import { readText } from "../../platform/files.ts";
import { asArray, asObject, asString, type JsonObject } from "../../platform/json.ts";
import { thisMachine } from "../../platform/machine.ts";
import { basename, dirname, join } from "../../platform/paths.ts";
import type { Step, StepDetail, TranscriptFormat } from "../record.ts";
import { type RawRow, rowsFromEnd } from "../transcript_file.ts";
import {
  DENIED,
  fileDiffFrom,
  folderOr,
  hasRecentRow,
  lastReply,
  stepOfAction,
  textOf,
  timeOf,
  transcriptsBelow,
  withSubagents,
} from "../transcript_parts.ts";
import { folderOfCall, readAction, readCommandResult } from "./tools.ts";

const ID = /^\{"id": ?"([^"]+)"/;
const HOLDS_RESULTS = /^\{[^[]*\[\{"functionResponse"/;
/** The host logs its own words as the user's, and so it does a refused stop. */
const NOT_A_PROMPT =
  /^(?:<session_context>|<state_snapshot>|(?:System: )?Please continue\.$|Clawback\b)/;

const isMessage = (raw: RawRow): boolean => /^(user|gemini)$/.test(String(raw.parsed().type));

function* read(path: string, cwd: string, hasSubagents: boolean): Generator<Step> {
  const seen = new Set<string>();
  /** Whether the agent did nothing more between the row being read and its next stop. */
  let atStop = true;
  for (const raw of rowsFromEnd(path)) {
    const id = ID.exec(raw.head)?.[1] ?? asString(raw.parsed().id);
    if (id === undefined || seen.has(id) || HOLDS_RESULTS.test(raw.head) || !isMessage(raw)) {
      continue;
    }
    seen.add(id);
    const row = raw.parsed();
    const [text, at] = [textOf(row.content), timeOf(row)];
    const calls = asArray(row.toolCalls).map(asObject);
    if (row.type === "user") {
      if (text && !NOT_A_PROMPT.test(text)) yield { kind: "prompt", at };
      atStop = text !== "";
      continue;
    }
    // Only a message that the model wrote names it.
    if (atStop && text && calls.length === 0 && row.model) yield { kind: "reply", text, cwd, at };
    atStop = false;
    for (const call of calls.reverse()) {
      const step = stepOf(call, cwd, hasSubagents);
      if (step) yield { ...step, at: step.kind === "launch" ? at : timeOf(call) || at };
    }
  }
}

function stepOf(call: JsonObject, cwd: string, hasSubagents: boolean): StepDetail | undefined {
  const [name, input] = [asString(call.name) ?? "", asObject(call.args)];
  const response = asObject(asObject(asObject(asArray(call.result)[0]).functionResponse).response);
  const told = asString(response.output ?? response.error) ?? "";
  const wasRefused = call.status === "error" && !told.includes("Process Group PGID");
  if (name === "invoke_agent") {
    return wasRefused ? undefined : { kind: hasSubagents ? "launch" : "gap" };
  }
  const action = readAction(name, input, call.resultDisplay, cwd, thisMachine());
  const { isNewFile, fileDiff } = asObject(call.resultDisplay);
  return stepOfAction(action, { name, input, cwd: folderOfCall(name, input, cwd) }, {
    tookEffect: () => call.status === "success",
    diff: (path) => fileDiffFrom(path, isNewFile === true, fileDiff),
    commandResult: () => wasRefused ? DENIED : readCommandResult(told, call.resultDisplay),
    toolResult: () => told.startsWith("Tool execution blocked") ? undefined : told,
  });
}

function stepsOf(path: string, fallback: string): Iterable<Step> {
  const chats = dirname(path);
  const cwd = folderOr(readText(join(dirname(chats), ".project_root"))?.trim(), fallback);
  const id = /^\{"sessionId": ?"([\w-]+)"/.exec(readHead(path, 200) ?? "")?.[1];
  const subagents = id ? transcriptsBelow(join(chats, id), 2) : [];
  const stepsIn = (file: string) => read(file, cwd, subagents.length > 0);
  return withSubagents(stepsIn(path), subagents.map((file) => () => stepsIn(file)));
}

export const lastMessageIn = (path: string, cwd: string): string | undefined =>
  lastReply(read(path, cwd, false));

export const geminiTranscripts: TranscriptFormat = {
  open: (path, cwd) =>
    hasRecentRow(path, isMessage) ? { steps: () => stepsOf(path, cwd) } : undefined,

  history: (configFolder) =>
    transcriptsBelow(join(configFolder, "tmp"), 2).filter((path) =>
      basename(dirname(path)) === "chats"
    ),
};
