import { asArray, asObject, asString, type JsonObject } from "../../platform/json.ts";
import { expandHome, resolve } from "../../platform/paths.ts";
import type { Action, CallOutcome, FileChange, ToolCall } from "../event.ts";
import { replaced, type Replacement, undone } from "../replacement.ts";

export function readCall(payload: JsonObject, cwd: string, home: string): ToolCall | undefined {
  const tool = asString(payload.tool_name);
  if (!tool) return undefined;
  const locate = (path: string): string => resolve(cwd, expandHome(path, home));
  const input = asObject(payload.tool_input);
  const action = readAction(tool, input, asObject(payload.tool_response), locate);
  return { id: asString(payload.tool_use_id) ?? "", tool, action: action ?? { kind: "other" } };
}

export function readAction(
  tool: string,
  input: JsonObject,
  response: JsonObject,
  locate: (path: string) => string,
): Action | undefined {
  switch (tool) {
    case "Write":
    case "Edit":
    case "MultiEdit":
    case "NotebookEdit": {
      const spelled = asString(input.file_path) || asString(input.notebook_path);
      if (!spelled) return undefined;
      const change: FileChange = {
        path: locate(spelled),
        spelled,
        operation: "write",
        rewrite: (before) =>
          tool === "Write"
            ? asString(input.content)
            : replaced(before, asArray(input.edits ?? [input]).map(asObject).map(replacementOf)),
        script: asString(input.new_string ?? input.new_source),
        original: (after) =>
          response.type === "create"
            ? ""
            : asString(response.originalFile) ?? asString(response.original_file) ??
              undone(after, replacementOf(input)),
      };
      return { kind: "edit", changes: [change] };
    }
    case "Read": {
      const path = asString(input.file_path);
      return path ? { kind: "read", path: locate(path) } : undefined;
    }
    case "Grep":
    case "Glob":
      return {
        kind: "read",
        path: locate(asString(input.path) || "."),
        search: tool === "Grep" ? "contents" : "names",
        pattern: tool === "Grep" ? filesSearched(input) : asString(input.pattern),
      };
    case "Bash":
    case "Monitor":
    case "PowerShell": {
      const text = asString(input.command);
      const shell = tool === "PowerShell" ? "powershell" : "posix";
      return text === undefined ? undefined : { kind: "command", shell, text, cwdIsCertain: true };
    }
    default:
      return { kind: "other", mayWrite: tool.startsWith("mcp__") };
  }
}

/** A glob that starts with `!` leaves files out, and so narrows next to nothing. */
function filesSearched(input: JsonObject): string | undefined {
  const [glob, type] = [asString(input.glob), asString(input.type)];
  return glob && !glob.startsWith("!") ? glob : type && `*.${type}`;
}

const replacementOf = (edit: JsonObject): Replacement => ({
  from: edit.old_string,
  to: edit.new_string,
  everywhere: edit.replace_all,
});

export function readOutcome(payload: JsonObject): CallOutcome {
  const response = asObject(payload.tool_response);
  if (payload.is_interrupt === true || response.interrupted === true) {
    return { status: "interrupted" };
  }
  if (payload.hook_event_name === "PostToolUseFailure") {
    const code = asString(payload.error)?.match(/^Exit code (\d+)/)?.[1];
    return { status: "failed", exitCode: code === undefined ? undefined : Number(code) };
  }
  if (response.backgroundTaskId) return { status: "background" };
  // The host credits an exit of 1 to a trailing grep or diff, and calls it a success.
  if (response.returnCodeInterpretation) return { status: "finished", exitCode: 1 };
  return { status: "succeeded" };
}
