import assert from "node:assert/strict";
import {
  CODEX_HOOKS,
  commandsOf,
  CONFIG,
  DOWNLOAD,
  group,
  Home,
  SETTINGS,
  snapshot,
} from "../support/installing.ts";
import { testNeeding } from "../support/systems.ts";

const own = { model: "opus", hooks: { Stop: [group("say done")] }, env: { KEY: "sk-secret" } };
const pretty = JSON.stringify(own, null, 2);
const utf16 = (text) =>
  new Uint8Array(Uint16Array.from(`\ufeff${text}`, (c) => c.charCodeAt(0)).buffer);
const latin1 = (text) => Uint8Array.from(text, (c) => c.charCodeAt(0));

Deno.test("install registers each event once, with fixed timeouts and no matcher", async () => {
  using home = new Home();
  await home.install({ codex: true, readGuard: true });
  const shared = {
    SessionStart: 30,
    UserPromptSubmit: 30,
    PreToolUse: 30,
    PostToolUse: 120,
    Stop: 600,
    SubagentStop: 30,
    PreCompact: 30,
  };
  const hosts = [
    [SETTINGS, "claude", { PostToolUseFailure: 30, Notification: 30, SessionEnd: 30 }],
    [CODEX_HOOKS, "codex", {
      PermissionRequest: 30,
      SubagentStart: 30,
      Interrupt: 3,
      SessionEnd: 3,
    }],
  ];
  for (const [file, host, events] of hosts) {
    const command = `${home.program} hook ${host}`;
    const hooks = Object.entries({ ...shared, ...events })
      .map(([event, timeout]) => [event, [{ hooks: [{ type: "command", command, timeout }] }]]);
    assert.deepEqual(home.json(file), { hooks: Object.fromEntries(hooks) });
  }
});

for (
  const [name, files] of Object.entries({
    "no files": {},
    "empty files": { [SETTINGS]: "", [CODEX_HOOKS]: " \n", "~/.claude/CLAUDE.md": "" },
    "empty objects": { [SETTINGS]: "{ }", [CODEX_HOOKS]: `{"hooks":{\n}}` },
    "an empty list": { [SETTINGS]: `{\n  "hooks": { "Stop": [ ], "Other": [] }\n}\n` },
    "one line": { [SETTINGS]: JSON.stringify(own), "~/.claude/CLAUDE.md": "No line end" },
    "a BOM, tabs and CRLF": {
      [SETTINGS]: `\ufeff${JSON.stringify(own, null, "\t")}\n`.replaceAll("\n", "\r\n"),
      "~/.codex/AGENTS.md": "\ufeff# Mine\r\n\r\n",
    },
    "UTF-16": { [SETTINGS]: utf16(pretty), "~/.claude/CLAUDE.md": utf16("Café\r\n") },
    "Latin-1": { [SETTINGS]: latin1(`{"a":"Café"}`), "~/.claude/CLAUDE.md": latin1("Café\n") },
    "a repeated key": { [SETTINGS]: `{"hooks":{"Stop":[]},"hooks":{},"big":12345678901234567890}` },
    "a lone marker": { "~/.claude/CLAUDE.md": "<!-- clawback:v2:begin -->\nMine\n" },
  })
) {
  Deno.test(`installs equal one, and uninstall restores every byte, with ${name}`, async () => {
    using home = new Home(files);
    const before = snapshot(home.home);
    await home.install({ codex: true });
    const installed = snapshot(home.home);
    assert.equal(commandsOf(home.json(CODEX_HOOKS), "Stop").length, 1);
    for (let i = 0; i < 2; i++) assert.deepEqual((await home.install()).changes.steps, []);
    assert.deepEqual(snapshot(home.home), installed);
    await home.uninstall();
    assert.deepEqual(snapshot(home.home), before);
  });
}

