// Runs the real Gemini CLI against a scripted model. A step is { tool, input } or { say }.
import { eventStream, runCli, serveModel } from "./scripted_cli.ts";

const responseOf = (part) => ({
  candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }],
  usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 0, totalTokenCount: 100 },
});

function answer(path, _request, nextStep) {
  if (path.endsWith(":countTokens")) return { totalTokens: 100 };
  if (!path.endsWith(":streamGenerateContent")) return responseOf({ text: "{}" });
  const { tool, input, say } = nextStep();
  return eventStream([
    responseOf(tool ? { functionCall: { name: tool, args: input } } : { text: say }),
  ]);
}

export async function driveGemini({ steps, prompt = "Go.", args = [], ...options }) {
  const file = `${options.home}/.gemini/settings.json`;
  const signedIn = {
    security: { auth: { selectedType: "gemini-api-key" } },
    privacy: { usageStatisticsEnabled: false },
  };
  Deno.writeTextFileSync(
    file,
    JSON.stringify({ ...JSON.parse(Deno.readTextFileSync(file)), ...signedIn }),
  );
  using model = await serveModel(steps, answer);
  // With a fixed model, no router is asked first.
  const result = await runCli(options, ["--model", "gemini-2.5-pro", ...args, "--prompt", prompt], {
    GEMINI_API_KEY: "dummy",
    GOOGLE_GEMINI_BASE_URL: model.url,
    GEMINI_CLI_TRUST_WORKSPACE: "true",
    GEMINI_CLI_NO_RELAUNCH: "true",
  });
  return { ...result, requests: model.requests };
}
