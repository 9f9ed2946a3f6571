import assert from "node:assert/strict";
import {
  CODEX_HOOKS,
  commandsOf,
  CONFIG,
  group,
  Home,
  SETTINGS,
  snapshot,
} from "../support/installing.ts";
import { addNodeVersion, OLD_BLOCK, OLD_MANIFEST } from "../support/node_version.ts";

const everything = { extras: ["read-guard", "ui-guard"], strictInfra: true, codex: true };

for (const old of [false, true]) {
  const source = old ? "its entries, when its manifest has none" : "its manifest";
  Deno.test(`the Node version is replaced, with the options in ${source}`, async () => {
    using home = new Home();
    addNodeVersion(home, { ...everything, old });
    assert.match((await home.install()).notes.join(), /replaces the Node version/);
    assert.deepEqual(home.json(CONFIG).hooks, { "read-guard": "block", "ui-guard": "warn" });
    assert.equal(home.json(CONFIG).strictInfra, true);
    assert.match(home.read(CODEX_HOOKS), /hook codex/);
    assert.doesNotMatch(JSON.stringify(snapshot(home.home)), /\.[cm]js|v1:|\/hooks"/);
    assert.match(home.read("~/.claude/CLAUDE.md"), /^Mine\.\n\n<!-- clawback:v2:begin/);
    assert.deepEqual((await home.install()).notes, []);
    await home.uninstall();
    assert.deepEqual([home.json(SETTINGS), home.read("~/.claude/CLAUDE.md")], [{}, "Mine.\n"]);
  });
}

Deno.test("a flag beats the Node version's option", async () => {
  using home = new Home();
  addNodeVersion(home, everything);
  await home.install({ codex: false, readGuard: false, guidance: false });
  assert.deepEqual(home.json(CONFIG).hooks, { "ui-guard": "warn" });
  assert.deepEqual(home.json(CODEX_HOOKS), {});
  assert.equal(home.read("~/.claude/CLAUDE.md"), "Mine.\n");
});

Deno.test("only what is provably the Node version's is touched", async () => {
  const mine = [
    "hooks/my-notification.cjs",
    "hooks/guard-read.cjs",
    "hooks/lib/mine.cjs",
    "x/post-edit.cjs",
  ];
  using home = new Home(Object.fromEntries(mine.map((name) => [`~/.claude/${name}`, "mine"])));
  const commands = mine.map((name) => `node "${home.path(`~/.claude/${name}`)}"`);
  addNodeVersion(home, { own: { Stop: commands.map((command) => group(command)) } });
  const manifest = home.json(OLD_MANIFEST);
  manifest.files.push(home.path(`~/.claude/${mine[0]}`), home.path(`~/.claude/${mine[3]}`), 5);
  home.write({ [OLD_MANIFEST]: JSON.stringify(manifest) });
  await home.install();
  for (const name of mine) assert.equal(home.read(`~/.claude/${name}`), "mine");
  assert.deepEqual(commandsOf(home.json(SETTINGS), "Stop").slice(1), commands);
  assert.equal(home.exists(CONFIG), false);
});

Deno.test("a script with a familiar name is the user's when nothing shows otherwise", async () => {
  using home = new Home({ "~/.claude/hooks/notification.cjs": "mine" });
  const command = `node "${home.home}/.claude/hooks/notification.cjs"`;
  home.write({ [SETTINGS]: JSON.stringify({ hooks: { Notification: [group(command)] } }) });
  assert.deepEqual((await home.install()).notes, []);
  assert.equal(commandsOf(home.json(SETTINGS), "Notification")[0], command);
});

Deno.test("without its manifest, the Node version is unregistered but not deleted", async () => {
  using home = new Home();
  addNodeVersion(home);
  Deno.removeSync(home.path(OLD_MANIFEST));
  assert.match((await home.install()).notes.join(), /scripts are left/);
  assert.doesNotMatch(home.read(SETTINGS), /\.cjs/);
  assert.ok(home.exists("~/.claude/hooks/post-edit.cjs"));
});

Deno.test("our Codex hooks take the old ones' places, and any shift is told", async () => {
  for (const [extras, moves] of [[[], false], [["read-guard"], true]]) {
    using home = new Home();
    addNodeVersion(home, { extras, codex: true, own: { PreToolUse: [group("mine")] } });
    const { notes } = await home.install();
    assert.equal(commandsOf(home.json(CODEX_HOOKS), "PreToolUse")[1], "mine");
    assert.equal(/moves 1 hook of your own/.test(notes.join()), moves);
  }
});

Deno.test("uninstall alone leaves the Node version as it is", async () => {
  using home = new Home();
  addNodeVersion(home);
  const before = snapshot(home.home);
  await home.uninstall({ purge: true });
  assert.deepEqual(snapshot(home.home), before);
  assert.ok(home.read("~/.claude/CLAUDE.md").endsWith(OLD_BLOCK));
});

for (
  const [command, isIt] of [
    ["claimcheck hook", true],
    ["npx -y claimcheck@1 hook", true],
    [`python3 "/opt/claimcheck/hooks/stop.py"`, true],
    ["my-claimchecker", false],
  ]
) {
  Deno.test(`${command} is left, and ${isIt ? "called" : "not called"} redundant`, async () => {
    using home = new Home({ [SETTINGS]: JSON.stringify({ hooks: { Stop: [group(command)] } }) });
    assert.equal(/redundant/.test((await home.install()).notes.join()), isIt);
    assert.equal(commandsOf(home.json(SETTINGS), "Stop")[0], command);
  });
}
