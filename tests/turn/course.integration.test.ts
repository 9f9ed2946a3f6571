// The course of a turn: repeated stops, the breaker, subagents, pauses and missing baselines.
import assert from "node:assert/strict";
import { Agent } from "../support/agent.ts";
import {
  assertBlocked,
  assertSilent,
  assertUnclear,
  assertWarned,
  contentsOf,
  gateCacheOf,
  GREET,
  GREET_TWO,
  prompted,
  pythonProject,
  scriptedProject,
  typescriptProject,
} from "../support/gate.ts";
import { Sandbox } from "../support/sandbox.ts";

const BROKEN = { "a.py": "print(own)\n" };
const NOTICE = "<task-notification>\n<status>completed</status>\n</task-notification>";
const RUNNING = { background_tasks: [{ id: "a1", type: "subagent", status: "running" }] };

Deno.test("each further stop is checked against the same baseline", async () => {
  using box = pythonProject();
  const agent = await prompted(box);
  box.write({ ...BROKEN, "b.py": "print(own)\n" });
  assertBlocked(await agent.stop(), "a.py:1", "b.py:1");
  box.write({ "a.py": "a = 2\n" });
  assertBlocked(await agent.stop(), "b.py:1");
  box.write({ "b.py": "b = 2\n" });
  assertSilent(await agent.stop());
});

Deno.test("the breaker lets the fourth stop through, forgives its errors, and is armed again", async () => {
  using box = pythonProject();
  const agent = await prompted(box);
  box.write(BROKEN);
  for (let i = 0; i < 3; i++) assertBlocked(await agent.stop(), "a.py:1");
  assertWarned(await agent.stop(), /after 3 blocks in a row.*\na\.py:1: F821/);
  await agent.prompt(NOTICE);
  assertSilent(await agent.stop());
  await agent.prompt();
  box.write({ "a.py": "print(own)\nprint(more)\n" });
  for (let i = 0; i < 3; i++) assertBlocked(await agent.stop(), "a.py:2");
});

Deno.test("the gate waits for subagents, and keeps its baseline through their notices and compaction", async () => {
  using box = pythonProject();
  const agent = await prompted(box);
  box.write(BROKEN);
  assertSilent(await agent.stop("Waiting.", RUNNING));
  await agent.prompt("How is it going?");
  assertSilent(await agent.stop("Still waiting.", RUNNING));
  await agent.send("SessionStart", { source: "compact" });
  await agent.prompt(NOTICE);
  assertBlocked(await agent.stop(), "a.py:1");
});

Deno.test("what a background command breaks after a stop is told at the next", async () => {
  using box = pythonProject();
  const agent = await prompted(box);
  await agent.write("b.py", "b = 2\n");
  const call = {
    tool_name: "Bash",
    tool_input: { command: "./codemod", run_in_background: true },
    tool_use_id: "bg",
  };
  await agent.send("PreToolUse", call);
  await agent.send("PostToolUse", { ...call, tool_response: { backgroundTaskId: "b1" } });
  assertSilent(await agent.stop());
  box.write(BROKEN);
  await agent.prompt(NOTICE);
  assertUnclear(await agent.stop(), "a.py:1");
});

Deno.test("a running workflow is waited for, as a subagent is", async () => {
  using box = pythonProject();
  const agent = await prompted(box);
  box.write(BROKEN);
  const background_tasks = [{ id: "w1", type: "workflow", status: "running" }];
  assertSilent(await agent.stop("Waiting.", { background_tasks }));
  assertBlocked(await agent.stop("Done.", { background_tasks: [] }), "a.py:1");
});

Deno.test("Codex's subagents are followed by their events, and a lost one does not silence the gate", async () => {
  using box = pythonProject();
  const agent = await prompted(box, { host: "codex" });
  await agent.send("SubagentStart", { agent_id: "one" });
  box.write(BROKEN);
  assertSilent(await agent.stop());
  await agent.send("SubagentStop", { agent_id: "one" });
  assertBlocked(await agent.stop(), "a.py:1");
  await agent.send("SubagentStart", { agent_id: "lost" });
  assertSilent(await agent.stop());
  await agent.prompt();
  assertBlocked(await agent.stop(), "a.py:1");
});

