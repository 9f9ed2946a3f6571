import { asObject, asString, type JsonObject } from "../../platform/json.ts";
import type { Machine } from "../../platform/machine.ts";
import { expandHome, resolve } from "../../platform/paths.ts";
import type { Action, EventDetail, ToolCall } from "../event.ts";
import type { Payloads } from "../host.ts";
import { patchChanges } from "../patch.ts";
import { readBase, readSharedEvent, renderShared } from "../protocol.ts";

function readAction(tool: string, input: JsonObject, cwd: string, machine: Machine): Action {
  const text = asString(input.command);
  if (tool === "apply_patch" && text) return { kind: "edit", changes: patchChanges(text, cwd) };
  if (tool === "Bash" && text !== undefined) {
    // The tool keeps its name on Windows, where its commands run in PowerShell.
    const shell = machine.os === "windows" ? "powershell" : "posix";
    return { kind: "command", shell, text, cwdIsCertain: false };
  }
  const image = tool === "view_image" && asString(input.path);
  if (image) return { kind: "read", path: resolve(cwd, expandHome(image, machine.home)) };
  return { kind: "other", mayWrite: tool.startsWith("mcp__") };
}

function readDetail(payload: JsonObject, cwd: string, machine: Machine): EventDetail | undefined {
  const name = payload.hook_event_name;
  if (name === "PermissionRequest") return { kind: "attention", need: "permission" };
  if (name === "Interrupt") return { kind: "interrupt" };
  if (name !== "PreToolUse" && name !== "PostToolUse") return readSharedEvent(payload);

  const tool = asString(payload.tool_name);
  if (!tool) return undefined;
  const action = readAction(tool, asObject(payload.tool_input), cwd, machine);
  const call: ToolCall = { id: asString(payload.tool_use_id) ?? "", tool, action };
  if (name === "PreToolUse") return { kind: "before-tool", call };
  // A failed patch fires no event, and a command's status is not in the payload.
  const status = action.kind === "edit" ? "succeeded" : "finished";
  return { kind: "after-tool", call, outcome: { status } };
}

export const PAYLOADS: Payloads = {
  parse(payload, machine) {
    const base = readBase(payload, asString(payload.workspace_cwd));
    const detail = readDetail(payload, base.cwd, machine);
    return detail && { ...base, ...detail };
  },

  render: renderShared,
};
