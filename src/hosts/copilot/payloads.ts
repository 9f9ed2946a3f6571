import { asObject, asString, type JsonObject } from "../../platform/json.ts";
import type { Machine } from "../../platform/machine.ts";
import type { CallOutcome, EventDetail } from "../event.ts";
import { type Payloads, TAKES_CONTEXT } from "../host.ts";
import { readBase, readNotification, readSharedEvent } from "../protocol.ts";
import { REPAIRS } from "./repairs.ts";
import { exitCodeIn, readAction, runningShellIn } from "./tools.ts";

function readDetail(payload: JsonObject, cwd: string, machine: Machine): EventDetail | undefined {
  // The start of a subagent is the one event that comes without its name.
  const name = payload.hook_event_name ?? (payload.agentName && "SubagentStart");
  if (name === "SubagentStart") return { kind: "subagent-start" };
  if (name === "Notification") return readNotification(asString(payload.notification_type));
  const tool = asString(payload.tool_name);
  if (tool && /^(PreToolUse|PostToolUse(Failure)?)$/.test(String(name))) {
    const call = { id: "", tool, action: readAction(tool, payload.tool_input, cwd, machine) };
    if (name === "PreToolUse") return { kind: "before-tool", call };
    return {
      kind: "after-tool",
      call,
      outcome: readOutcome(payload, call.action.kind === "command"),
    };
  }
  const detail = readSharedEvent(payload);
  // A subagent also fires the events of a session of its own.
  return payload.agent_id && detail?.kind !== "subagent-stop" ? undefined : detail;
}

function readOutcome(payload: JsonObject, isCommand: boolean): CallOutcome {
  const { result_type, text_result_for_llm } = asObject(payload.tool_result);
  if (result_type !== "success") return { status: "failed" };
  if (!isCommand) return { status: "succeeded" };
  const text = asString(text_result_for_llm) ?? "";
  const exitCode = exitCodeIn(text);
  if (exitCode === undefined) return { status: runningShellIn(text) ? "background" : "finished" };
  return exitCode === 0 ? { status: "succeeded" } : { status: "failed", exitCode };
}

export const PAYLOADS: Payloads = {
  parse(payload, machine) {
    const base = readBase(payload, machine.env("COPILOT_PROJECT_DIR"));
    const detail = readDetail(payload, base.cwd, machine);
    const sessionId =
      asString(payload.parent_agent_id ?? payload.session_id ?? payload.sessionId) ?? "";
    return detail && { ...base, sessionId, ...detail };
  },

  render(_payload, event, { block, advise, warn }) {
    // `systemMessage` is never shown, but a line of progress is.
    const lines: object[] = warn ? [{ type: "progress", message: warn }] : [];
    if (block && event.kind === "stop") lines.push({ decision: "block", reason: block });
    else if (block) lines.push({ permissionDecision: "deny", permissionDecisionReason: block });
    else if (advise && TAKES_CONTEXT.includes(event.kind)) {
      lines.push({ additionalContext: advise });
    }
    return lines;
  },

  repairs: REPAIRS,
};
