import assert from "node:assert/strict";
import { Agent } from "../support/agent.ts";
import { eventually } from "../support/eventually.ts";
import { PRODUCT, Sandbox } from "../support/sandbox.ts";

async function log(box, ...args) {
  const { stdout, code } = await box.clawback(["log", "--json", ...args]);
  assert.equal(code, 0);
  return stdout.split("\n").filter(Boolean).map((line) => JSON.parse(line));
}

const run = (agent, command) => agent.ask("Bash", { command });

for (const host of ["claude", "codex"]) {
  Deno.test(`${host}: a session is recorded whole, without prompts, contents or secrets`, async () => {
    using box = new Sandbox();
    const agent = new Agent(box, { host, session: "one" });
    await agent.send("SessionStart", { source: "startup" });
    await agent.prompt("private words");
    await agent.write("a.txt", "private contents\n");
    await agent.write(".env", "A=1\n");
    await agent.shell("echo API_TOKEN=hunter2x > b.txt");
    await agent.send("SubagentStop", { agent_id: "sub" });
    await agent.send("PreCompact", { trigger: "auto" });
    await agent.stop();
    await agent.send("SessionEnd", { reason: "other" });

    const entries = await log(box);
    assert.deepEqual(entries.map(({ event }) => event), [
      ...["session-start", "prompt", "before-tool", "after-tool", "before-tool", "before-tool"],
      ...["after-tool", "subagent-stop", "compaction", "stop", "session-end"],
    ]);
    for (const entry of entries) {
      assert.deepEqual([entry.host, entry.session, entry.project], [host, "one", box.project]);
      assert.equal(entry.errors, undefined);
    }
    assert.equal(entries[5].command, "echo API_TOKEN=[redacted] > b.txt");
    assert.doesNotMatch(JSON.stringify(entries), /private/);
    assert.equal((await box.run(["grep", "-rl", "hunter2x", box.state])).stdout, "");
    assert.equal(Deno.statSync(box.state).mode & 0o777, 0o700);

    const [denied, ...others] = await log(box, "--denied");
    assert.deepEqual([denied.paths, denied.outcome, others], [[box.path(".env")], "denied", []]);
    assert.equal(denied.verdicts[0].rule, "env-file");
  });
}

Deno.test("log filters by session, count and time, and shows escape codes as text", async () => {
  using box = new Sandbox();
  await run(new Agent(box, { session: "alpha" }), "echo one");
  await run(new Agent(box, { session: "beta" }), "echo \x1b[2J\x9b two");
  await run(new Agent(box, { session: "beta" }), "echo three");
  const commands = async (...args) => (await log(box, ...args)).map(({ command }) => command);
  assert.deepEqual(await commands("--session", "al"), ["echo one"]);
  assert.deepEqual(await commands("--limit", "1"), ["echo three"]);
  assert.equal((await commands("--limit", "20000", "--since", "1h")).length, 3);
  assert.deepEqual(await commands("--since", "2999-01-01"), []);
  assert.match((await box.clawback(["log"])).stdout, /called Bash: echo \\x1b\[2J\\x9b two\n/);
  assert.ok(!(await box.clawback(["log", "--json"])).stdout.includes("\x9b"));
});

Deno.test("log --follow prints entries as they come", async () => {
  using box = new Sandbox();
  await run(new Agent(box), "echo before");
  const child = new Deno.Command("sh", {
    args: ["-c", `exec "$@" log --follow > ~/out`, "sh", ...PRODUCT],
    env: box.env,
    clearEnv: true,
  }).spawn();
  try {
    await eventually(() => box.exists("~/out") && box.read("~/out").includes("before"));
    await run(new Agent(box), "echo after");
    await eventually(() => box.read("~/out").includes("after"));
    assert.equal(box.read("~/out").trim().split("\n").length, 2);
  } finally {
    child.kill();
    await child.status;
  }
});

Deno.test("200 parallel hooks lose and tear no line, across rotations", async () => {
  using box = new Sandbox();
  box.configure({ journal: { maxMegabytes: 1 } });
  const agent = new Agent(box);
  const numbers = Array.from({ length: 200 }, (_, i) => i);
  await Promise.all(numbers.map((i) => run(agent, `echo ${i} ${"x ".repeat(1500)}`)));
  const recorded = (await log(box)).map(({ command }) => Number(command.split(" ")[1]));
  assert.deepEqual(recorded.sort((a, b) => a - b), numbers);
  assert.ok([...Deno.readDirSync(`${box.state}/journal`)].length > 1);
});

Deno.test("audit mode records a denial without blocking, and a skipped hook says nothing", async () => {
  using box = new Sandbox();
  for (const env of [{ CLAWBACK_MODE: "audit" }, { CLAWBACK_SKIP: "protect-files" }]) {
    const reply = await new Agent(box, { env }).ask("Write", { file_path: ".env" });
    assert.equal(reply.raw, undefined);
  }
  const entries = await log(box, "--denied");
  assert.deepEqual(entries.map(({ verdicts }) => verdicts[0].audited), [true]);
});

function receiver(port, respond = () => new Response()) {
  const received = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port, onListen() {} }, async (request) => {
    received.push({ ...await request.json(), key: request.headers.get("x-key") });
    return respond();
  });
  return { received, server, url: `http://127.0.0.1:${server.addr.port}/hook` };
}

/** Couriers outlive their hooks, and would otherwise write into a sandbox as it is removed. */
const couriersAreDone = (box) =>
  eventually(async () => (await box.run(["pgrep", "-f", `deliver ${box.project}`])).code === 1);

Deno.test("a slow webhook gets redacted entries in order, and holds up no hook", async () => {
  using box = new Sandbox();
  const { promise: released, resolve: release } = Promise.withResolvers();
  const { received, server, url } = receiver(0, () => released.then(() => new Response()));
  box.configure({ webhook: { url, headers: { "X-Key": "k" } } });
  // The server answers nothing until both hooks have returned.
  await run(new Agent(box), "TOKEN=hunter2x make");
  await run(new Agent(box, { host: "codex" }), "ls");
  release();
  await eventually(() => received.length === 2);
  await couriersAreDone(box);
  await server.shutdown();
  assert.deepEqual(received.map(({ host, command, key }) => [host, command, key]), [
    ["claude", "TOKEN=[redacted] make", "k"],
    ["codex", "ls", "k"],
  ]);
});

Deno.test("a webhook that is down fails no hook, and catches up later", async () => {
  using box = new Sandbox();
  const gone = receiver(0);
  await gone.server.shutdown();
  box.configure({ webhook: { url: gone.url } });
  const agent = new Agent(box);
  assert.match((await agent.ask("Write", { file_path: ".env" })).block, /env-file/);
  await couriersAreDone(box);
  assert.match((await log(box)).at(-1).errors[0].message, /the webhook at .* did not answer/);

  const { received, server } = receiver(Number(new URL(gone.url).port));
  await run(agent, "ls");
  await eventually(() => received.length === 2);
  await couriersAreDone(box);
  await server.shutdown();
  assert.deepEqual(received.map(({ tool }) => tool), ["Write", "Bash"]);
});
