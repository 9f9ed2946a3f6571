// Runs the real Claude Code CLI against a scripted model on loopback, so that a test can assert
// what hooks did and what the model was told.
import { eventStream, runCli, serveModel } from "./scripted_cli.ts";

// A compaction request carries the main loop's tools; only its wording gives it away.
const COMPACTION = /detailed summary of[^]*<summary>/;
const SUMMARY = "<summary>Scripted summary of the session so far.</summary>";
const newId = (prefix) => `${prefix}_${crypto.randomUUID().replaceAll("-", "").slice(0, 24)}`;

/** Every piece of text in a message's content, tool results included. */
export function textOf(content) {
  if (typeof content === "string") return content;
  return (content ?? []).map((block) => block.text ?? textOf(block.content)).join("\n");
}

/** What the host added to a request after the model's last turn: tool results and hook output. */
export function toldLast({ messages }) {
  const fresh = messages.slice(messages.findLastIndex((m) => m.role === "assistant") + 1);
  return fresh.map((m) => textOf(m.content)).join("\n");
}

function reply(body, step) {
  const block = step.tool
    ? { type: "tool_use", id: newId("toolu"), name: step.tool, input: step.input ?? {} }
    : { type: "text", text: step.say };
  const stop_reason = step.tool ? "tool_use" : "end_turn";
  const usage = { input_tokens: step.inputTokens ?? 100, output_tokens: 10 };
  const message = {
    id: newId("msg"),
    type: "message",
    role: "assistant",
    model: body.model,
    usage,
  };
  if (!body.stream) return { ...message, content: [block], stop_reason };

  const [empty, delta] = step.tool
    ? [{ ...block, input: {} }, {
      type: "input_json_delta",
      partial_json: JSON.stringify(block.input),
    }]
    : [{ ...block, text: "" }, { type: "text_delta", text: block.text }];
  return eventStream([
    { type: "message_start", message: { ...message, content: [], stop_reason: null } },
    { type: "content_block_start", index: 0, content_block: empty },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage },
    { type: "message_stop" },
  ]);
}

/** Starts the scripted model. `env` points Claude Code at it. */
export async function serveClaudeModel(steps) {
  const subagents = steps.filter((s) => s.steps).map((s) => ({
    prompt: s.input.prompt,
    left: [...s.steps],
  }));
  const stepFor = (body, nextStep) => {
    if (!body.tools?.length) return { say: "ok" }; // titles, quota probes and the like
    if (COMPACTION.test(toldLast(body))) return { say: SUMMARY };
    const subagent = subagents.find((s) => textOf(body.messages[0].content).includes(s.prompt));
    return subagent ? subagent.left.shift() ?? { say: "(end of script)" } : nextStep();
  };
  const model = await serveModel(steps, (path, body, nextStep) => {
    if (path === "/v1/messages/count_tokens") return { input_tokens: 100 };
    return path === "/v1/messages" ? reply(body, stepFor(body, nextStep)) : undefined;
  });
  const env = {
    ANTHROPIC_AUTH_TOKEN: "dummy",
    ANTHROPIC_BASE_URL: model.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
  return { ...model, env };
}

/**
 * Runs `claude -p` once, with `home` as HOME and no inherited environment variable.
 *
 * steps   The model's turns, in order: { say: "text" } or { tool: "Write", input: {...} }.
 *         An Agent step may carry its subagent's own `steps`; give it a distinctive input.prompt.
 *         `inputTokens` sets the usage a step reports: a large one provokes auto-compaction.
 *         Once the script is used up the model says "(end of script)".
 * args    More CLI arguments, e.g. ["--allowedTools", "Write,Bash"] or ["--continue"].
 * env     More variables. PATH defaults to the system directories.
 *
 * Resolves { code, stdout, stderr, requests }; `requests` are the main-loop request bodies.
 * After `timeoutMs` the CLI is stopped and `code` is null.
 */
export async function driveClaude({ steps = [], prompt = "Go.", args = [], ...options }) {
  using model = await serveClaudeModel(steps);
  // The prompt goes on stdin, since a list option would swallow an argument.
  return { ...await runCli(options, ["-p", ...args], model.env, prompt), requests: model.requests };
}
