// The rows of one Claude Code transcript, from the last to the first, as steps.
import { asArray, asObject, asString, type JsonObject } from "../../platform/json.ts";
import { resolve } from "../../platform/paths.ts";
import type { Step, StepDetail } from "../record.ts";
import { type RawRow, rowsFromEnd } from "../transcript_file.ts";
import { folderOr, stepOfAction, textOf, timeOf, Waiting } from "../transcript_parts.ts";
import { readAction } from "./tools.ts";
import {
  BackgroundTasks,
  commandResult,
  diffOfEdit,
  readToolResult,
  type ToolResult,
} from "./transcript_results.ts";

// Inside a JSON string every quote is escaped, so these match only the row's own structure.
const OWN_TYPE = /^\{[^{]*(?:"attachment": ?\{)?"type": ?"([\w-]+)"/;
const ANY_TYPE = /"type": ?"(user|assistant|queue-operation|queued_command)"/;
const RESULT_ID = /"tool_use_id": ?"([^"]*)"/;
const CALL = /"type": ?"tool_use"/;

const HOLDS_NOTICES = ["queue-operation", "queued_command", "attachment"];
const NOTICE = "<task-notification>";
const NOT_A_PROMPT = /^\s*<(?:local-command|system-reminder|bash-std)/;

export class ClaudeRows {
  readonly #results = new Waiting<RawRow>();
  /** A long row is known by its first result alone, and may hold those of parallel calls. */
  #nextResults: RawRow | undefined;
  readonly #tasks = new BackgroundTasks();
  /** Whether the agent did nothing more between the row being read and its next stop. */
  #atStop = true;
  /** The output of a command that the person typed, which follows the command. */
  #typedOutput = "";
  /** Whether the oldest row so far is a summary of rows that may be in another file. */
  #beginsWithSummary = false;

  constructor(
    private cwd: string,
    private readonly hasSubagent: (id: string | undefined) => boolean,
  ) {}

  *read(path: string): Generator<Step> {
    for (const raw of rowsFromEnd(path)) {
      if (!this.#needsParsing(raw)) continue;
      const row = raw.parsed();
      const at = timeOf(row);
      this.cwd = folderOr(row.cwd, this.cwd);
      if (row.type === "assistant") yield* this.#fromAssistant(row, at);
      else if (row.type === "user") yield* this.#fromUser(row, at);
      else if (row.type === undefined && CALL.test(raw.text())) yield { kind: "gap", at };
      else this.#noteNotice(textOf(row.content ?? asObject(row.attachment).prompt), at);
    }
    if (this.#beginsWithSummary) yield { kind: "gap", at: 0 };
  }

  /** Results are most of a transcript's bytes. They are set aside unparsed. */
  #needsParsing(raw: RawRow): boolean {
    const type = (OWN_TYPE.exec(raw.head) ?? ANY_TYPE.exec(raw.text()))?.[1] ?? "";
    if (type === "assistant") return this.#atStop || CALL.test(raw.text());
    if (type !== "user") return HOLDS_NOTICES.includes(type) && raw.includes(NOTICE);
    const [, id] = RESULT_ID.exec(raw.head) ?? RESULT_ID.exec(raw.text()) ?? [];
    if (id === undefined) return true;
    this.#results.put(id, raw);
    this.#nextResults = raw;
    return false;
  }

  #noteNotice(text: string, at: number): boolean {
    const notices = text.split(NOTICE).slice(1);
    for (const notice of notices) this.#tasks.noteNotice(notice, at);
    return notices.length > 0;
  }

  *#fromUser(row: JsonObject, at: number): Generator<Step> {
    if (row.isSidechain === true) return;
    const text = textOf(asObject(row.message).content);
    if (row.isCompactSummary === true) this.#beginsWithSummary = true;
    else if (text.startsWith("[Request interrupted")) this.#atStop = false;
    else if (this.#noteNotice(text, at) || text.startsWith("Stop hook feedback")) {
      this.#atStop = true;
    } else if (text.startsWith("<bash-stdout>")) this.#typedOutput = untagged(text);
    else if (text.startsWith("<bash-input>")) {
      const result = { ending: "unknown", output: this.#typedOutput } as const;
      const command = { shell: "posix", text: untagged(text).trim(), cwd: this.cwd } as const;
      yield { kind: "command", ...command, at, result: () => result };
    } else if (row.isMeta !== true && !NOT_A_PROMPT.test(text)) {
      this.#atStop = true;
      yield { kind: "prompt", at };
    }
  }

  *#fromAssistant(row: JsonObject, at: number): Generator<Step> {
    this.#beginsWithSummary = false;
    const { content, stop_reason, model } = asObject(row.message);
    const calls = asArray(content).map(asObject).filter(({ type }) => type === "tool_use");
    for (const call of calls.reverse()) {
      this.#atStop = false;
      const step = this.#fromCall(call);
      if (step) yield Object.assign(step, { at });
    }
    if (!this.#atStop || row.isSidechain === true) return;
    const text = textOf(content);
    if (!text) return;
    this.#atStop = false;
    // The host writes rows of its own in the agent's name, such as "No response requested."
    const isHosts = model === "<synthetic>" || row.isApiErrorMessage === true ||
      text === "No response requested.";
    if (stop_reason !== "tool_use" && !isHosts) {
      yield { kind: "reply", text, cwd: this.cwd, at };
    }
  }

  #fromCall(call: JsonObject): StepDetail | undefined {
    const id = asString(call.id) ?? "";
    const name = asString(call.name) ?? "";
    const input = asObject(call.input);
    const raw = this.#results.take(id) ?? this.#nextResults;
    const answer = (): ToolResult | undefined => readToolResult(raw, id);
    switch (name) {
      case "TaskOutput":
      case "BashOutput": {
        const poll = answer();
        if (poll) this.#tasks.notePoll(asString(input.task_id ?? input.bash_id), poll);
        return undefined;
      }
      case "Agent":
      case "Task":
      case "Workflow": {
        const launch = answer();
        if (launch?.wasDenied) return undefined;
        const isOnRecord = this.hasSubagent(asString(launch?.response.agentId));
        return { kind: isOnRecord ? "launch" : "gap" };
      }
    }
    const inBackground = name === "Monitor" || input.run_in_background === true;
    const action = readAction(name, input, {}, (path) => resolve(this.cwd, path));
    return stepOfAction(action, { name, input, cwd: this.cwd }, {
      tookEffect: () => !answer()?.isError,
      diff: (path) => diffOfEdit(path, input, answer()),
      commandResult: () => commandResult({ id, inBackground }, answer(), this.#tasks),
      toolResult() {
        const answered = answer();
        return answered?.wasDenied ? undefined : answered?.text ?? "";
      },
    });
  }
}

const untagged = (text: string): string => text.replace(/<\/?bash-\w+>/g, "\n");
