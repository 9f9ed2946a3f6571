import assert from "node:assert/strict";
import { readReply } from "../support/agent.ts";
import {
  CODEX_HOOKS,
  commandsOf,
  DOWNLOAD,
  Home,
  SETTINGS,
  snapshot,
} from "../support/installing.ts";
import { BINARY } from "../support/sandbox.ts";

async function askRegistered(home, tool_name, file) {
  const [command] = commandsOf(home.json(SETTINGS), "PreToolUse");
  const tool_input = { file_path: home.path(file) };
  const payload = { hook_event_name: "PreToolUse", cwd: home.project, tool_name, tool_input };
  return readReply(await home.run(["/bin/sh", "-c", command], { stdin: JSON.stringify(payload) }));
}

Deno.test("the options chosen at install take effect, even where CLAWBACK_HOME is lost", async () => {
  using home = new Home();
  const env = { CLAWBACK_HOME: home.path("~/elsewhere") };
  const flags = ["--with-read-guard", "--strict-infra"];
  const preview = await home.clawback(["install", "--dry-run", ...flags], { env });
  assert.equal(home.exists("~/elsewhere"), false);
  const { stdout } = await home.clawback(["install", ...flags], { env });
  const stepsOf = (text) => text.split("\n\n")[0].trimEnd().split("\n").slice(1);
  assert.deepEqual(stepsOf(preview.stdout), stepsOf(stdout));
  assert.match(stdout, /export PATH=.*elsewhere\/bin/);
  assert.ok((await askRegistered(home, "Read", "~/.ssh/id_rsa")).block);
  assert.ok((await askRegistered(home, "Write", ".husky/pre-commit")).block);

  const copy = home.path("~/elsewhere/bin/clawback");
  await home.run([copy, "install", "--no-read-guard"]);
  assert.equal((await askRegistered(home, "Read", "~/.ssh/id_rsa")).block, undefined);
  assert.ok((await askRegistered(home, "Write", ".husky/pre-commit")).block);
  await home.run([copy, "uninstall", "--purge"]);
  assert.deepEqual(["~/elsewhere", "~/.clawback", "~/.claude"].filter(home.exists), []);
});

Deno.test("a dry run tells how the options would stand, and what would be in the way", async () => {
  using home = new Home({ [SETTINGS]: `{"model":5}`, "~/.gemini/settings.json": "{}" });
  await home.install({ uiGuard: true });
  const { stdout } = await home.clawback(["install", "--dry-run", "--with-codex", "--no-guidance"]);
  assert.match(
    stdout,
    /^On: Codex, UI guard\. Off: Copilot CLI, Gemini CLI, read guard, strict infra, guidance\.$/m,
  );
  assert.match(stdout, /Gemini CLI is not guarded[^]*--with-gemini/);
  assert.match(stdout, /ignores this whole file: ~\/\.claude\/settings\.json: "model" must be/);
  assert.match(stdout, /Codex skips .* untrusted/);
});

Deno.test("install says when another build answers to the name on PATH", async () => {
  using home = new Home({ "~/bin/clawback": "#!/bin/sh\n" });
  home.addToPath(home.path("~/bin"));
  assert.match((await home.clawback(["install"])).stdout, /bin\/clawback, which is not this build/);
  home.addToPath(`${home.state}/bin`);
  assert.doesNotMatch((await home.clawback(["install"])).stdout, /PATH/);
});

Deno.test("install mends a copy that has lost its right to run", async () => {
  using home = new Home();
  await home.clawback(["install"]);
  Deno.chmodSync(`${home.state}/bin/clawback`, 0o644);
  await home.clawback(["install"]);
  assert.ok((await askRegistered(home, "Write", ".env")).block);
});

Deno.test("under Homebrew, the hook outlives the version that installed it", async () => {
  using home = new Home();
  const keg = (version) => home.path(`~/brew/Cellar/clawback/${version}`);
  Deno.mkdirSync(`${keg(1)}/bin`, { recursive: true });
  Deno.copyFileSync(BINARY, `${keg(1)}/bin/clawback`);
  home.link("~/brew/opt/clawback", keg(1));
  home.link("~/brew/bin/clawback", `${keg(1)}/bin/clawback`);
  home.write({ [CODEX_HOOKS]: "\ufeff{}", [SETTINGS]: `{"disableAllHooks":true}` });
  const { stdout } = await home.run([home.path("~/brew/bin/clawback"), "install", "--with-codex"]);
  assert.match(stdout, /disableAllHooks[^]*byte order mark[^]*untrusted/);

  Deno.renameSync(keg(1), keg(2));
  Deno.removeSync(home.path("~/brew/opt/clawback"));
  home.link("~/brew/opt/clawback", keg(2));
  assert.ok((await askRegistered(home, "Write", ".env")).block);
  assert.equal(home.exists("~/.clawback/bin"), false);
});

Deno.test("an upgrade works while a hook is running, and does not disturb it", async () => {
  using home = new Home();
  await home.install({}, { from: BINARY });
  const streams = { stdin: "piped", stdout: "piped", env: home.env, clearEnv: true };
  const copy = `${home.state}/bin/clawback`;
  const hook = new Deno.Command(copy, { args: ["hook", "claude"], ...streams }).spawn();
  // It has to be past reading its own file, as a hook that is at work would be.
  const input = hook.stdin.getWriter();
  await input.write(new Uint8Array(1 << 20).fill(0x20));
  await home.install();
  assert.equal(home.read(copy), home.read(DOWNLOAD));
  const call = { tool_name: "Write", tool_input: { file_path: home.path(".env") } };
  await input.write(
    new TextEncoder().encode(JSON.stringify({ hook_event_name: "PreToolUse", ...call })),
  );
  await input.close();
  assert.match(new TextDecoder().decode((await hook.output()).stdout), /"deny"/);
});

for (
  const [name, args, files, code, error] of [
    ["opposite flags", ["install", "--with-codex", "--no-codex"], {}, 64, /contradict/],
    [
      "broken settings",
      ["install"],
      { [SETTINGS]: "{\n,}" },
      1,
      /settings\.json:2: [^]*Nothing was/,
    ],
    [
      "broken settings that hold our hooks",
      ["uninstall"],
      { [SETTINGS]: "{clawback" },
      1,
      /json:1/,
    ],
  ]
) {
  Deno.test(`${args[0]} refuses ${name}`, async () => {
    using home = new Home(files);
    const before = snapshot(home.home);
    const result = await home.clawback(args);
    assert.equal(result.code, code);
    assert.match(result.stderr, error);
    assert.deepEqual(snapshot(home.home), before);
  });
}
