import assert from "node:assert/strict";
import { Agent } from "../support/agent.ts";
import { PRODUCT, Sandbox } from "../support/sandbox.ts";

const CONFIG = {
  deniedCommands: ["deploy"],
  protectedPaths: ["plan.md"],
  rules: { "denied-command": "ask", "protected-path": "ask" },
};
const AT_TERMINAL = { CLAUDE_CODE_SESSION_ATTENDED: "1", CLAUDE_CODE_ENTRYPOINT: "cli" };

function project(config = CONFIG) {
  const box = new Sandbox({ "plan.md": "a\n", "sub/x": "", "yarn.lock": "" });
  box.configure(config);
  return box;
}

const codeIn = (text) => text?.match(/clawback allow (\w+)$/)?.[1];
const decisionOf = ({ raw }) => raw?.hookSpecificOutput?.permissionDecision;
const tryCommand = (agent, command = "deploy", fields) => agent.ask("Bash", { command }, fields);
const journalOf = async (box) =>
  (await box.clawback(["log", "--json"])).stdout.trim().split("\n").map((line) => JSON.parse(line));
const answersIn = (journal) => journal.flatMap(({ answers = [] }) => answers.map((x) => x.answer));

Deno.test("a code lets exactly that command through, once, even among parallel calls", async () => {
  using box = project();
  const agent = new Agent(box, { host: "codex" });
  const denied = await tryCommand(agent);
  const code = codeIn(denied.block);
  assert.equal(codeIn(denied.warn), code);
  await agent.prompt(`clawback allow ${code}`);
  assert.equal(codeIn((await tryCommand(agent)).block), code);

  const allowed = await box.clawback(["allow", code.toUpperCase()], { cwd: "~" });
  assert.match(allowed.stdout, /Allowed once, in ~\/project:\n {2}deploy\ndenied-command: /);
  await box.clawback(["allow", code]);
  assert.ok((await tryCommand(agent, "deploy now")).block);
  assert.ok((await tryCommand(agent, "deploy", { cwd: box.path("sub") })).block);
  const replies = await Promise.all([1, 2, 3, 4].map(() => tryCommand(new Agent(box))));
  assert.equal(replies.filter(({ raw }) => !raw).length, 1);

  for (const stale of [code, "../config"]) {
    const again = await box.clawback(["allow", stale]);
    assert.equal(again.code, 1);
    assert.match(again.stderr, /no call waits under the code/);
  }
  const journal = await journalOf(box);
  assert.deepEqual([journal[0].asked, journal[0].outcome, journal[0].verdicts[0].kind], [
    "code",
    "denied",
    "ask",
  ]);
  assert.deepEqual(answersIn(journal), ["code"]);
});

Deno.test("a grant is for one change of a file, and is void when old or of another format", async () => {
  using box = project();
  const agent = new Agent(box);
  const write = (content) => agent.ask("Write", { file_path: box.path("plan.md"), content });
  const code = codeIn((await write("b\n")).block);
  await box.clawback(["allow", code]);
  assert.ok((await write("c\n")).block);
  const file = `~/.clawback/grants/${code}.allowed.json`;
  const stored = JSON.parse(box.read(file));
  for (const change of [{ grantedAt: Date.now() - 11 * 60_000 }, { v: 2 }]) {
    box.write({ [file]: JSON.stringify({ ...stored, ...change }) });
    assert.ok((await write("b\n")).block);
  }
  box.write({ [file]: JSON.stringify(stored) });
  assert.equal((await write("b\n")).raw, undefined);
});

Deno.test("the agent cannot allow itself, not even from a script that the guard cannot read", async () => {
  using box = project();
  const agent = new Agent(box);
  const code = codeIn((await tryCommand(agent)).block);
  const direct = await tryCommand(agent, `clawback allow ${code}`);
  assert.match(direct.block, /self-protection/);
  assert.equal(codeIn(direct.block), undefined);

  await agent.call("Bash", { command: "./opaque" }, async () => {
    assert.equal((await box.run([...PRODUCT, "allow", code])).code, 0);
    return {};
  });
  assert.notEqual(codeIn((await tryCommand(agent)).block) ?? code, code);
});

Deno.test("a person at Claude Code's terminal gets its dialog, and the journal gets the answer", async () => {
  using box = project();
  const agent = new Agent(box, { env: AT_TERMINAL });
  const asked = await tryCommand(agent);
  assert.equal(decisionOf(asked), "ask");
  assert.match(asked.block, /^Clawback asks \(denied-command\): /);
  await agent.send("PostToolUse", {
    tool_name: "Bash",
    tool_input: { command: "deploy" },
    tool_use_id: "asked",
  });
  await tryCommand(agent, "deploy", { tool_use_id: "refused" });
  await agent.prompt();
  assert.deepEqual(answersIn(await journalOf(box)), ["yes", "no"]);
  assert.match(
    (await box.clawback(["log"])).stdout,
    /asked Bash: deploy[^]*answer \(denied-command\): No/,
  );

  const unattended = [
    await tryCommand(agent, "deploy", { permission_mode: "bypassPermissions" }),
    await tryCommand(new Agent(box, { env: { CLAUDE_CODE_SESSION_ATTENDED: "0" } })),
    await tryCommand(new Agent(box, { host: "codex", env: AT_TERMINAL })),
  ];
  for (const reply of unattended) assert.ok(decisionOf(reply) === "deny" && codeIn(reply.block));
  const mixed = await tryCommand(agent, "deploy; echo x > yarn.lock");
  assert.deepEqual([decisionOf(mixed), codeIn(mixed.block)], ["deny", undefined]);
});

Deno.test("levels: a guard at ask, a rule set to block, a project's file and audit mode", async () => {
  using box = project({
    hooks: { "shell-guard": "ask" },
    rules: { lockfile: "block", "self-protection": "ask" },
  });
  const verdictOn = async (command) => {
    const { verdict } = JSON.parse(
      (await box.clawback(["explain", "--json", "--command", command])).stdout,
    );
    const reply = await tryCommand(new Agent(box, { env: AT_TERMINAL }), command);
    assert.equal(decisionOf(reply) ?? "allow", verdict, command);
    return verdict;
  };
  assert.equal(await verdictOn("echo x > .git/HEAD"), "ask");
  assert.equal(await verdictOn("echo x > yarn.lock"), "deny");
  assert.equal(await verdictOn("clawback uninstall"), "deny");

  box.configure(CONFIG);
  box.write({ ".clawback.jsonc": `{ "rules": { "denied-command": "block", "lockfile": "ask" } }` });
  assert.equal(await verdictOn("deploy"), "deny");
  assert.equal(await verdictOn("echo x > yarn.lock"), "deny");

  box.configure({ ...CONFIG, mode: "audit" });
  assert.equal(await verdictOn("echo x > plan.md"), "allow");
  const { asked, verdicts } = (await journalOf(box)).at(-1);
  assert.deepEqual([asked, verdicts[0].kind, verdicts[0].audited], [undefined, "ask", true]);
});

Deno.test("with nowhere to keep a question, the call is still denied", async () => {
  using box = project();
  box.write({ "~/.clawback/grants": "" });
  assert.match((await tryCommand(new Agent(box))).block, /denied-command.*ask the user to do it/);
});
