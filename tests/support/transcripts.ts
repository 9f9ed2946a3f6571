// Writes a session as each host would record it, in the shapes of the captured transcripts.
//
// A step is one of:
//   { prompt }   { say }   { edit: path }   { tool: name, input, output }
//   { run: command, exit = 0, output = "", denied, pending }   { rows: [raw rows] }
import { dirname } from "../../src/platform/paths.ts";

export const START = Date.parse("2026-03-02T10:00:00Z");

function claudeRows(step, id, cwd) {
  const row = (type, content, more) => ({ type, message: { role: type, content }, cwd, ...more });
  const call = (name, input, content, { is_error = false, ...more } = {}) => [
    row("assistant", [{ type: "tool_use", id, name, input }]),
    ...step.pending
      ? []
      : [row("user", [{ tool_use_id: id, type: "tool_result", content, is_error }], more)],
  ];
  if (step.prompt) return [row("user", step.prompt)];
  if (step.say) return [row("assistant", [{ type: "text", text: step.say }])];
  const { run, exit = 0, output = "", shell = "Bash", response } = step;
  const [name, input] = step.edit
    ? ["Edit", { file_path: step.edit }]
    : step.tool
    ? [step.tool, step.input ?? {}]
    : [shell, { command: run }];
  if (step.denied) {
    return call(name, input, "No.", { is_error: true, toolDenialKind: "user-rejected" });
  }
  if (exit !== 0) return call(name, input, `Exit code ${exit}\n${output}`, { is_error: true });
  return call(name, input, output, { toolUseResult: response ?? { stdout: output } });
}

function codexRows(step, id, cwd) {
  const item = (
    type,
    fields,
  ) => [{ type: "event_msg", payload: { type: "item_completed", item: { type, id, ...fields } } }];
  const { run, exit = 0, output = "", denied } = step;
  if (step.prompt) return item("UserMessage", { content: [{ type: "text", text: step.prompt }] });
  if (step.say) return item("AgentMessage", { content: [{ type: "Text", text: step.say }] });
  if (step.edit) {
    const changes = { [`${cwd}/${step.edit}`.replace(/^.*\/\//, "/")]: { type: "update" } };
    return item("FileChange", { changes, status: denied ? "declined" : "completed" });
  }
  if (step.tool) {
    const [, server, tool] = step.tool.split("__");
    return item("McpToolCall", {
      server,
      tool,
      arguments: step.input,
      result: { content: [{ text: output }] },
    });
  }
  if (step.pending) {
    const input = `text(await tools.exec_command(${JSON.stringify({ cmd: run })}));`;
    return [
      { type: "custom_tool_call", call_id: id, name: "exec", input },
      { type: "custom_tool_call_output", call_id: id, output: [{ text: '{"session_id":77}' }] },
    ].map((payload) => ({ type: "response_item", payload }));
  }
  const shell = step.shell === "PowerShell" ? ["pwsh.exe", "-Command"] : ["/bin/bash", "-lc"];
  return item("CommandExecution", {
    command: [...shell, run],
    cwd: `file://${cwd}`,
    ...denied
      ? { status: "declined" }
      : { status: "completed", aggregated_output: output, exit_code: exit },
  });
}

/** Each step is a second after the last, unless it gives its own `second`. Returns `path`. */
export function writeTranscript(
  host,
  path,
  steps,
  { cwd = "/home/user/shop", meta, start = START } = {},
) {
  const header = {
    type: "session_meta",
    payload: { id: "main", cwd, history_mode: "paginated", ...meta },
  };
  const lines = [...host === "codex" ? [{ rows: [header] }] : [], ...steps].flatMap((step, i) => {
    const timestamp = new Date(start + 1000 * (step.second ?? i)).toISOString();
    const rows = step.rows ??
      (host === "claude" ? claudeRows : codexRows)(step, step.id ?? `call_${i}`, cwd);
    return rows.map((row) => `${JSON.stringify({ timestamp, ...row })}\n`);
  });
  Deno.mkdirSync(dirname(path), { recursive: true });
  Deno.writeTextFileSync(path, lines.join(""));
  return path;
}