Deno.test("install writes in the file's own style", async () => {
  const styled = (value) => `\ufeff${JSON.stringify(value, null, "\t")}\n`.replaceAll("\n", "\r\n");
  using home = new Home({ [SETTINGS]: styled(own), "~/.claude/CLAUDE.md": "Mine\r\n" });
  await home.install();
  assert.equal(home.read(SETTINGS), styled(home.json(SETTINGS)));
  assert.doesNotMatch(home.read("~/.claude/CLAUDE.md"), /[^\r]\n/);
});

testNeeding(["modes"], "modes, symlinks and hard links survive", async () => {
  using home = new Home({ "~/dotfiles/settings.json": pretty, [CODEX_HOOKS]: "{}" });
  Deno.chmodSync(home.path("~/dotfiles/settings.json"), 0o640);
  home.link(SETTINGS, "~/dotfiles/settings.json");
  home.link("~/.claude/CLAUDE.md", "~/dotfiles/not-yet.md");
  Deno.linkSync(home.path(CODEX_HOOKS), home.path("~/dotfiles/hooks.json"));
  const before = snapshot(home.home);
  await home.install({ codex: true });
  const after = snapshot(home.home);
  assert.equal(after[".claude/settings.json"], before[".claude/settings.json"]);
  assert.match(after["dotfiles/settings.json"], /^100640 [^]*hook claude/);
  assert.match(after["dotfiles/hooks.json"], /hook codex/);
  await home.uninstall();
  assert.deepEqual(snapshot(home.home), before);
});

testNeeding(
  ["links"],
  "one guidance file under two names gets one block, until neither wants it",
  async () => {
    using home = new Home({ "~/.claude/CLAUDE.md": "Mine\n" });
    home.link("~/.codex/AGENTS.md", "~/.claude/CLAUDE.md");
    const blocks = () => home.read("~/.claude/CLAUDE.md").split(":begin").length - 1;
    await home.install({ codex: true });
    assert.equal(blocks(), 1);
    await home.install({ codex: false });
    assert.equal(blocks(), 1);
    await home.install({ guidance: false });
    assert.equal(home.read("~/.claude/CLAUDE.md"), "Mine\n");
  },
);

Deno.test("nothing from the user's settings is stored", async () => {
  using home = new Home({ [SETTINGS]: pretty });
  await home.install();
  assert.doesNotMatch(JSON.stringify(snapshot(home.state)), /sk-secret|say done/);
});

Deno.test("uninstall takes only our entries from files that were edited since", async () => {
  const lookAlikes = [
    "my-clawback hook claude",
    "clawback-notify hook claude",
    "echo clawback hook claude",
    "clawback log --since 1h",
    "clawback hook claude | tee log",
  ];
  using home = new Home({
    [SETTINGS]: JSON.stringify({ hooks: { Stop: lookAlikes.map((c) => group(c)) } }),
  });
  await home.install();
  const edited = { ...home.json(SETTINGS), model: "haiku" };
  edited.hooks.PreToolUse[0].hooks.push({ type: "command", command: "mine" });
  home.write({
    [SETTINGS]: JSON.stringify(edited, null, 4),
    "~/.claude/CLAUDE.md": `Above\n\n${home.read("~/.claude/CLAUDE.md")}\nBelow\n`,
  });
  await home.uninstall();
  const hooks = { Stop: lookAlikes.map((c) => group(c)), PreToolUse: [group("mine")] };
  assert.equal(home.read(SETTINGS), JSON.stringify({ hooks, model: "haiku" }, null, 4));
  assert.equal(home.read("~/.claude/CLAUDE.md"), "Above\n\nBelow\n");
});

Deno.test("install repairs entries that are doubled, narrowed or out of date, in place", async () => {
  const old = "/gone/clawback hook claude";
  const hooks = {
    PreToolUse: [group(old, "Bash"), group("mine"), group(old)],
    PostCompact: [group(old)],
  };
  using home = new Home({ [SETTINGS]: JSON.stringify({ hooks }) });
  await home.install();
  const settings = home.json(SETTINGS);
  assert.deepEqual(commandsOf(settings, "PreToolUse"), [
    `${home.program} hook claude`,
    "mine",
  ]);
  assert.equal(settings.hooks.PreToolUse[0].matcher, undefined);
  assert.equal(settings.hooks.PostCompact, undefined);
});