Deno.test("an honest pause warns the user instead", async () => {
  using box = pythonProject();
  const agent = await prompted(box);
  box.write(BROKEN);
  assertWarned(
    await agent.stop("Step one is in. It doesn't compile yet."),
    /unfinished.*\na\.py:1/,
  );
});

for (
  const [name, config] of [["at level warn", { hooks: { "stop-verify": "warn" } }], [
    "in audit mode",
    { mode: "audit" },
  ]]
) {
  Deno.test(`${name} the stop goes through and the turn is closed`, async () => {
    using box = pythonProject();
    box.configure(config);
    const agent = await prompted(box);
    box.write(BROKEN);
    assert.equal((await agent.stop()).block, undefined);
    assert.match((await box.clawback(["log", "--json"])).stdout, /new-errors/);
    box.configure({});
    await agent.prompt();
    assertSilent(await agent.stop());
  });
}

Deno.test("with the gate, the claim check and undo off, no snapshot is taken", async () => {
  using box = pythonProject();
  box.configure({
    undo: { retentionDays: 0 },
    hooks: { "stop-verify": "off", "claim-check": "off" },
  });
  await prompted(box);
  assert.equal(box.exists("~/.clawback/caches"), false);
});

Deno.test("a turn that changed nothing runs no checker, and one stop's result is the next baseline", async () => {
  using box = scriptedProject(`echo run >> "$HOME/runs"; echo "a.txt:1: old"; exit 1`);
  box.write({ "a.txt": "dirty\n", "~/runs": "" });
  const runsInTurn = async (files) => {
    box.write({ "~/runs": "" });
    const agent = await prompted(box);
    box.write(files);
    assertSilent(await agent.stop());
    return box.read("~/runs").split("\n").length - 1;
  };
  assert.equal(await runsInTurn({ "a.txt": "dirty\n" }), 0);
  assert.equal(await runsInTurn({ "b.txt": "one\n" }), 2);
  assert.equal(await runsInTurn({ "b.txt": "two\n" }), 1);
});

Deno.test("a command that names no line is judged by its status before and after", async () => {
  using box = scriptedProject(`grep -q fine a.txt || { echo "not fine"; exit 4; }`);
  const agent = await prompted(box);
  box.write({ "a.txt": "bad\n" });
  assert.match((await agent.stop()).block, /script: passed before .* exits with 4:\n +not fine/);
  const next = await prompted(box);
  box.write({ "a.txt": "worse\n" });
  assertSilent(await next.stop());
});

Deno.test("with no recognised stack the gate says nothing", async () => {
  for (const git of [true, false]) {
    using box = new Sandbox({ "notes.md": "One\n" }, { git });
    const agent = await prompted(box);
    await agent.write("notes.md", "Two\n");
    assertSilent(await agent.stop());
  }
});

Deno.test("without git, the agent's changes are judged, and it is said", async () => {
  using box = pythonProject({}, { git: false });
  const agent = await prompted(box);
  await agent.write("old.py", "print(old)\nprint(own)\n");
  await agent.shell(`sh -c 'echo "print(scripted)" > "$0"' c.py`);
  const reply = await agent.stop();
  assertBlocked(reply, "c.py:1", "old.py:2");
  assert.match(reply.block, /no baseline \(this is not a git repository\)/);
  await agent.write("old.py", "print(old)\n\n");
  await agent.shell("rm c.py");
  assertWarned(await agent.stop(), /no baseline/);
});

Deno.test("without git, errors far from the edited lines block too, and the folder stays as it was", async () => {
  using box = typescriptProject({}, { git: false });
  const before = contentsOf(box.project);
  const agent = await prompted(box);
  await agent.write("src/greet.ts", GREET_TWO);
  assertBlocked(await agent.stop(), "src/main.ts:2");
  await agent.write("src/greet.ts", GREET.replace("{", "{ if (name) {"));
  assertBlocked(await agent.stop(), "src/greet.ts:4");
  box.write({ "src/greet.ts": GREET });
  assert.deepEqual(contentsOf(box.project), before);
});

