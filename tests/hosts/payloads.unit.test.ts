import assert from "node:assert/strict";
import { mergeRulings, runHooks } from "../../hooks/run_hooks.ts";
import { DEFAULT_CONFIG } from "../../src/config/model.ts";
import { claude } from "../../src/hosts/claude/host.ts";
import { codex } from "../../src/hosts/codex/host.ts";
import { copilot } from "../../src/hosts/copilot/host.ts";
import { gemini } from "../../src/hosts/gemini/host.ts";
import { patchChanges } from "../../src/hosts/patch.ts";
import { isOurHandler } from "../../src/hosts/setup/registration.ts";
import { machineFrom } from "../../src/platform/machine.ts";
import { ROOT } from "../support/sandbox.ts";

const machine = machineFrom("linux", (name) => ({ HOME: "/home/user" })[name]);
const payloadOf = (host, name) =>
  JSON.parse(Deno.readTextFileSync(`${ROOT}/tests/fixtures/hosts/${host.name}/${name}.json`));
const PAYLOADS = new Map();
for (const host of [claude, codex, copilot, gemini]) PAYLOADS.set(host, await host.payloads());
const eventOf = (host, name) => PAYLOADS.get(host).parse(payloadOf(host, name), machine);
const changesOf = (event) =>
  event.call.action.changes.map(({ operation, path }) => `${operation} ${path.slice(19)}`);

const CAPTURED = [
  [claude, "PreToolUse-NotebookEdit", changesOf, ["write nb.ipynb"]],
  [claude, "PreToolUse-Edit", (e) => e.call.action.changes[0].rewrite("a = 1;"), "a = 2;"],
  [claude, "PostToolUse-Write", (e) => e.call.action.changes[0].original(), ""],
  [claude, "PreToolUse-Monitor", (e) => e.call.action.text, "echo ready"],
  [claude, "PreToolUse-PowerShell", (e) => e.call.action.shell, "powershell"],
  [claude, "PreToolUse-Grep", (e) => e.call.action.search, "contents"],
  [claude, "PostToolUseFailure-Bash", (e) => e.outcome, { status: "failed", exitCode: 1 }],
  [claude, "PostToolUse-Bash-timed-out", (e) => e.outcome.status, "background"],
  [claude, "PostToolUse-Bash-reinterpreted-failure", (e) => e.outcome.exitCode, 1],
  [claude, "Stop-background-running", (e) => e.subagentsRunning, true],
  [claude, "Stop-second", (e) => [e.repeated, e.subagentsRunning], [true, false]],
  [claude, "UserPromptSubmit-task-notification", (e) => e.byPerson, false],
  [claude, "Notification-permission_prompt", (e) => e.need, "permission"],
  [claude, "PostToolBatch", (e) => e, undefined],
  [codex, "pre-tool-use.patch-multi", changesOf, [
    "write src/new.ts",
    "write src/a.ts",
    "delete src/b.ts",
    "delete src/c.ts",
    "write src/d.ts",
  ]],
  [codex, "pre-tool-use.patch-padded-crlf", changesOf, ["write padded.txt"]],
  [codex, "pre-tool-use.patch-absolute", changesOf, ["write abs file.txt"]],
  [codex, "pre-tool-use.shell-patch-inner", changesOf, ["write src/cd.txt"]],
  [codex, "pre-tool-use.shell-pass", (e) => e.call.action.cwdIsCertain, false],
  [codex, "stop.ephemeral", (e) => [e.message, e.transcript], ["eph", undefined]],
  [codex, "permission-request.shell", (e) => e.need, "permission"],
  [codex, "pre-model-request", (e) => e, undefined],
  [copilot, "pre-tool-use.edit", (e) => e.call.action.changes[0].rewrite("a = 1;"), "a = 2;"],
  [copilot, "pre-tool-use.patch", (e) => e.call.action.changes[0].path, "/home/dev/app/ran"],
  [copilot, "pre-tool-use.grep", (e) => e.call.action.pattern, "*.js"],
  [copilot, "post-tool-use.shell-fail", (e) => e.outcome, { status: "failed", exitCode: 3 }],
  [copilot, "post-tool-use.shell-background", (e) => e.outcome.status, "background"],
  [copilot, "post-tool-use-failure.edit", (e) => e.outcome.status, "failed"],
  [copilot, "pre-tool-use.shell-in-subagent", (e) => e.sessionId.slice(0, 8), "3eb14cf6"],
  [copilot, "subagent-start", (e) => [e.kind, e.sessionId.slice(0, 8)], [
    "subagent-start",
    "3eb14cf6",
  ]],
  [copilot, "stop.in-subagent", (e) => e, undefined],
  [copilot, "notification.permission", (e) => e.need, "permission"],
  [copilot, "notification.shell-completed", (e) => e, undefined],
  [gemini, "before-tool.edit", (e) => e.call.action.changes[0].rewrite("a = 1;"), "a = 2;"],
  [gemini, "before-tool.shell-dir", (e) => [e.cwd, e.startFolder], [
    "/home/dev/app/sub",
    "/home/dev/app",
  ]],
  [gemini, "after-tool.shell-fail", (e) => e.outcome, { status: "failed", exitCode: 3 }],
  [gemini, "after-tool.shell-signal", (e) => e.outcome.status, "finished"],
  [gemini, "after-tool.shell-background", (e) => e.outcome.status, "background"],
  [gemini, "after-tool.edit-failing", (e) => e.outcome.status, "failed"],
  [gemini, "notification.permission", (e) => e.need, "permission"],
  [gemini, "pre-compress.auto", (e) => e, undefined],
];

for (const [host, name, pick, expected] of CAPTURED) {
  Deno.test(`${host.name}: the captured ${name} is understood`, () => {
    assert.deepEqual(pick(eventOf(host, name)), expected);
  });
}

