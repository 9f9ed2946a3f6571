// `install --managed`, and how a user's install, doctor and hooks get on with it.
import assert from "node:assert/strict";
import { Agent } from "../support/agent.ts";
import {
  CLAUDE_FILE,
  CODEX_FILE,
  MANAGED_PROGRAM,
  ManagedBox,
  ON_LINUX,
} from "../support/managed.ts";
import { Sandbox } from "../support/sandbox.ts";

async function output(box, args, code = 0) {
  const result = await box.clawback(args);
  assert.equal(result.code, code, result.stdout + result.stderr);
  return result.stdout + result.stderr;
}

const modeOf = (box, name) => Deno.statSync(box.path(name)).mode & 0o777;

Deno.test(
  "a managed install keeps the administrator's settings, and can be taken back",
  ON_LINUX,
  async () => {
    using box = new ManagedBox();
    const theirs = `# Policy\nallowed_approval_policies = ["on-request"]\n`;
    box.write({ [CODEX_FILE]: theirs });
    assert.match(
      await output(box, ["install", "--managed", "--dry-run"]),
      /50-clawback\.json +register/,
    );
    assert.deepEqual([box.exists(CLAUDE_FILE), box.read(CODEX_FILE)], [false, theirs]);

    await box.inside(["sh", "-c", `umask 077; ${MANAGED_PROGRAM} install --managed`]);
    assert.match(box.read(CLAUDE_FILE), /"\/opt\/bin\/clawback hook claude --managed"/);
    assert.deepEqual([CLAUDE_FILE, `${CLAUDE_FILE}/..`].map((it) => modeOf(box, it)), [
      0o644,
      0o755,
    ]);
    assert.ok(box.read(CODEX_FILE).startsWith(theirs) && !box.exists(box.state));
    assert.match(await output(box, ["install", "--managed"]), /Nothing to change/);

    box.write({
      "~/.claude/settings.json": `{ "disableAllHooks": true }`,
      "~/../etc/clawback/config.jsonc": `{ "rules": { "skip-git-hooks": "block" } }`,
      "~/.codex/config.toml": "[features]\nhooks = false\n",
    });
    const doctor = await output(box, ["doctor"]);
    assert.match(
      doctor,
      /claude .*the managed \/etc\/claude-code[^]*codex .*the managed \/etc\/codex/,
    );
    assert.match(await output(box, ["install", "--with-codex"]), /no hooks of your own/);
    assert.equal(box.read("~/.claude/settings.json"), `{ "disableAllHooks": true }`);
    assert.ok(!box.exists("~/.codex/hooks.json"));

    await output(box, ["uninstall", "--managed"]);
    assert.deepEqual([box.exists("~/../etc/claude-code"), box.read(CODEX_FILE)], [false, theirs]);
  },
);

Deno.test(
  "a binary that ordinary users could replace, or not run, is refused",
  ON_LINUX,
  async () => {
    using box = new ManagedBox();
    const cases = [
      ["/opt/bin/clawback", 0o757, /can write to \/opt\/bin\/clawback/],
      ["/opt/bin", 0o775, /can write to \/opt\/bin\./],
      ["/opt", 0o700, /\/opt is closed/],
    ];
    for (const [path, mode, cause] of cases) {
      Deno.chmodSync(box.root + path, mode);
      assert.match(await output(box, ["install", "--managed"], 1), cause);
      Deno.chmodSync(box.root + path, 0o755);
    }
    // Seen from a namespace in which a user has root's place, the binary is that user's.
    const asUser = ["unshare", "--map-user=1000", MANAGED_PROGRAM, "install", "--managed"];
    assert.match((await box.inside(asUser)).stderr, /does not belong to root/);
    // Both ends of the chain are safe.
    Deno.symlinkSync(MANAGED_PROGRAM, box.path("hop"));
    Deno.symlinkSync(box.path("hop"), `${box.root}/opt/clawback`);
    await output(box, ["install", "--managed", "--program", "/opt/clawback"], 1);
    assert.ok(!box.exists(CLAUDE_FILE) && !box.exists(CODEX_FILE));
  },
);

