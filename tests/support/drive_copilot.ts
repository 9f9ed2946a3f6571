// Runs the real Copilot CLI against a scripted model, through its custom provider and offline mode.
// A step is { tool, input } or { say }. `tokens` is the usage to report: a huge one forces a
// compaction, whose request for a summary takes no step.
import { NODE_MODULES } from "./sandbox.ts";
import { eventStream, runCli, serveModel } from "./scripted_cli.ts";

function answer(path, request, nextStep) {
  if (path !== "/v1/chat/completions") return undefined;
  const wantsSummary = /detailed summary/i.test(JSON.stringify(request.messages.at(-1)));
  const isAside = wantsSummary || !request.tools?.length;
  const { n, tool, input, say, tokens = 100 } = isAside ? { say: "Summary." } : nextStep();
  const called = { name: tool, arguments: JSON.stringify(input) };
  const tool_calls = tool && [{ index: 0, id: `call_${n}`, type: "function", function: called }];
  const chunk = { id: "scripted", object: "chat.completion.chunk", created: 0, model: "scripted" };
  const usage = { prompt_tokens: tokens, completion_tokens: 0, total_tokens: tokens };
  const finish_reason = tool ? "tool_calls" : "stop";
  return eventStream([
    { ...chunk, choices: [{ index: 0, delta: { role: "assistant", content: say, tool_calls } }] },
    { ...chunk, choices: [{ index: 0, delta: {}, finish_reason }], usage },
  ]) + "data: [DONE]\n\n";
}

export async function driveCopilot({ steps, prompt = "Go.", args = [], ...options }) {
  using model = await serveModel(steps, answer);
  const result = await runCli(options, [...args, "--prompt", prompt], {
    COPILOT_OFFLINE: "true",
    COPILOT_PROVIDER_BASE_URL: `${model.url}/v1`,
    COPILOT_MODEL: "scripted",
    // It unpacks 235 MB on first use.
    XDG_CACHE_HOME: `${NODE_MODULES}/../cache`,
  });
  return { ...result, requests: model.requests };
}
