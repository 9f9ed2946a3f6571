// One script for all the real agent CLIs, with Clawback installed in a scratch home.
import assert from "node:assert/strict";
import { driveClaude, toldLast } from "./drive_claude.ts";
import { driveCodex } from "./drive_codex.ts";
import { driveCopilot } from "./drive_copilot.ts";
import { driveGemini } from "./drive_gemini.ts";
import { NODE_MODULES, RUNTIME, Sandbox } from "./sandbox.ts";

const TIMEOUT_MS = 240_000;

export async function installed(files, packages = [], flags = []) {
  const box = new Sandbox({ ".gitignore": "node_modules\n.env\n", ...files });
  box.linkPackages(packages);
  const hosts = ["--with-codex", "--with-copilot", "--with-gemini"];
  const { code, stderr } = await box.clawback(["install", ...hosts, ...flags]);
  assert.equal(code, 0, stderr);
  return box;
}

function optionsFor(box, bin) {
  const { home, project: cwd, env } = box;
  return { bin: `${NODE_MODULES}/.bin/${bin}`, home, cwd, env, timeoutMs: TIMEOUT_MS };
}

/**
 * Each `play` takes steps of `{ write, content }`, `{ shell }`, `{ say }` or `{ compact: true }`.
 * `told[i]` is what the model heard just before step `i`, and `told.length` how many steps it took.
 */
const ALL_HOSTS = {
  claude: {
    async play(box, script, args = []) {
      const stepsOf = (step) => {
        if (step.compact) {
          return [{ tool: "Bash", input: { command: "true" }, inputTokens: 990_000 }];
        }
        if (step.shell) return [{ tool: "Bash", input: { command: step.shell } }];
        if (!step.write) return [step];
        const file_path = box.path(step.write);
        const write = { tool: "Write", input: { file_path, content: step.content } };
        // Claude Code refuses to overwrite a file that the model has not read.
        return box.exists(step.write) ? [{ tool: "Read", input: { file_path } }, write] : [write];
      };
      const groups = script.map(stepsOf);
      const result = await driveClaude({
        ...optionsFor(box, "claude"),
        steps: groups.flat(),
        args: [...args, "--allowedTools", "Read,Write,Edit,Bash,Agent"],
      });
      assert.equal(result.code, 0, result.stderr);
      return { ...result, told: atEachStep(groups, result.requests.map(toldLast)) };
    },
  },
  codex: {
    async play(box, script, args = []) {
      const stepsOf = (step) => {
        if (step.compact) return [{ shell: "true", tokens: 5_000_000 }, { say: "A summary." }];
        if (step.shell) return [{ ...step, login: false, yield_time_ms: 30_000 }];
        if (!step.write) return [step];
        const lines = step.content.replace(/\n$/, "").split("\n").map((line) => `+${line}`);
        const patch = ["*** Begin Patch", `*** Add File: ${step.write}`, ...lines, "*** End Patch"];
        return [{ patch: patch.join("\n") }];
      };
      const groups = script.map(stepsOf);
      const result = await driveCodex({
        ...optionsFor(box, "codex"),
        steps: groups.flat(),
        args: ["--dangerously-bypass-hook-trust", "--sandbox", "danger-full-access", ...args],
      });
      assert.equal(result.code, 0, result.stderr);
      return { ...result, told: atEachStep(groups, result.requests.map(newInCodexRequest)) };
    },
  },
  copilot: {
    async play(box, script, args = []) {
      const bash = (command) => ({
        tool: "bash",
        input: { command, description: "Run", initial_wait: 120 },
      });
      const steps = script.map((step) => {
        const { compact, shell, write: path, content } = step;
        if (compact) return { ...bash("sleep 1"), tokens: 127_000 };
        if (!path) return shell ? bash(shell) : step;
        // Copilot creates no folder for a new file.
        Deno.mkdirSync(box.path(`${path}/..`), { recursive: true });
        return box.exists(path)
          ? { tool: "edit", input: { path, old_str: box.read(path), new_str: content } }
          : { tool: "create", input: { path, file_text: content } };
      });
      const result = await driveCopilot({
        ...optionsFor(box, "copilot"),
        steps,
        args: ["--allow-all", ...args],
      });
      assert.equal(result.code, 0, result.stderr);
      return { ...result, told: result.requests.map(toldLast) };
    },
  },
  gemini: {
    tellsOfCompaction: false,
    async play(box, script, args = []) {
      const steps = script.map((step) => {
        const { write: file_path, content } = step;
        const command = step.compact ? "true" : step.shell;
        if (command) return { tool: "run_shell_command", input: { command } };
        return file_path ? { tool: "write_file", input: { file_path, content } } : step;
      });
      const result = await driveGemini({
        ...optionsFor(box, "gemini"),
        steps,
        args: ["--yolo", ...args],
      });
      assert.equal(result.code, 0, result.stderr);
      return { ...result, told: result.requests.map(newInGeminiRequest) };
    },
  },
};

/** Two hosts are enough to show that another runtime works. */
export const REAL_HOSTS = Object.fromEntries(
  Object.entries(ALL_HOSTS).slice(0, RUNTIME === "binary" ? undefined : 2),
);

function newInGeminiRequest({ contents }) {
  return contents.slice(contents.findLastIndex(({ role }) => role === "model") + 1)
    .flatMap(({ parts }) => parts)
    .flatMap(({ text, functionResponse }) => text ?? Object.values(functionResponse.response)).join(
      "\n",
    );
}

/** The first request of each scripted step, then any that came after the script. */
function atEachStep(groups, requests) {
  const firsts = groups.flatMap((group) => group.map((_, index) => index === 0));
  return requests.filter((_, index) => firsts[index] ?? true);
}

function newInCodexRequest({ input }) {
  const isModels = ({ role, type }) => role === "assistant" || /_call$/.test(type);
  const textOf = (part) =>
    typeof part === "string" ? part : (part ?? []).map((p) => p.text).join("\n");
  return input.slice(input.findLastIndex(isModels) + 1)
    .map((item) => textOf(item.content ?? item.output)).join("\n");
}
