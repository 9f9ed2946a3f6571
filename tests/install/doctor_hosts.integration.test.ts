// What doctor says of a host's files is held against what the real host does with them.
import assert from "node:assert/strict";
import { KNOWN_SETTINGS } from "../../src/hosts/claude/schema.ts";
import { trustHash, trustOf } from "../../src/hosts/codex/trust.ts";
import { examineRegistration } from "../../install/doctor/registration.ts";
import { entriesOf } from "../../install/hooks_file.ts";
import { currentProfile, TARGETS } from "../../install/targets.ts";
import { parseToml } from "../../src/platform/toml.ts";
import { listCodexHooks, trustCodexHooks } from "../support/codex_hooks_list.ts";
import { driveClaude } from "../support/drive_claude.ts";
import { CODEX_HOOKS, DOWNLOAD, group, Home, SETTINGS } from "../support/installing.ts";
import { NODE_MODULES } from "../support/sandbox.ts";

const [claude, codex] = TARGETS;

const CODEX_CONFIG = "~/.codex/config.toml";

async function faultsOf(home, target, { env, cwd = "." } = {}) {
  const place = { machine: home.machine("linux", env), cwd: home.path(cwd) };
  const profile = currentProfile(target, place.machine);
  const { findings } = await examineRegistration(profile, [], place);
  return findings.filter(({ level }) => level === "fault").map(({ message }) => message);
}

const rewrite = (file, change) => (home) => home.write({ [file]: change(home.read(file)) });
const set = (file, more) =>
  rewrite(file, (text) => JSON.stringify({ ...JSON.parse(text), ...more }));
const write = (files) => (home) => home.write(files);
const add = (file, event, added) =>
  rewrite(file, (text) => {
    const settings = JSON.parse(text);
    (settings.hooks[event] ??= []).push(added);
    return JSON.stringify(settings);
  });
const handler = (more) => ({ hooks: [{ type: "command", command: "true", ...more }] });

const off = `{"disableAllHooks":true}`;
const on = `{"disableAllHooks":false}`;
const PROJECT = ".claude/settings.json";
const LOCAL = ".claude/settings.local.json";
const bare = { env: { CLAUDE_CODE_SIMPLE: "1" } };
const modes = ["acceptEdits", "auto", "default", "dontAsk", "manual", "plan", "unheard-of"]
  .map((defaultMode) => [
    `the mode ${defaultMode}`,
    set(SETTINGS, { permissions: { defaultMode } }),
    defaultMode !== "unheard-of",
  ]);

