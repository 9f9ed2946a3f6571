// From source to a denied edit, by both ways that people take. All building happens in a clone, as
// other tests are using this checkout's dist.
import assert from "node:assert/strict";
import { remove } from "../../src/platform/files.ts";
import { findProgram } from "../../src/platform/process.ts";
import { VERSION } from "../../src/platform/self.ts";
import { readReply } from "../support/agent.ts";
import { trustCodexHooks } from "../support/codex_hooks_list.ts";
import { ROOT, Sandbox } from "../support/sandbox.ts";

async function succeed(box, command, options) {
  const { code, stdout, stderr } = await box.run(command, options);
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

/** A machine with a shell and the few programs that install.sh uses: no Node, Deno, git or curl. */
function bareMachine() {
  const box = new Sandbox({}, { git: false });
  Deno.mkdirSync(box.path("~/bin"));
  const programs = "sh cat dirname getconf grep gzip mktemp rm sed sha256sum tar tr uname wc";
  for (const name of programs.split(" ")) {
    Deno.symlinkSync(findProgram(name, box.machine()), box.path(`~/bin/${name}`));
  }
  box.env = { HOME: box.home, PATH: box.path("~/bin") };
  return box;
}

/** Runs what is registered, as Claude Code would. */
async function assertGuarded(box) {
  const { command } = JSON.parse(box.read("~/.claude/settings.json")).hooks.PreToolUse[0].hooks[0];
  const stdin = JSON.stringify({
    hook_event_name: "PreToolUse",
    session_id: "test",
    cwd: box.project,
    tool_name: "Write",
    tool_input: { file_path: box.path(".env"), content: "KEY=1" },
  });
  assert.match(readReply(await box.run(["sh", "-c", command], { stdin })).block, /\.env/);
}

/** The README's steps after `install --with-codex`. */
async function assertReadmeHolds(box) {
  const inShell = (line) => ["sh", "-c", `PATH=~/.clawback/bin:$PATH; ${line}`];
  assert.match(box.read("~/.claude/CLAUDE.md"), /clawback:v2:begin/);
  assert.match((await box.run(inShell("clawback doctor"))).stdout, /fault +codex .*untrusted/);
  await trustCodexHooks(box);
  assert.match(await succeed(box, inShell("clawback doctor")), /The hooks are live/);
  await assertGuarded(box);
  await succeed(box, inShell("clawback uninstall"));
  assert.deepEqual(["~/.claude", "~/.codex/hooks.json", box.state + "/bin"].filter(box.exists), []);
}

Deno.test("from a git URL to a denied edit", async (t) => {
  using box = new Sandbox({}, { git: false });
  // The files as they are now, committed or not.
  box.git("init", "--quiet", "--bare", "origin.git");
  const origin = [`--git-dir=${box.path("origin.git")}`, `--work-tree=${ROOT}`];
  box.git(...origin, "add", "--all");
  box.git(...origin, "commit", "--quiet", "--message=Snapshot");
  box.git("clone", "--quiet", `file://${box.path("origin.git")}`, "clone");
  // Tests have no network, so the clone borrows what ./dev would fetch.
  Deno.symlinkSync(`${ROOT}/.tools`, box.path("clone/.tools"));
  const dev = (...args) =>
    succeed(box, ["sh", "-c", `./dev "$@"`, "sh", ...args], { cwd: "clone" });
  const release = box.path("clone/dist/release");

  await t.step("./dev install guards, and goes on guarding without the build", async () => {
    await dev("install", "--with-codex");
    remove(box.path("clone/dist"));
    await assertReadmeHolds(box);
  });

  const archive = (await dev("deno", "task", "package")).match(/clawback-\S+\.tar\.gz/)[0];

  await t.step("the archive, unpacked by hand on a bare machine, guards", async () => {
    using bare = bareMachine();
    Deno.mkdirSync(bare.path("~/download"));
    await succeed(bare, ["tar", "-xzf", `${release}/${archive}`], { cwd: "~/download" });
    await succeed(bare, [bare.path("~/download/clawback"), "install"]);
    remove(bare.path("~/download"));
    await assertGuarded(bare);
  });

  await t.step("install.sh, from the folder on a bare machine, guards", async () => {
    using bare = bareMachine();
    const said = await succeed(bare, ["sh", `${release}/install.sh`]);
    assert.ok(said.startsWith(`Verified clawback-${VERSION}-linux-`), said);
    await assertGuarded(bare);
  });

  await t.step("the archive passes the README's steps", async () => {
    using other = new Sandbox();
    await succeed(other, ["sh", `${release}/install.sh`, "--with-codex"]);
    await assertReadmeHolds(other);
  });

  await t.step("the archive passes the smoke test that the workflows run", async () => {
    const said = await dev("deno", "run", "--allow-all", "install/release/main.ts", "smoke");
    assert.match(said, /installed, denied an edit of \.env, and uninstalled/);
  });
});
