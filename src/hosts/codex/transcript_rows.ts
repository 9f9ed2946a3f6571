// The rows of one Codex rollout, from the last to the first, as steps.
import { asObject, asString, type JsonObject, parseJson } from "../../platform/json.ts";
import type { Step, StepDetail } from "../record.ts";
import { type RawRow, rowsFromEnd } from "../transcript_file.ts";
import { textOf, timeOf, Waiting } from "../transcript_parts.ts";
import { outputOf, runningProcess, stepOfCall } from "./transcript_calls.ts";
import { itemOf, stepOfItem, withoutOutput } from "./transcript_items.ts";
import { Scripts } from "./transcript_scripts.ts";

const KIND = /^\{[^{]*"payload": ?\{"type": ?"(\w+)"/;
const CALL_ID = /"call_id": ?"([^"]*)"/;
const CALLS = ["function_call", "custom_tool_call", "local_shell_call"];
const ANSWERS = ["function_call_output", "custom_tool_call_output"];
const ITEMS = ["item_completed", "exec_command_end", "patch_apply_end"];
const EVENTS = [...ITEMS, "user_message", "agent_message", "task_complete", "turn_aborted"];

export class CodexRows {
  readonly #answers = new Waiting<RawRow>();
  /** The calls and processes that a finished item has already told of. */
  readonly #finished = new Waiting<true>();
  /** In a rollout without items, the answer to the poll that saw a process end. */
  readonly #lastPolls = new Waiting<RawRow>();
  readonly #scripts = new Scripts();
  /** Whether the agent did nothing more between the row being read and its next stop. */
  #atStop = true;

  constructor(
    private readonly cwd: string,
    private keepsItems: boolean,
    private readonly hasSubagent: (id: string | undefined) => boolean,
  ) {}

  *read(path: string): Generator<Step> {
    for (const raw of rowsFromEnd(path)) {
      if (!this.#needsParsing(raw)) continue;
      const row = withoutOutput(raw);
      const at = timeOf(row);
      for (const step of this.#fromRow(row, raw)) {
        if (step.kind !== "prompt") this.#atStop = false;
        yield Object.assign(step, { at });
      }
    }
  }

  #needsParsing(raw: RawRow): boolean {
    const kind = KIND.exec(raw.head)?.[1] ?? asString(asObject(raw.parsed().payload).type) ?? "";
    if (!ANSWERS.includes(kind)) return EVENTS.includes(kind) || CALLS.includes(kind);
    this.#answers.put((CALL_ID.exec(raw.head) ?? CALL_ID.exec(raw.text()))?.[1] ?? "", raw);
    return false;
  }

  #fromRow(row: JsonObject, raw: RawRow): StepDetail[] {
    const payload = asObject(row.payload);
    const type = asString(payload.type) ?? "";
    if (ITEMS.includes(type)) return this.#fromItem(itemOf(row), raw);
    if (CALLS.includes(type)) return this.#fromCall(payload);
    if (type === "user_message") return this.#prompt();
    if (type === "agent_message") return this.#reply(asString(payload.message));
    if (type === "task_complete") {
      this.#atStop = true;
      return this.#reply(asString(payload.last_agent_message));
    }
    if (type === "turn_aborted") this.#atStop = false;
    return [];
  }

  #prompt(): StepDetail[] {
    this.#atStop = true;
    return [{ kind: "prompt" }];
  }

  #reply(text: string | undefined): StepDetail[] {
    return this.#atStop && text ? [{ kind: "reply", text, cwd: this.cwd }] : [];
  }

  #launch(thread: string | undefined): StepDetail[] {
    return [{ kind: this.hasSubagent(thread) ? "launch" : "gap" }];
  }

  #fromItem(item: JsonObject, raw: RawRow): StepDetail[] {
    if (item.type === "UserMessage") return this.#prompt();
    if (item.type === "AgentMessage") return this.#reply(textOf(item.content));
    if (item.type === "HookPrompt") this.#atStop = true;
    if (item.type === "SubAgentActivity" && item.kind === "started") {
      this.#finished.put(asString(item.id) ?? "", true);
      return this.#launch(asString(item.agent_thread_id));
    }
    const step = stepOfItem(item, raw, this.cwd);
    if (!step) return [];
    // Rollouts that keep no commands still keep their patches.
    this.keepsItems ||= step.kind !== "edit";
    this.#finished.put(asString(item.id) ?? "", true);
    if (item.process_id) this.#finished.put(`process ${item.process_id}`, true);
    return [step];
  }

  #fromCall(call: JsonObject): StepDetail[] {
    const id = asString(call.call_id) ?? "";
    const answer = this.#answers.take(id);
    if (this.#finished.take(id)) return [];
    if (call.name === "exec") {
      const isOnRecord = this.keepsItems && !this.#leftRunning(answer);
      if (isOnRecord) return [];
      // Those of its commands that ended have items, which say more than the script printed.
      const shown = this.keepsItems ? undefined : answer;
      return this.#scripts.stepsOf(asString(call.input) ?? "", shown, this.cwd);
    }
    if (call.name === "wait") {
      this.#scripts.noteWait(String(asObject(parseJson(asString(call.arguments))).cell_id), answer);
      return [];
    }
    if (call.name === "spawn_agent") return this.#launch(undefined);
    if (call.name === "write_stdin") {
      const process = String(asObject(parseJson(asString(call.arguments))).session_id);
      const last = this.#lastPolls.take(process) ?? answer;
      if (last) this.#lastPolls.put(process, last);
      return [];
    }
    const poll = answer?.head.includes("Process running") &&
      this.#lastPolls.take(runningProcess(outputOf(answer)) ?? "");
    const step = stepOfCall(call, this.cwd, () => outputOf(poll || answer));
    return step ? [step] : [];
  }

  /** Whether a code-mode script started a command that has not ended. */
  #leftRunning(answer: RawRow | undefined): boolean {
    if (answer === undefined || answer.head.includes("Script running")) return true;
    const process = answer.includes("session_id") && runningProcess(outputOf(answer));
    if (!process) return false;
    const hasEnded = this.#finished.take(`process ${process}`);
    // The polls and the call that started the process all name it.
    if (hasEnded) this.#finished.put(`process ${process}`, true);
    return !hasEnded;
  }
}