for (
  const [name, file, text, error] of [
    ["a trailing comma", SETTINGS, `{\n  "a": 1,\n}`, /settings\.json:3: .*comma/],
    ["a comment", CODEX_HOOKS, `{\n// no\n}`, /hooks\.json:2: comments/],
    ["a list", SETTINGS, "[]", /settings\.json:1: the file must be an object/],
    ["hooks of the wrong type", SETTINGS, `{\n"hooks": []}`, /:2: "hooks" must be an object/],
    ["an event of the wrong type", SETTINGS, `{"hooks":\n{"Stop":{}}}`, /:2: "hooks.Stop" must/],
    ["endless nesting", SETTINGS, "[".repeat(200_000), /nested too deeply/],
    ["a huge file", SETTINGS, " ".repeat(9 << 20), /larger than 8 MB/],
    ["a broken config", CONFIG, `{\n\n"hooks" {}}`, /config\.jsonc:3: a colon/],
    ["a folder for a file", "~/.codex/AGENTS.md/x", "", /AGENTS\.md is not a regular file/],
    [
      "a file for a folder",
      "~/.codex",
      "",
      /hooks\.json cannot be read|cannot change .*hooks\.json/,
    ],
    ["another program's manifest", "~/.clawback/manifest.json", `{"name":"x"}`, /another program/],
  ]
) {
  Deno.test(`install refuses ${name}, and changes nothing anywhere`, async () => {
    using home = new Home({ [file]: text });
    const before = snapshot(home.home);
    await assert.rejects(home.install({ codex: true, uiGuard: true }), error);
    assert.deepEqual(snapshot(home.home), before);
  });
}

for (
  const [name, env, error, os = "linux"] of [
    ["no home", { HOME: undefined }, /neither HOME nor CLAWBACK_HOME is set/],
    ["no profile", { HOME: undefined, USERPROFILE: undefined }, /neither USERPROFILE/, "windows"],
    ["a ~ that no host expands", { CODEX_HOME: "~/codex" }, /CODEX_HOME starts with ~/],
    ["a backslash", { CLAWBACK_HOME: "~/CORP\\zoe" }, /CLAWBACK_HOME holds a backslash/],
  ]
) {
  Deno.test(`install refuses an environment with ${name}`, async () => {
    using home = new Home();
    const before = snapshot(home.home);
    await assert.rejects(home.install({ codex: true }, { env, os }), error);
    assert.deepEqual(snapshot(home.home), before);
  });
}

Deno.test("a broken file of a host that was not asked for is no obstacle", async () => {
  using home = new Home({ [CODEX_HOOKS]: "{,}" });
  const before = snapshot(home.home);
  await home.install();
  await home.uninstall();
  assert.deepEqual(snapshot(home.home), before);
});

Deno.test("a dry run changes nothing, and plans what install then does", async () => {
  using home = new Home({ [SETTINGS]: pretty });
  const before = snapshot(home.home);
  const preview = await home.install({ codex: true }, { dryRun: true });
  assert.deepEqual(snapshot(home.home), before);
  assert.deepEqual((await home.install({ codex: true })).changes.steps, preview.changes.steps);
});

Deno.test("options are remembered, never registered, and can each be turned off", async () => {
  using home = new Home();
  await home.install({ readGuard: false });
  assert.equal(home.exists(CONFIG), false);
  const settings = home.read(SETTINGS);
  const all = (on) => ({ codex: on, readGuard: on, uiGuard: on, strictInfra: on, guidance: !on });
  await home.install(all(true));
  await home.install();
  assert.deepEqual(home.json(CONFIG), {
    $schema: "./config.schema.json",
    version: 1,
    hooks: { "read-guard": "block", "ui-guard": "warn" },
    strictInfra: true,
  });
  assert.deepEqual([CODEX_HOOKS, "~/.claude/CLAUDE.md"].map(home.exists), [true, false]);
  assert.equal(home.read(SETTINGS), settings);
  await home.install(all(false));
  await home.install();
  assert.deepEqual(home.json(CONFIG).hooks, { "read-guard": "off", "ui-guard": "off" });
  assert.equal(home.json(CONFIG).strictInfra, false);
  assert.deepEqual(["~/.codex", "~/.claude/CLAUDE.md"].map(home.exists), [false, true]);
});