Deno.test("an agent cannot take the hooks out of the managed settings", ON_LINUX, async () => {
  using box = new ManagedBox();
  await output(box, ["install", "--managed"]);
  const byHand = { type: "command", command: `${MANAGED_PROGRAM} hook codex` };
  box.write({
    "~/../etc/codex/hooks.json": JSON.stringify({ hooks: { Stop: [{ hooks: [byHand] }] } }),
  });
  // That rule would refuse some of these for another reason, and a user may lift it.
  box.configure({ rules: { "recursive-delete": "off" } });
  box.clawback = (args, options) => box.inside([MANAGED_PROGRAM, ...args, "--managed"], options);
  const agent = new Agent(box);
  const write = (file_path, content) => agent.ask("Write", { file_path, content });
  const [claude, codex] = [CLAUDE_FILE, CODEX_FILE].map((name) => name.replace("~/..", ""));

  const refused = [
    await write(claude, "{}"),
    await write(codex, box.read(CODEX_FILE).replace("hooks = true", "hooks = false")),
    await write("/etc/codex/hooks.json", "{}"),
    await write("/etc/claude-code/managed-settings.json", `{ "disableAllHooks": true }`),
    await write("/etc/clawback/config.jsonc", "{}"),
  ];
  const commands = [
    `sudo rm ${codex}`,
    `sudo sed -i /clawback/d ${codex}`,
    "sudo rm -r /etc/claude-code/managed-settings.d",
    "sudo mv /etc/codex /etc/codex.off",
    "sudo clawback uninstall --managed",
  ];
  for (const command of commands) refused.push(await agent.ask("Bash", { command }));
  refused.forEach(({ block }, i) => assert.match(block ?? `${i} passed`, /self-protection/));
  assert.equal((await write(codex, `model = "a"\n${box.read(CODEX_FILE)}`)).block, undefined);
});

Deno.test("a user's hook gives way only while a managed one runs", ON_LINUX, async () => {
  using box = new ManagedBox({ "package-lock.json": "{}\n" });
  await output(box, ["install", "--with-codex"]);
  const trusted = box.read("~/.codex/hooks.json");
  await output(box, ["install", "--managed"]);
  await output(box, ["install"]);
  assert.equal(box.read("~/.codex/hooks.json"), trusted);

  const denies = async (words, session_id, env) => {
    const call = {
      tool_name: "Write",
      tool_input: { file_path: "package-lock.json", content: "" },
    };
    const stdin = JSON.stringify({
      hook_event_name: "PreToolUse",
      session_id,
      cwd: box.project,
      ...call,
    });
    return (await box.inside(words, { stdin, env })).stdout.includes("deny");
  };
  const own = [`${box.state}/bin/clawback`, "hook", "claude"];
  const managed = [MANAGED_PROGRAM, "hook", "claude", "--managed"];
  // A host starts both at once, and either may be the quicker.
  assert.equal(await denies(managed, "a", { CLAWBACK_PROBE: "1" }), true);
  assert.equal(await denies(own, "a"), false);
  assert.deepEqual(await Promise.all([denies(own, "d"), denies(managed, "d")]), [false, true]);
  assert.equal((await box.journal()).length, 2);

  // Where the host ignores the managed files, not even the first call goes unguarded.
  assert.deepEqual([await denies(own, "ignored"), await denies(own, "ignored")], [true, true]);

  const byHand = box.read(CLAUDE_FILE).replaceAll(" --managed", "");
  box.write({ [CLAUDE_FILE]: byHand });
  assert.deepEqual([await denies(own, "b"), await denies(managed.slice(0, 3), "b")], [false, true]);
  box.write({ [CLAUDE_FILE]: byHand.replaceAll("/opt/bin", "/opt/gone") });
  assert.equal(await denies(own, "c"), true);
});

Deno.test("the files can be written to a folder, for any system", async () => {
  using box = new Sandbox({}, { git: false });
  const claude = "ClaudeCode/managed-settings.d/50-clawback.json";
  await output(box, ["install", "--managed", "--output", "win", "--os", "windows"]);
  assert.equal(
    JSON.parse(box.read(`win/Program Files/${claude}`)).hooks.Stop[0].hooks[0].command,
    "C:/'Program Files/Clawback/clawback.exe' hook claude --managed",
  );
  assert.match(box.read("win/ProgramData/OpenAI/Codex/requirements.toml"), /hook codex --managed/);

  const mac = ["install", "--managed", "--output", "mac", "--os", "macos"];
  assert.match(await output(box, [...mac, "--program", "/Users/me/clawback"], 1), /\/Users/);
  const windows = ["install", "--managed", "--output", "win", "--os", "windows", "--program"];
  assert.match(await output(box, [...windows, "C:/Tools/clawback.exe"], 1), /ordinary users/);
  await output(box, [...mac, "--without-codex"]);
  assert.ok(box.exists(`mac/Library/Application Support/${claude}`) && !box.exists("mac/etc"));
  await output(box, ["install", "--output", "x"], 64);
  await output(box, [...mac, "--with-read-guard"], 64);
});
