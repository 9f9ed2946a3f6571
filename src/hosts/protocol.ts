// The part of the hook protocol that other hosts have taken over from Claude Code.
import { asString, type JsonObject } from "../platform/json.ts";
import { workingDirectory } from "../platform/machine.ts";
import { isAbsolute, normalize } from "../platform/paths.ts";
import type { Event, EventBase, EventDetail, Reply } from "./event.ts";
import { TAKES_CONTEXT } from "./host.ts";

export function readBase(payload: JsonObject, startFolder: string | undefined): EventBase {
  const given = asString(payload.cwd);
  const cwd = given && isAbsolute(given) ? normalize(given) : workingDirectory();
  return {
    sessionId: asString(payload.session_id) ?? "",
    cwd,
    startFolder: startFolder && isAbsolute(startFolder) ? normalize(startFolder) : cwd,
    transcript: asString(payload.transcript_path) || undefined,
    agentId: asString(payload.agent_id) || undefined,
  };
}

export function readSharedEvent(payload: JsonObject): EventDetail | undefined {
  switch (payload.hook_event_name) {
    case "SessionStart":
      return { kind: "session-start", source: asString(payload.source) ?? "startup" };
    case "SessionEnd":
      return { kind: "session-end", reason: asString(payload.reason) ?? "other" };
    case "UserPromptSubmit":
      return {
        kind: "prompt",
        byPerson: !/^\s*<(task-|system_)notification>/.test(asString(payload.prompt) ?? ""),
      };
    case "Stop":
      return {
        kind: "stop",
        message: asString(payload.last_assistant_message) ?? "",
        repeated: payload.stop_hook_active === true,
      };
    case "SubagentStart":
      return { kind: "subagent-start" };
    case "SubagentStop":
      return { kind: "subagent-stop" };
    case "PreCompact":
      return { kind: "compaction", trigger: asString(payload.trigger) ?? "auto" };
    default:
      return undefined;
  }
}

const ASKS_FOR_INPUT = [
  "idle_prompt",
  "elicitation_dialog",
  "elicitation_url_dialog",
  "agent_needs_input",
];

export function readNotification(type: string | undefined): EventDetail | undefined {
  if (type?.endsWith("permission_prompt")) return { kind: "attention", need: "permission" };
  const asksForInput = type === undefined || ASKS_FOR_INPUT.includes(type);
  return asksForInput ? { kind: "attention", need: "input" } : undefined;
}

/** Exactly the fields that take effect: one unknown or null field makes a host drop the reply. */
export function renderShared(
  payload: JsonObject,
  event: Event,
  { block, ask, advise, warn }: Reply,
): object | undefined {
  const hookEventName = payload.hook_event_name;
  const output: Record<string, unknown> = {};
  if (event.kind === "stop") {
    if (block) Object.assign(output, { decision: "block", reason: block });
  } else if (event.kind === "before-tool" && (block || ask)) {
    output.hookSpecificOutput = {
      hookEventName,
      permissionDecision: block ? "deny" : "ask",
      permissionDecisionReason: block ?? ask,
    };
  } else if (advise && TAKES_CONTEXT.includes(event.kind)) {
    output.hookSpecificOutput = { hookEventName, additionalContext: advise };
  }
  if (warn) output.systemMessage = warn;
  return Object.keys(output).length > 0 ? output : undefined;
}