for (
  const [name, change, runs, options = {}] of [
    ["a BOM", rewrite(SETTINGS, (text) => `\ufeff${text}`), true],
    ["unknown keys and a number in env", set(SETTINGS, { zzz: 1, env: { A: 1 } }), true],
    ["a comment", rewrite(SETTINGS, (text) => `// hi\n${text}`), false],
    ["a string for a list", set(SETTINGS, { permissions: { allow: "Bash" } }), false],
    ["a malformed PreToolUse entry", add(SETTINGS, "PreToolUse", handler({ timeout: "5" })), false],
    ["a malformed PermissionRequest entry", add(SETTINGS, "PermissionRequest", {}), false],
    ["a malformed Stop entry", add(SETTINGS, "Stop", handler({ timeout: "5" })), true],
    [
      "an http hook",
      add(SETTINGS, "PreToolUse", { hooks: [{ type: "http", url: "http://127.0.0.1:1/" }] }),
      true,
    ],
    ["disableAllHooks for the user", set(SETTINGS, JSON.parse(off)), false],
    ["disableAllHooks in the project", write({ [PROJECT]: off }), false],
    ["disableAllHooks in local settings", write({ [PROJECT]: on, [LOCAL]: off }), false],
    ["disableAllHooks undone in local settings", write({ [PROJECT]: off, [LOCAL]: on }), true],
    ["disableAllHooks that the project tries to undo", (home) => {
      set(SETTINGS, JSON.parse(off))(home);
      home.write({ [PROJECT]: on });
    }, false],
    ["disableAllHooks in a file that is dropped", write({ [PROJECT]: `${off},` }), true],
    ["the root's project file, from below", write({ [PROJECT]: off }), true, { cwd: "sub" }],
    ["the root's local file, from below", write({ [LOCAL]: off }), false, { cwd: "sub" }],
    ["bare mode", () => {}, false, { env: { CLAUDE_CODE_SIMPLE: "1" } }],
    ["safe mode", () => {}, false, { env: { CLAUDE_CODE_SAFE_MODE: "1" } }],
    ["bare mode in the user's settings", set(SETTINGS, bare), false],
    ["bare mode in the project's settings", write({ [PROJECT]: JSON.stringify(bare) }), true],
    ["a wrong type in an unrelated key", set(SETTINGS, { model: 5 }), false],
    ["no days to keep transcripts", set(SETTINGS, { cleanupPeriodDays: 0 }), false],
    ...modes,
  ]
) {
  Deno.test(`doctor and Claude Code agree that hooks ${runs ? "run" : "do not run"} with ${name}`, async () => {
    using home = new Home({ [DOWNLOAD]: `#!/bin/sh\ntouch "$HOME/ran"\n`, "sub/file": "" });
    home.git("init", "-q");
    await home.install();
    change(home);
    const faults = await faultsOf(home, claude, options);
    await driveClaude({
      bin: `${NODE_MODULES}/.bin/claude`,
      home: home.home,
      cwd: home.path(options.cwd ?? "."),
      env: { PATH: home.env.PATH, ...options.env },
    });
    assert.deepEqual({ host: home.exists("~/ran"), doctor: faults.length === 0 }, {
      host: runs,
      doctor: runs,
    }, faults.join() || undefined);
  });
}

Deno.test("Claude Code rejects a wrong type for each key that doctor knows", async () => {
  const keys = Object.keys(KNOWN_SETTINGS).filter((key) => key !== "hooks");
  const wrong = Object.fromEntries(keys.map((key) => [key, 0.5]));
  using home = new Home({ [SETTINGS]: JSON.stringify(wrong) });
  const env = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" };
  const { stdout } = await home.run([`${NODE_MODULES}/.bin/claude`, "doctor"], { env });
  // Where only the one value is lost, it says that this "was ignored".
  const rejected = [...stdout.matchAll(/settings\.json › (\S+): (?!.*ignored)/g)];
  assert.deepEqual(rejected.map(([, key]) => key).sort(), keys.sort());
  assert.deepEqual(keys.filter((key) => !KNOWN_SETTINGS[key](0.5, key)), []);
});

Deno.test("a relative settings folder is the one that both hosts read", async () => {
  using home = new Home();
  const env = { CLAUDE_CONFIG_DIR: "claude", CODEX_HOME: "codex" };
  Object.assign(home.env, env);
  const { stdout } = await home.clawback(["install", "--with-codex"]);
  assert.match(stdout, /CLAUDE_CONFIG_DIR is a relative path[^]*CODEX_HOME is a relative path/);
  assert.equal((await listCodexHooks(home)).hooks.length, 11);
  await driveClaude({
    bin: `${NODE_MODULES}/.bin/claude`,
    home: home.home,
    cwd: home.project,
    env,
  });
  assert.ok(home.exists("~/.clawback/journal"));
});

const append = (text) => rewrite(CODEX_CONFIG, (config) => `${config}\n${text}\n`);
const featureOff = "[features]\nhooks = false";