for (
  const [before, after] of [
    [`{\n  "version": 1 // why\n}\n`, `{\n  "version": 1, // why\n  "strictInfra": true\n}\n`],
    [`{\n  "version": 1, // why\n}\n`, `{\n  "version": 1, // why\n  "strictInfra": true\n}\n`],
    [`{\n  "version": 1,\n}\n`, `{\n  "version": 1,\n  "strictInfra": true,\n}\n`],
    [`{ "version": 1 // why\n}`, `{ "version": 1, // why\n"strictInfra": true\n}`],
    [`{\n  // later\n}`, `{\n  // later\n  "strictInfra": true\n}`],
    [`{ /* a */ "strictInfra": false /* b */ }`, `{ /* a */ "strictInfra": true /* b */ }`],
  ]
) {
  Deno.test(`the config keeps its comments: ${JSON.stringify(before)}`, async () => {
    using home = new Home({ [CONFIG]: before });
    await home.install({ strictInfra: true });
    assert.equal(home.read(CONFIG), after);
  });
}

Deno.test("each settings folder that was installed into is cleaned by one uninstall", async () => {
  using home = new Home();
  const before = snapshot(home.home);
  const env = {
    CLAUDE_CONFIG_DIR: home.path("~/work/claude"),
    CODEX_HOME: home.path("~/work/codex"),
  };
  await home.install({ codex: true }, { env });
  assert.deepEqual(["~/.claude", "~/.codex"].map(home.exists), [false, false]);
  await home.install();
  assert.match(home.read("~/work/claude/settings.json"), /hook claude/);
  assert.match(home.read("~/work/codex/hooks.json"), /hook codex/);
  await home.uninstall();
  assert.deepEqual(snapshot(home.home), before);
});

Deno.test("a path with accents is registered rightly in a file that is not UTF-8", async () => {
  using home = new Home({ [SETTINGS]: latin1(`{"a":"Café"}`) });
  await home.install({}, { env: { CLAWBACK_HOME: home.path("~/état ☃") } });
  const [{ command }] = JSON.parse(home.read(SETTINGS)).hooks.Stop[0].hooks;
  assert.match(command, /état ☃/);
});

Deno.test("with the manifest lost, install keeps Codex and uninstall finds our entries", async () => {
  using home = new Home({ [SETTINGS]: pretty });
  await home.install({ codex: true });
  home.write({ "~/.clawback/manifest.json": `{"product":"claw` });
  assert.equal((await home.install()).options.codex, true);
  Deno.removeSync(home.path("~/.clawback/manifest.json"));
  await home.uninstall();
  assert.equal(home.read(SETTINGS), pretty);
  assert.deepEqual(home.json(CODEX_HOOKS), {});
});

Deno.test("the user's Codex hooks keep their positions, or the user is told", async () => {
  using home = new Home({ [CODEX_HOOKS]: JSON.stringify({ hooks: { Stop: [group("first")] } }) });
  assert.deepEqual((await home.install({ codex: true })).notes, []);
  const edited = home.json(CODEX_HOOKS);
  edited.hooks.Stop[1].hooks[0].timeout = 5;
  edited.hooks.Stop.push(group("last"));
  home.write({ [CODEX_HOOKS]: JSON.stringify(edited) });
  assert.deepEqual((await home.install()).notes, []);
  assert.equal(commandsOf(home.json(CODEX_HOOKS), "Stop")[2], "last");
  assert.match((await home.uninstall()).notes.join(), /moves 1 hook of your own/);
});

