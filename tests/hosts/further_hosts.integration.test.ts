// What Copilot and Gemini need beyond the scenarios that all hosts share.
import assert from "node:assert/strict";
import { installed } from "../support/real_hosts.ts";
import { Sandbox } from "../support/sandbox.ts";

const COPILOT_HOOKS = "~/.copilot/hooks/clawback.json";
const GEMINI_SETTINGS = "~/.gemini/settings.json";

async function send(box, host, fields, env) {
  const stdin = JSON.stringify({
    session_id: "s",
    cwd: box.project,
    timestamp: new Date(),
    ...fields,
  });
  const { stdout } = await box.clawback(["hook", host], { stdin, env });
  return stdout ? JSON.parse(stdout.trim().split("\n").at(-1)) : undefined;
}

Deno.test("a host that calls through Claude's settings is recognised, and judged once", async () => {
  using box = new Sandbox({ "yarn.lock": "" });
  const edit = {
    hook_event_name: "PreToolUse",
    tool_name: "Write",
    tool_input: { path: "yarn.lock", file_text: "x" },
  };
  const fromCopilot = (name) => send(box, name, edit, { COPILOT_CLI: "1" });
  assert.equal((await fromCopilot("claude")).permissionDecision, "deny");
  const geminis = {
    hook_event_name: "BeforeTool",
    tool_name: "write_file",
    tool_input: { file_path: "yarn.lock", content: "x" },
  };
  assert.equal((await send(box, "claude", geminis)).decision, "deny");

  await box.clawback(["install", "--with-copilot"]);
  assert.equal(await fromCopilot("claude"), undefined);
  assert.equal((await fromCopilot("copilot")).permissionDecision, "deny");
  const claudes = {
    ...edit,
    timestamp: undefined,
    tool_input: { file_path: "yarn.lock", content: "x" },
  };
  assert.ok((await send(box, "claude", claudes, { COPILOT_CLI: "1" })).hookSpecificOutput);

  const stdin = `\ufeff\ufeff${JSON.stringify({ ...edit, cursor_version: "2" })}`;
  assert.equal((await box.clawback(["hook", "claude"], { stdin })).stdout, "{}\n");
});

Deno.test("without a transcript, Gemini's corrected message is judged without the refused one", async () => {
  using box = new Sandbox();
  const stop = (prompt_response) =>
    send(box, "gemini", { hook_event_name: "AfterAgent", prompt_response });
  await send(box, "gemini", { hook_event_name: "BeforeAgent", prompt: "Go." });
  box.write({ "a.txt": "a\n" });
  const claim = "I committed the fix as `4be19d2`.";
  const { reason } = await stop(claim);
  await send(box, "gemini", {
    hook_event_name: "BeforeAgent",
    prompt: `Another hook's reason.\n${reason}`,
  });
  assert.equal(await stop(`${claim}\nThe file is written.`), undefined);
  assert.equal((await box.clawback(["log"])).stdout.match(/ prompt$/gm).length, 1);
});

Deno.test("doctor probes both and finds their switches, the agent cannot set them, and no program locks nobody out", async () => {
  using box = await installed({ "~/.gemini/trustedFolders.json": `{ "/": "TRUST_FOLDER" }` });
  const faults = async () => {
    const { findings } = JSON.parse((await box.clawback(["doctor", "--json"])).stdout);
    const own = findings.filter(({ topic }) => topic === "copilot" || topic === "gemini");
    assert.equal(
      own.filter(({ message }) => message.includes("answers correctly")).length,
      2,
      JSON.stringify(own),
    );
    return own.filter(({ level }) => level === "fault").map(({ message }) => message);
  };
  assert.deepEqual(await faults(), []);

  const switches = {
    ".github/copilot/settings.local.json": `{ "disableAllHooks": true }`,
    ".gemini/settings.json": `{ // quiet\n "hooksConfig": { "enabled": false } }`,
    ".gemini/.env": "CLAWBACK_SKIP=shell-guard\n",
    "~/.gemini/trustedFolders.json": `{ "/": "DO_NOT_TRUST" }`,
    [GEMINI_SETTINGS]: box.read(GEMINI_SETTINGS).replace(
      "{",
      `{ "hooksConfig": { "disabled": ["clawback"] },`,
    ),
    [COPILOT_HOOKS]: box.read(COPILOT_HOOKS).replace("{", `{ "disableAllHooks": true,`),
  };
  const write = (path, file_text) =>
    send(box, "copilot", {
      hook_event_name: "PreToolUse",
      tool_name: "Write",
      tool_input: { path, file_text },
    });
  const emptied = [GEMINI_SETTINGS, COPILOT_HOOKS, box.machine().policyFile].map((
    path,
  ) => [path, "{}"]);
  for (const [path, text] of [...Object.entries(switches), ...emptied]) {
    assert.match((await write(path, text))?.permissionDecisionReason ?? path, /self-protection/);
  }
  assert.equal(
    await write(GEMINI_SETTINGS, box.read(GEMINI_SETTINGS).replace("{", `{ "ui": {}, // mine`)),
    undefined,
  );
  box.write(switches);
  assert.equal((await faults()).length, Object.keys(switches).length);

  Deno.removeSync(box.path("~/.clawback/bin/clawback"));
  for (
    const [file, event, harmless] of [[COPILOT_HOOKS, "PreToolUse", 0], [
      GEMINI_SETTINGS,
      "BeforeAgent",
      1,
    ]]
  ) {
    const { command } = JSON.parse(box.read(file)).hooks[event][0].hooks[0];
    assert.equal((await box.run(["bash", "-c", command])).code, harmless);
  }
});
