// The rows of one Codex rollout, from the last to the first, as steps.
import { asNumber, asObject, asString, type JsonObject, parseJson } from "../../platform/json.ts";
import { linesFromEnd } from "../../platform/lines.ts";
import { resolve } from "../../platform/paths.ts";
import type { Ending, Step, StepDetail } from "../record.ts";
import { folderOr, textOf, timeOf, Waiting } from "../transcript_parts.ts";
import {
  outputOf,
  runningProcess,
  scriptOf,
  stepOfCall,
  stepsOfScript,
} from "./transcript_calls.ts";

/** A row's kind stands within this many characters of its start. */
const HEAD = 300;
const KIND = /"payload": ?\{"type": ?"(\w+)"/;
const CALL_ID = /"call_id": ?"([^"]*)"/;
const CALLS = ["function_call", "custom_tool_call", "local_shell_call"];
const ANSWERS = ["function_call_output", "custom_tool_call_output"];
const EVENTS = ["item_completed", "user_message", "agent_message", "task_complete", "turn_aborted"];

export class CodexRows {
  readonly #answers = new Waiting<string>();
  /** The calls and processes that a finished item has already told of. */
  readonly #finished = new Waiting<true>();
  /** In a rollout without items, the answer to the poll that saw a process end. */
  readonly #lastPolls = new Waiting<string>();
  /** Whether the agent did nothing more between the row being read and its next stop. */
  #atStop = true;

  constructor(
    private readonly cwd: string,
    private keepsItems: boolean,
    private readonly hasSubagent: (id: string | undefined) => boolean,
  ) {}

  *read(path: string): Generator<Step> {
    for (const line of linesFromEnd(path)) {
      const kind = KIND.exec(line.slice(0, HEAD))?.[1];
      if (kind && !this.#needsParsing(kind, line)) continue;
      const row = asObject(parseJson(line));
      const at = timeOf(row);
      for (const step of this.#fromPayload(asObject(row.payload), line)) {
        if (step.kind !== "prompt") this.#atStop = false;
        yield Object.assign(step, { at });
      }
    }
  }

  #needsParsing(kind: string, line: string): boolean {
    if (ANSWERS.includes(kind)) {
      this.#answers.put(CALL_ID.exec(line)?.[1] ?? "", line);
      return false;
    }
    if (!CALLS.includes(kind)) return EVENTS.includes(kind);
    const id = CALL_ID.exec(line)?.[1] ?? "";
    if (!this.#finished.take(id)) return true;
    this.#answers.take(id);
    return false;
  }

  #fromPayload(payload: JsonObject, line: string): StepDetail[] {
    const type = asString(payload.type) ?? "";
    if (type === "item_completed") return this.#fromItem(asObject(payload.item));
    if (CALLS.includes(type)) return this.#fromCall(payload);
    if (type === "user_message") return this.#prompt();
    if (type === "agent_message") return this.#reply(asString(payload.message));
    if (type === "task_complete") {
      this.#atStop = true;
      return this.#reply(asString(payload.last_agent_message));
    }
    if (type === "turn_aborted") this.#atStop = false;
    if (ANSWERS.includes(type)) this.#answers.put(asString(payload.call_id) ?? "", line);
    return [];
  }

  #prompt(): StepDetail[] {
    this.#atStop = true;
    return [{ kind: "prompt" }];
  }

  #reply(text: string | undefined): StepDetail[] {
    return this.#atStop && text ? [{ kind: "reply", text, cwd: this.cwd }] : [];
  }

  #fromItem(item: JsonObject): StepDetail[] {
    if (item.type === "UserMessage") return this.#prompt();
    if (item.type === "AgentMessage") return this.#reply(textOf(item.content));
    if (item.type === "HookPrompt") this.#atStop = true;
    if (item.type === "SubAgentActivity" && item.kind === "started") {
      this.#finished.put(asString(item.id) ?? "", true);
      return this.hasSubagent(asString(item.agent_thread_id)) ? [] : [{ kind: "gap" }];
    }
    const step = stepOfItem(item, this.cwd);
    if (!step) return [];
    this.keepsItems = true;
    this.#finished.put(asString(item.id) ?? "", true);
    if (item.process_id) this.#finished.put(`process ${item.process_id}`, true);
    return [step];
  }

  #fromCall(call: JsonObject): StepDetail[] {
    const id = asString(call.call_id) ?? "";
    const line = this.#answers.take(id);
    if (this.#finished.take(id)) return [];
    if (call.name === "exec") {
      const isOnRecord = this.keepsItems && !this.#leftRunning(line);
      return isOnRecord ? [] : stepsOfScript(asString(call.input) ?? "", this.cwd);
    }
    if (call.name === "spawn_agent") return this.hasSubagent(undefined) ? [] : [{ kind: "gap" }];
    if (call.name === "write_stdin") {
      const process = String(asObject(parseJson(asString(call.arguments))).session_id);
      const answer = this.#lastPolls.take(process) ?? line;
      if (answer) this.#lastPolls.put(process, answer);
      return [];
    }
    const poll = line?.includes("Process running") &&
      this.#lastPolls.take(runningProcess(outputOf(line)) ?? "");
    const step = stepOfCall(call, this.cwd, () => outputOf(poll || line));
    return step ? [step] : [];
  }

  /** Whether a code-mode script started a command that has not ended. */
  #leftRunning(line: string | undefined): boolean {
    if (line === undefined || line.includes("Script running")) return true;
    const process = line.includes("session_id") && runningProcess(outputOf(line));
    if (!process) return false;
    const hasEnded = this.#finished.take(`process ${process}`);
    // The polls and the call that started the process all name it.
    if (hasEnded) this.#finished.put(`process ${process}`, true);
    return !hasEnded;
  }
}

function stepOfItem(item: JsonObject, sessionFolder: string): StepDetail | undefined {
  switch (item.type) {
    case "CommandExecution": {
      const cwd = folderOr(pathFromUrl(asString(item.cwd)), sessionFolder);
      const result = { ending: endingOf(item), output: asString(item.aggregated_output) ?? "" };
      return { kind: "command", ...scriptOf(item.command, cwd), cwd, result: () => result };
    }
    case "FileChange": {
      const paths = Object.entries(asObject(item.changes))
        .flatMap(([path, change]) => [path, asString(asObject(change).move_path) ?? []].flat())
        .map((path) => resolve(sessionFolder, path));
      const tookEffect = item.status !== "failed" && item.status !== "declined";
      return { kind: "edit", paths, tookEffect: () => tookEffect };
    }
    case "McpToolCall":
    case "DynamicToolCall":
      return {
        kind: "tool",
        name: [item.server, item.tool].filter(Boolean).join("__"),
        input: JSON.stringify(item.arguments ?? {}),
        result: () => textOf(asObject(item.result).content),
      };
    default:
      return undefined;
  }
}

function endingOf(item: JsonObject): Ending {
  const code = asNumber(item.exit_code);
  if (item.status === "declined" || (code === undefined && item.status === "failed")) {
    return "denied";
  }
  // A command that Codex itself ends is given -1.
  return code === undefined || code < 0 ? "unknown" : code;
}

function pathFromUrl(url: string | undefined): string | undefined {
  const path = url?.replace(/^file:\/\/(?:\/(?=[A-Za-z]:))?/, "");
  try {
    return path !== url && path?.includes("%") ? decodeURIComponent(path) : path;
  } catch {
    return path;
  }
}
