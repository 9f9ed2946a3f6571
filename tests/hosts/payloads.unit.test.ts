import assert from "node:assert/strict";
import { mergeRulings, runHooks } from "../../hooks/run_hooks.ts";
import { DEFAULT_CONFIG } from "../../src/config/model.ts";
import { claude } from "../../src/hosts/claude/host.ts";
import { codex } from "../../src/hosts/codex/host.ts";
import { patchChanges } from "../../src/hosts/patch.ts";
import { isOurHandler } from "../../src/hosts/setup/registration.ts";
import { machineFrom } from "../../src/platform/machine.ts";
import { ROOT } from "../support/sandbox.ts";

const machine = machineFrom("linux", (name) => ({ HOME: "/home/user" })[name]);
const payloadOf = (host, name) =>
  JSON.parse(Deno.readTextFileSync(`${ROOT}/tests/fixtures/hosts/${host.name}/${name}.json`));
const eventOf = (host, name) => host.parse(payloadOf(host, name), machine);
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
];

for (const [host, name, pick, expected] of CAPTURED) {
  Deno.test(`${host.name}: the captured ${name} is understood`, () => {
    assert.deepEqual(pick(eventOf(host, name)), expected);
  });
}

Deno.test("other programs that read Claude's settings get no event", () => {
  const write = payloadOf(claude, "PreToolUse-Write");
  assert.equal(claude.parse({ ...write, cursor_version: "2" }, machine), undefined);
  assert.equal(claude.parse({ ...write, hook_event_name: "preToolUse" }, machine), undefined);
});

Deno.test("a reply holds only the fields that take effect", () => {
  const render = (name, reply) => codex.render(payloadOf(codex, name), eventOf(codex, name), reply);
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
    claude.parse({ hook_event_name: "Notification", notification_type }, machine)?.need;
  assert.deepEqual(
    ["worker_permission_prompt", "agent_needs_input", "elicitation_url_dialog", "auth_success"].map(
      needOf,
    ),
    ["permission", "input", "input", undefined],
  );
});
