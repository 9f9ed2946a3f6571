import { asObject, asString, type JsonObject } from "../../platform/json.ts";
import type { Machine } from "../../platform/machine.ts";
import type { EventDetail } from "../event.ts";
import { type Payloads, TAKES_CONTEXT } from "../host.ts";
import { readBase, readSharedEvent } from "../protocol.ts";
import { REPAIRS } from "./repairs.ts";
import { folderOfCall, readAction, readOutcome } from "./tools.ts";

function readDetail(payload: JsonObject, cwd: string, machine: Machine): EventDetail | undefined {
  const name = payload.hook_event_name;
  switch (name) {
    case "BeforeTool":
    case "AfterTool": {
      const tool = asString(payload.tool_name);
      if (!tool) return undefined;
      const response = asObject(payload.tool_response);
      const action = readAction(
        tool,
        asObject(payload.tool_input),
        response.returnDisplay,
        cwd,
        machine,
      );
      const call = { id: "", tool, action };
      if (name === "BeforeTool") return { kind: "before-tool", call };
      return {
        kind: "after-tool",
        call,
        outcome: readOutcome(response, action.kind === "command"),
      };
    }
    case "BeforeAgent":
      return { kind: "prompt", byPerson: true };
    case "AfterAgent": {
      const message = asString(payload.prompt_response) ?? "";
      // Its subagents run inside a call, and so are never at work at a stop.
      return {
        kind: "stop",
        message,
        repeated: payload.stop_hook_active === true,
        subagentsRunning: false,
      };
    }
    case "Notification":
      return {
        kind: "attention",
        need: payload.notification_type === "ToolPermission" ? "permission" : "input",
      };
    case "SessionStart":
    case "SessionEnd":
      return readSharedEvent(payload);
  }
}

export const PAYLOADS: Payloads = {
  parse(payload, machine) {
    const base = readBase(payload, undefined);
    const detail = readDetail(payload, base.cwd, machine);
    const cwd = folderOfCall(payload.tool_name, asObject(payload.tool_input), base.cwd);
    return detail && { ...base, cwd, ...detail };
  },

  render(payload, event, { block, advise, warn }) {
    const output: Record<string, unknown> = {};
    if (block) {
      Object.assign(output, { decision: event.kind === "stop" ? "block" : "deny", reason: block });
    } else if (advise && TAKES_CONTEXT.includes(event.kind)) {
      output.hookSpecificOutput = {
        hookEventName: payload.hook_event_name,
        additionalContext: advise,
      };
    }
    if (warn) output.systemMessage = warn;
    return Object.keys(output).length > 0 ? output : undefined;
  },

  repairs: REPAIRS,
};