for (
  const [name, change, fault] of [
    ["nothing changed", () => {}],
    [
      "an upgrade",
      (home) => (home.write({ [DOWNLOAD]: "#!/bin/newer" }), home.install({ uiGuard: true })),
    ],
    ["a description", set(CODEX_HOOKS, { description: "Mine" })],
    ["an unknown event", add(CODEX_HOOKS, "Notification", 5)],
    ["a null timeout", add(CODEX_HOOKS, "Stop", handler({ timeout: null }))],
    ["no review", write({ [CODEX_CONFIG]: "" }), /untrusted/],
    [
      "a longer timeout",
      rewrite(CODEX_HOOKS, (text) => text.replace(": 600", ": 601")),
      /Stop.*modified/,
    ],
    [
      "a group in front",
      rewrite(
        CODEX_HOOKS,
        (text) => text.replace(`"Stop": [`, `$&${JSON.stringify(group("true"))},`),
      ),
      /Stop.*untrusted/,
    ],
    ["a disabled hook", append("enabled = false"), /disabled/],
    ["the feature off", append(featureOff), /\[features\]/],
    ["the feature off by its old name", append("[features]\ncodex_hooks = false"), /codex_hooks/],
    ["the feature off in an untrusted project", write({ ".codex/config.toml": featureOff })],
    ["the feature off in a trusted project", (home) => {
      home.write({ ".codex/config.toml": featureOff });
      append(`[projects."${home.project}"]\ntrust_level = "trusted"`)(home);
    }, /project.*config\.toml/],
    ["a broken config", append("a = = 1"), /not valid TOML/],
    ["a BOM", rewrite(CODEX_HOOKS, (text) => `\ufeff${text}`), /BOM/],
    ["a trailing comma", rewrite(CODEX_HOOKS, (text) => text.replace(/}\s*$/, ",}")), /comma/],
    ["a schema key", set(CODEX_HOOKS, { $schema: "x" }), /\$schema/],
    ["an http hook", add(CODEX_HOOKS, "Stop", handler({ type: "http" })), /Stop\[1\].*type/],
    ["a string timeout", add(CODEX_HOOKS, "Stop", handler({ timeout: "5" })), /timeout/],
    [
      "a decimal timeout",
      rewrite(CODEX_HOOKS, (text) => text.replace(": 600", ": 600.0")),
      /timeout/,
    ],
  ]
) {
  Deno.test(`doctor and Codex agree that hooks ${fault ? "do not all run" : "run"} with ${name}`, async () => {
    using home = new Home();
    await home.install({ codex: true });
    assert.deepEqual((await trustCodexHooks(home)).warnings, []);
    await change(home);
    const live = (await listCodexHooks(home)).hooks.filter(({ command, enabled, trustStatus }) =>
      command.endsWith("hook codex") && enabled && trustStatus === "trusted"
    );
    assert.equal(live.length === 11, !fault);
    assert.match((await faultsOf(home, codex)).join(), fault ?? /^$/);
  });
}

Deno.test("our trust hash is Codex's, for any entry", async () => {
  const varied = [
    handler(),
    { matcher: "Bash|Edit", ...handler({ command: `'/é "x"/a' \\ 😀`, timeout: 45 }) },
    { matcher: "", ...handler({ statusMessage: "Wait", commandWindows: "other", timeout: 0 }) },
  ];
  const hooks = Object.keys(codex.events).map((event) => [event, varied]);
  using home = new Home({ [CODEX_HOOKS]: JSON.stringify({ hooks: Object.fromEntries(hooks) }) });
  const entries = entriesOf(home.read(CODEX_HOOKS));
  const ours = await Promise.all(entries.map((entry) => trustHash(entry, home.machine())));
  const theirs = (await listCodexHooks(home)).hooks.map(({ currentHash }) => currentHash);
  assert.deepEqual(ours.sort(), theirs.sort());
});

for (const byVariable of [false, true]) {
  Deno.test(`trust is found through a linked ${byVariable ? "CODEX_HOME" : "~/.codex"}`, async () => {
    using home = new Home({ "~/dotfiles/codex/config.toml": "" });
    home.link("~/.codex", "~/dotfiles/codex");
    if (byVariable) home.env.CODEX_HOME = home.path("~/.codex");
    await home.install({ codex: true });
    await trustCodexHooks(home);
    const [entry] = entriesOf(home.read(CODEX_HOOKS));
    const profile = currentProfile(codex, home.machine());
    const config = parseToml(home.read(CODEX_CONFIG));
    assert.equal(await trustOf(entry, profile.folder, config, home.machine()), "trusted");
  });
}