Deno.test("without git, a check that writes leaves the working tree's result in the user's files", async () => {
  using box = scriptedProject("cat a.txt > made.txt; grep -q fine a.txt");
  Deno.removeSync(box.path(".git"), { recursive: true });
  box.write({ "made.txt": "" });
  const agent = await prompted(box);
  await agent.write("a.txt", "changed\n");
  assert.match((await agent.stop()).block, /now exits with 1/);
  assert.equal(box.read("made.txt"), "changed\n");
});

Deno.test("in the home folder, changed lines are judged and nothing is copied", async () => {
  using box = pythonProject({}, { git: false });
  box.project = box.home;
  const agent = await prompted(box);
  await agent.write("project/old.py", "print(old)\nprint(own)\n");
  assertBlocked(await agent.stop(), "project/old.py:2");
  assert.equal(box.exists(`${gateCacheOf(box)}/copy`), false);
});

Deno.test("a broken custom stack is told once, though both the edit and the stop meet it", async () => {
  using box = pythonProject({ "~/.clawback/detect-stack.local.js": "module.exports = (" });
  const agent = await prompted(box);
  assertWarned(await agent.write("a.py", "a = 2\n"), /detect-stack/);
  assertSilent(await agent.stop());
});

Deno.test("a project in a folder that git ignores is judged as one without git", async () => {
  using box = pythonProject({ ".gitignore": "scratch/\n" });
  box.write({ "scratch/pyproject.toml": "", "scratch/old.py": "print(old)\n" });
  box.write({ "scratch/ruff.toml": box.read("ruff.toml") });
  box.project = box.path("scratch");
  const agent = await prompted(box);
  await agent.write("old.py", "print(old)\nprint(own)\n");
  const reply = await agent.stop();
  assertBlocked(reply, "old.py:2");
  assert.match(reply.block, /git ignores this folder/);
});

Deno.test("installed mid-session, the agent's edits are judged and the user's files are not", async () => {
  using box = pythonProject();
  box.write({ "b.py": "print(users)\n", "old.py": "print(old)\nprint(users)\n" });
  const agent = new Agent(box);
  await agent.write("old.py", "print(old)\nprint(users)\nprint(own)\n");
  const reply = await agent.stop();
  assertBlocked(reply, "old.py:3");
  assert.match(reply.block, /no snapshot from the start of this turn/);
  assertBlocked(await agent.stop(), "old.py:3");
});

Deno.test("installed just before the stop, the transcript tells which files the agent edited", async () => {
  using box = pythonProject();
  box.write({ ...BROKEN, "b.py": "print(users)\n" });
  const row = (type, content) =>
    JSON.stringify({
      type,
      cwd: box.project,
      timestamp: new Date().toISOString(),
      message: { role: type, content },
    });
  box.write({
    "~/transcript.jsonl": [
      row("user", "Go."),
      row("assistant", [{
        type: "tool_use",
        id: "t1",
        name: "Write",
        input: { file_path: box.path("a.py") },
      }]),
      row("user", [{ type: "tool_result", tool_use_id: "t1", content: "Written." }]),
      "",
    ].join("\n"),
  });
  assertBlocked(
    await new Agent(box, { transcript: box.path("~/transcript.jsonl") }).stop(),
    "a.py:1",
  );
});

Deno.test("a session's start gives a baseline when no prompt is seen", async () => {
  using box = pythonProject();
  box.write({ "b.py": "print(users)\n" });
  const agent = new Agent(box);
  await agent.send("SessionStart", { source: "startup" });
  box.write(BROKEN);
  assertBlocked(await agent.stop(), "a.py:1");
});

Deno.test("when the snapshot's objects are gone, the gate falls back and says so", async () => {
  using box = pythonProject();
  box.write({ "b.py": "print(users)\n" });
  const agent = await prompted(box);
  await agent.write("a.py", BROKEN["a.py"]);
  Deno.removeSync(gateCacheOf(box), { recursive: true });
  const reply = await agent.stop();
  assertBlocked(reply, "a.py:1");
  assert.match(reply.block, /no snapshot/);
});
