import { asArray, asObject, asString, type JsonObject } from "../../platform/json.ts";
import type { EventDetail } from "../event.ts";
import type { Payloads } from "../host.ts";
import { readBase, readNotification, readSharedEvent, renderShared } from "../protocol.ts";
import { readCall, readOutcome } from "./tools.ts";

function readDetail(payload: JsonObject, cwd: string, home: string): EventDetail | undefined {
  switch (payload.hook_event_name) {
    case "PreToolUse": {
      const call = readCall(payload, cwd, home);
      return call && { kind: "before-tool", call };
    }
    case "PostToolUse":
    case "PostToolUseFailure": {
      const call = readCall(payload, cwd, home);
      return call && { kind: "after-tool", call, outcome: readOutcome(payload) };
    }
    case "Notification":
      return readNotification(asString(payload.notification_type));
  }
  const detail = readSharedEvent(payload);
  if (detail?.kind !== "stop") return detail;
  const subagentsRunning = asArray(payload.background_tasks).map(asObject)
    .some((task) =>
      (task.type === "subagent" || task.type === "workflow") && task.status === "running"
    );
  return { ...detail, subagentsRunning };
}

export const PAYLOADS: Payloads = {
  parse(payload, machine) {
    const base = readBase(payload, machine.env("CLAUDE_PROJECT_DIR"));
    const detail = readDetail(payload, base.cwd, machine.home);
    return detail && { ...base, ...detail };
  },

  render(payload, event, reply) {
    const output = renderShared(payload, event, reply);
    return reply.terminal ? { ...output, terminalSequence: reply.terminal } : output;
  },
};
