// Runs the real Claude Code CLI against a scripted model on loopback, so that a test can assert
// what hooks did and what the model was told.
// `./dev test` supplies the network isolation.
import { spawn } from "node:child_process";
import { Buffer } from "node:buffer";
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";

// A compaction request carries the main loop's tools; only its wording gives it away.
const COMPACTION = /detailed summary of[^]*<summary>/;
const SUMMARY = "<summary>Scripted summary of the session so far.</summary>";
const newId = (prefix) => `${prefix}_${randomUUID().replaceAll("-", "").slice(0, 24)}`;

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

function reply(res, body, step) {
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
  if (!body.stream) return json(res, 200, { ...message, content: [block], stop_reason });

  const [empty, delta] = step.tool
    ? [{ ...block, input: {} }, {
      type: "input_json_delta",
      partial_json: JSON.stringify(block.input),
    }]
    : [{ ...block, text: "" }, { type: "text_delta", text: block.text }];
  res.writeHead(200, { "content-type": "text/event-stream" });
  for (
    const event of [
      { type: "message_start", message: { ...message, content: [], stop_reason: null } },
      { type: "content_block_start", index: 0, content_block: empty },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage },
      { type: "message_stop" },
    ]
  ) res.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  res.end();
}

function json(res, status, value) {
  res.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
}

/** The scripted model. Only main-loop requests consume `steps` and land in `requests`. */
function scriptedModel(steps, requests) {
  const main = [...steps];
  const subagents = steps.filter((s) => s.steps).map((s) => ({
    prompt: s.input.prompt,
    left: [...s.steps],
  }));
  const next = (body) => {
    if (!body.tools?.length) return { say: "ok" }; // titles, quota probes and the like
    if (COMPACTION.test(toldLast(body))) return { say: SUMMARY };
    const subagent = subagents.find((s) => textOf(body.messages[0].content).includes(s.prompt));
    if (!subagent) requests.push(body);
    return (subagent?.left ?? main).shift() ?? { say: "(end of script)" };
  };
  return createServer(async (req, res) => {
    try {
      const chunks = [];
      for await (const chunk of req) chunks.push(chunk);
      const path = req.url.split("?")[0];
      if (path === "/v1/messages/count_tokens") return json(res, 200, { input_tokens: 100 });
      if (path !== "/v1/messages") return json(res, 404, {});
      const body = JSON.parse(Buffer.concat(chunks).toString());
      reply(res, body, next(body));
    } catch (error) {
      json(res, 400, {
        type: "error",
        error: { type: "invalid_request_error", message: String(error) },
      });
    }
  });
}

/** Starts the scripted model. `env` points Claude Code at it. */
export async function serveClaudeModel(steps) {
  const requests = [];
  const server = scriptedModel(steps, requests);
  await new Promise((resolve, reject) =>
    server.once("error", reject).listen(0, "127.0.0.1", resolve)
  );
  return {
    requests,
    env: {
      ANTHROPIC_AUTH_TOKEN: "dummy",
      ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}`,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    },
    [Symbol.dispose]() {
      server.closeAllConnections();
      server.close();
    },
  };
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
export async function driveClaude(
  { bin, home, cwd, steps = [], prompt = "Go.", args = [], env = {}, timeoutMs = 60_000 },
) {
  using model = await serveClaudeModel(steps);
  let timer;
  try {
    const child = spawn(bin, ["-p", ...args], {
      cwd,
      env: {
        PATH: "/usr/local/bin:/usr/bin:/bin",
        ...env,
        HOME: home,
        ...model.env,
      },
    });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
    }
    child.stdin.on("error", () => {}).end(prompt); // on stdin: list options would swallow an argument
    let timedOut = false;
    const code = await new Promise((resolve, reject) => {
      child.once("error", reject).once("close", resolve);
      timer = setTimeout(() => {
        timedOut = true;
        output.stderr += `\ndriveClaude: stopped after ${timeoutMs} ms`;
        child.kill("SIGTERM"); // first, so that the CLI ends its hooks: they have their own sessions
        timer = setTimeout(() => {
          child.kill("SIGKILL");
          child.stdout.destroy();
          child.stderr.destroy();
          resolve(null);
        }, 5000);
      }, timeoutMs);
    });
    return { code: timedOut ? null : code, ...output, requests: model.requests };
  } finally {
    clearTimeout(timer);
  }
}