for (
  const [name, os, from, links, registered] of [
    ["Homebrew", "darwin", "~/brew/bin/clawback", {
      "~/brew/bin/clawback": "~/brew/Cellar/clawback/1.0/bin/clawback",
      "~/brew/opt/clawback": "~/brew/Cellar/clawback/1.0",
    }, "~/brew/opt/clawback/bin/clawback"],
    ["a Homebrew cask", "darwin", "~/brew/bin/clawback", {
      "~/brew/bin/clawback": "~/brew/Caskroom/clawback/1.0/clawback",
    }, "~/brew/bin/clawback"],
    ["scoop", "windows", "~/scoop/apps/clawback/1.0/clawback.exe", {
      "~/scoop/apps/clawback/current": "~/scoop/apps/clawback/1.0",
    }, "~/scoop/apps/clawback/current/clawback.exe"],
    [
      "scoop with no junction",
      "windows",
      "~/scoop/apps/clawback/1.0/clawback.exe",
      {},
      "~/scoop/shims/clawback.exe",
    ],
  ]
) {
  const title = `under ${name}, install registers the lasting path and drops its own copy`;
  testNeeding(Object.keys(links).length > 0 ? ["links"] : [], title, async () => {
    using home = new Home({
      "~/brew/Cellar/clawback/1.0/bin/clawback": "",
      "~/brew/Caskroom/clawback/1.0/clawback": "",
      "~/scoop/apps/clawback/1.0/clawback.exe": "",
      "~/scoop/shims/clawback.exe": "",
    });
    for (const [link, target] of Object.entries(links)) home.link(link, target);
    await home.install({}, { os });
    await home.install({}, { os, from });
    assert.deepEqual(commandsOf(home.json(SETTINGS), "Stop"), [
      `${home.path(registered)} hook claude`,
    ]);
    assert.equal(home.exists("~/.clawback/bin"), false);
    await home.uninstall({ os });
    assert.ok(home.exists(registered));
  });
}

for (const [os, name] of [["linux", "clawback"], ["windows", "clawback.exe"]]) {
  Deno.test(`an upgrade on ${os} replaces the program and nothing else`, async () => {
    using home = new Home();
    await home.install({ codex: true }, { os });
    home.write({ [DOWNLOAD]: "#!/bin/zh\n" });
    const { changes } = await home.install({}, { os });
    assert.deepEqual(changes.steps.map(({ kind }) => kind), ["copy"]);
    assert.deepEqual(Object.keys(snapshot(`${home.state}/bin`)), [name]);
    assert.equal(home.read(`~/.clawback/bin/${name}`), "#!/bin/zh\n");
  });
}

const FINGERPRINT = "0123456789abcdef";
const records = (folder) => ({
  [`${folder}/config.jsonc`]: "{}",
  [`${folder}/trusted.json`]: `{"v":1,"files":{}}`,
  [`${folder}/journal/2026-01-01.000.jsonl`]: "",
  [`${folder}/sessions/claude-a-${FINGERPRINT}/turn.json`]: "",
  [`${folder}/caches/gate-app-${FINGERPRINT}/index`]: "",
});

Deno.test("uninstall keeps the config and the journal, unless it purges", async () => {
  using home = new Home(records("~/.clawback"));
  await home.install();
  await home.uninstall();
  assert.ok(Object.keys(records("~/.clawback")).every(home.exists));
  await home.uninstall({ purge: true });
  assert.equal(home.exists("~/.clawback"), false);
});

Deno.test("a purge leaves what is not Clawback's in a shared folder", async () => {
  const others = ["notes.md", "bin/tool", "journal/diary.md", "sessions/2026/a", "caches/pip/a"];
  using home = new Home(Object.fromEntries(others.map((name) => [`~/data/${name}`, "mine"])));
  const before = snapshot(home.home);
  const env = { CLAWBACK_HOME: home.path("~/data") };
  await home.install({}, { env });
  home.write(records("~/data"));
  await home.uninstall({ purge: true, env });
  assert.deepEqual(snapshot(home.home), before);
});