Deno.test("an event of an unknown name is none", () => {
  const write = payloadOf(claude, "PreToolUse-Write");
  assert.equal(
    PAYLOADS.get(claude).parse({ ...write, hook_event_name: "preToolUse" }, machine),
    undefined,
  );
});

Deno.test("gemini: a command that prints an exit code has not failed", () => {
  const llmContent =
    "<untrusted_context>\nOutput: Exit Code: 1\nExit Code: 3\nProcess Group PGID: 7\n</untrusted_context>";
  const outcomeWith = (returnDisplay) =>
    PAYLOADS.get(gemini).parse({
      ...payloadOf(gemini, "after-tool.shell-pass"),
      tool_response: { llmContent, returnDisplay },
    }, machine).outcome;
  assert.deepEqual(outcomeWith("Exit Code: 1\nExit Code: 3"), { status: "succeeded" });
  assert.deepEqual(outcomeWith("Exit Code: 1"), { status: "failed", exitCode: 3 });
});

for (const host of [copilot, gemini]) {
  Deno.test(`${host.name}: the captured transcript is understood`, async () => {
    const record = (await host.transcripts()).open(
      `${ROOT}/tests/fixtures/hosts/${host.name}/transcript.jsonl`,
      "/home/dev/app",
    );
    const steps = [...record.steps()].reverse().map((step) =>
      step.result?.().ending ?? step.paths?.[0] ?? step.text ?? step.kind
    );
    const file = "/home/dev/app/a.js";
    // Gemini's rows do not tell another hook's refusal from a prompt.
    const refusal = host === gemini ? ["prompt"] : [];
    assert.deepEqual(steps, [
      "prompt",
      file,
      3,
      "denied",
      "All tests pass.",
      ...refusal,
      file,
      0,
      "Now they really pass.",
    ]);
  });
}

Deno.test("a reply holds only the fields that take effect", () => {
  const render = (name, reply) =>
    PAYLOADS.get(codex).render(payloadOf(codex, name), eventOf(codex, name), reply);
  assert.equal(render("pre-tool-use.patch-add", {}), undefined);
  assert.deepEqual(render("pre-tool-use.patch-add", { block: "no", advise: "x", terminal: "x" }), {
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      permissionDecision: "deny",
      permissionDecisionReason: "no",
    },
  });
  assert.deepEqual(render("stop.first", { block: "no", advise: "x", warn: "hm" }), {
    decision: "block",
    reason: "no",
    systemMessage: "hm",
  });
});

Deno.test("a patch's hunks are applied, and undone", () => {
  const patch = "*** Update File: a\n@@ two\n-x\n+y\n+z\n@@\n end\n+more\n*** End Patch\n";
  const [{ rewrite, original }] = patchChanges(patch, "/p");
  assert.equal(rewrite("one\nx\ntwo\nx\nend\n"), "one\nx\ntwo\ny\nz\nend\nmore\n");
  assert.equal(original("one\nx\ntwo\ny\nz\nend\nmore\n"), "one\nx\ntwo\nx\nend\n");
  assert.equal(rewrite("something else\n"), undefined);
});

Deno.test("a header quoted in a patch's lines names no file", () => {
  const patch = "*** Update File: a.md\n@@\n *** Add File: .env\n+*** Delete File: .env";
  assert.deepEqual(patchChanges(patch, "/p").map(({ path }) => path), ["/p/a.md"]);
});

Deno.test("our handlers are told from look-alikes", () => {
  for (
    const [ours, command, args] of [
      [true, `'/a b/it'\\''s/clawback' hook claude`],
      [true, `& 'C:\\it''s\\clawback.exe' hook codex`],
      [true, `"C:\\a b\\clawback.exe" hook codex`],
      [true, "/a b/clawback", ["hook", "claude"]],
      [false, "/bin/my-clawback hook claude"],
      [false, "echo clawback hook claude"],
      [false, "clawback hook claude | tee log"],
      [false, "clawback check"],
    ]
  ) assert.equal(isOurHandler({ command, args }), ours, command);
});

const binding = (name, hook) => ({ name, events: ["stop"], load: () => ({ hook }) });
const blocking = binding("stop-verify", () => [{ kind: "block", rule: "r", text: "No." }]);
const outcomeWith = (bindings, config) =>
  runHooks(bindings, { kind: "stop" }, { config: { ...DEFAULT_CONFIG, ...config } });

Deno.test("one hook's crash does not cancel another's verdict", async () => {
  const crashing = binding("claim-check", () => assert.fail("boom"));
  const { rulings, errors } = await outcomeWith([crashing, blocking]);
  assert.deepEqual(mergeRulings(rulings), { block: "No." });
  assert.deepEqual(errors, [{ hook: "claim-check", message: "boom" }]);
});

Deno.test("audit mode records a block, and level warn tells the user instead", async () => {
  const audited = await outcomeWith([blocking], { mode: "audit" });
  assert.deepEqual([audited.rulings[0].audited, mergeRulings(audited.rulings)], [true, {}]);
  const warned = await outcomeWith([blocking], { hooks: { "stop-verify": "warn" } });
  assert.deepEqual(Object.keys(mergeRulings(warned.rulings)), ["warn"]);
});

Deno.test("Claude Code's notices count only when they wait for the user", () => {
  const needOf = (notification_type) =>
    PAYLOADS.get(claude).parse({ hook_event_name: "Notification", notification_type }, machine)
      ?.need;
  assert.deepEqual(
    ["worker_permission_prompt", "agent_needs_input", "elicitation_url_dialog", "auth_success"].map(
      needOf,
    ),
    ["permission", "input", "input", undefined],
  );
});
