// Whatever arrives, and whatever is broken, a hook exits 0 and prints nothing or one object.
import assert from "node:assert/strict";
import { Agent, readReply } from "../support/agent.ts";
import { PRODUCT, Sandbox } from "../support/sandbox.ts";

const payload = (box, hook_event_name, fields) =>
  JSON.stringify({ session_id: "s", cwd: box.project, hook_event_name, ...fields });
const editOfEnv = (box) =>
  payload(box, "PreToolUse", { tool_name: "Write", tool_input: { file_path: box.path(".env") } });
const answer = async (box, stdin, host = "claude") =>
  readReply(await box.clawback(["hook", host], { stdin }));

async function faultsInJournal(box) {
  const { stdout } = await box.clawback(["log", "--json"]);
  return stdout.split("\n").filter(Boolean).flatMap((line) => JSON.parse(line).errors ?? []);
}

Deno.test("input that is no event gets silence, and the journal gets the cause", async () => {
  using box = new Sandbox();
  const inputs = ["", editOfEnv(box).slice(0, 60), new Uint8Array([0, 255, 254, 1]), "null", "[1]"];
  for (const stdin of inputs) assert.equal((await answer(box, stdin)).raw, undefined);
  assert.equal((await faultsInJournal(box)).length, inputs.length);
});

Deno.test("a hook with no host, an unknown one or stray options still exits 0", async () => {
  using box = new Sandbox();
  for (const args of [["hook"], ["hook", "other"], ["hook", "--bogus"]]) {
    assert.equal(readReply(await box.clawback(args, { stdin: editOfEnv(box) })).raw, undefined);
  }
  assert.equal((await box.clawback([], { stdin: editOfEnv(box) })).code, 0);
});

Deno.test("wrongly typed fields crash no hook", async () => {
  using box = new Sandbox({ "a.txt": "" });
  const keys = ["session_id", "cwd", "transcript_path", "tool_input", "tool_response", "source"]
    .concat("last_assistant_message", "background_tasks", "stop_hook_active", "prompt", "agent_id");
  const events = ["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"];
  for (const [host, wrong] of [["claude", 7], ["codex", [{ command: null }]]]) {
    const fields = { tool_name: "Bash", ...Object.fromEntries(keys.map((key) => [key, wrong])) };
    for (const event of events) {
      assert.equal((await answer(box, payload(box, event, fields), host)).block, undefined);
    }
  }
  assert.deepEqual(await faultsInJournal(box), []);
});

Deno.test("a payload with a BOM is judged like any other", async () => {
  using box = new Sandbox();
  assert.match((await answer(box, `\ufeff${editOfEnv(box)}\r\n`)).block, /env-file/);
});

Deno.test("a deleted working folder stops no guard", async () => {
  using box = new Sandbox();
  box.write({ ".env": "A=1" });
  const agent = new Agent(box);
  const cwd = box.path("gone/deeper");
  assert.match((await agent.ask("Bash", { command: "rm ../../.env" }, { cwd })).block, /env-file/);
  for (const event of ["SessionStart", "UserPromptSubmit", "Stop"]) {
    assert.equal((await agent.send(event, { cwd })).block, undefined);
  }
  assert.deepEqual(await faultsInJournal(box), []);
});

Deno.test("huge input is judged, and only what is past a limit is turned away", async () => {
  using box = new Sandbox();
  const agent = new Agent(box);
  const heredoc = (target) => `cat > ${target} <<'EOF'\n${"rm -rf / $(x)\n".repeat(400_000)}EOF`;
  assert.equal((await agent.ask("Bash", { command: heredoc("a.txt") })).raw, undefined);
  assert.match((await agent.ask("Bash", { command: heredoc(".env") })).block, /env-file/);
  const nested = `echo ${"$(echo ".repeat(5000)}x${")".repeat(5000)}`;
  assert.match((await agent.ask("Bash", { command: nested })).block, /too-large/);
  await agent.prompt();
  assert.equal((await agent.stop("the tests ".repeat(110_000))).block, undefined);
  assert.deepEqual(await faultsInJournal(box), []);
  assert.ok((await box.clawback(["log", "--json"])).stdout.length < 20_000);
});

Deno.test("a session id that looks like a path writes nothing outside the state folder", async () => {
  using box = new Sandbox();
  const agent = new Agent(box, { session: "../../../project/escaped" });
  await agent.prompt();
  await agent.write("a.txt", "a\n");
  await agent.stop();
  assert.equal((await box.run(["find", box.root, "-name", "escaped*"])).stdout, "");
});

const BROKEN_STATE = {
  "unusable": (box) => {
    box.write({ "~/.clawback": "a file, not a folder" });
    return PRODUCT;
  },
  // Every write to a file fails, as on a full disk.
  "on a full disk": () => ["sh", "-c", `trap '' XFSZ; ulimit -f 0; exec "$@"`, "sh", ...PRODUCT],
};

for (const [condition, breakState] of Object.entries(BROKEN_STATE)) {
  Deno.test(`with the state ${condition}, the guards guard and the gate cannot loop`, async () => {
    using box = new Sandbox({
      ".gitignore": "node_modules\n",
      "tsconfig.json": `{ "compilerOptions": { "types": [], "lib": ["es5"] } }`,
      "a.ts": "export const a = 1;\n",
    });
    box.linkPackages(["typescript"]);
    const product = breakState(box);
    box.clawback = (args, options) => box.run([...product, ...args], options);
    const agent = new Agent(box);
    await agent.prompt();
    assert.match((await agent.write(".env", "A=1")).block, /env-file/);
    assert.match((await agent.ask("Bash", { command: "rm -rf ~" })).block, /recursive-delete/);
    await agent.write("a.ts", `export const a: number = "one";\n`);
    const first = await agent.stop();
    assert.ok(first.block ?? first.warn, "a broken tree must not pass in silence");
    assert.equal((await agent.stop("Done.", { stop_hook_active: true })).block, undefined);
  });
}
