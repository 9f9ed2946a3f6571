import assert from "node:assert/strict";
import { managedObstacles as claudePolicy } from "../../src/hosts/claude/setup.ts";
import { managedObstacles as codexPolicy } from "../../src/hosts/codex/obstacles.ts";
import { Agent } from "../support/agent.ts";
import { CONFIG, Home, SETTINGS, snapshot } from "../support/installing.ts";
import { BINARY, CONDA_BIN, Sandbox } from "../support/sandbox.ts";

const COPY = "~/.clawback/bin/clawback";

/** Installed, with a link where the copy would be, which spares 140 MB a test. */
async function installed(files, choices) {
  const home = new Home(files);
  await home.install(choices);
  Deno.removeSync(home.path(COPY));
  home.link(COPY, BINARY);
  return home;
}

async function doctor(home, options) {
  const { code, stdout, stderr } = await home.clawback(["doctor", "--json"], options);
  assert.equal(stderr, "");
  const { ok, findings } = JSON.parse(stdout);
  const at = (wanted) =>
    findings.filter(({ level }) => level === wanted).map(({ message }) => message).join("\n");
  assert.deepEqual([code, ok], at("fault") ? [1, false] : [0, true]);
  assert.ok(findings.every(({ level, fix }) => level !== "fault" || fix));
  return { ok: at("ok"), note: at("note"), fault: at("fault") };
}

const program = (script) => (home) => {
  Deno.removeSync(home.path(COPY));
  home.write({ [COPY]: script });
};
const replying = (reply) => program(`#!/bin/sh\necho '${JSON.stringify(reply)}'\n`);
const settings = (change) => (home) => {
  const value = home.json(SETTINGS);
  change(value, value.hooks.PreToolUse[0]);
  home.write({ [SETTINGS]: JSON.stringify(value) });
};
const write = (files) => (home) => home.write(files);
const variable = (name, value) => (home) => home.env[name] = value;
const version = (number) => (home) => {
  home.write({ "~/bin/claude": `#!/bin/sh\necho "${number} (Claude Code)"\n` });
  home.addToPath(home.path("~/bin"));
};
const execForm = (home) =>
  settings((_, { hooks: [ours] }) => {
    Object.assign(ours, { command: home.path(COPY), args: ["hook", "claude"] });
  })(home);
const deny = {
  hookEventName: "PreToolUse",
  permissionDecision: "deny",
  permissionDecisionReason: "No",
};

Deno.test("a sound install has no fault, and doctor leaves no mark", async () => {
  using home = await installed();
  const before = snapshot(home.home);
  const { ok, note, fault } = await doctor(home);
  assert.equal(fault, "");
  assert.match(ok, /answers correctly in sh, bash/);
  assert.match(note, /not on PATH[^]*not called a hook yet/);
  assert.deepEqual(snapshot(home.home), before);
});

for (
  const [name, level, pattern, ...changes] of [
    ["a missing program", "fault", /is missing/, (home) => Deno.removeSync(home.path(COPY))],
    ["a program that cannot run", "fault", /not executable/, program("")],
    [
      "a program that crashes",
      "fault",
      /exited with 3 \(boom/,
      program("#!/bin/sh\necho boom >&2; exit 3"),
    ],
    ["a program that says nothing", "fault", /no denial/, program("#!/bin/sh\n")],
    [
      "text before the reply",
      "fault",
      /not one JSON/,
      program(`#!/bin/sh\necho hi; exec ${BINARY} "$@"`),
    ],
    [
      "a null in the reply",
      "fault",
      /wrong reply to an edit/,
      replying({ hookSpecificOutput: deny, systemMessage: null }),
    ],
    [
      "a program that denies all",
      "fault",
      /wrong reply to a command/,
      replying({ hookSpecificOutput: deny }),
    ],
    ["another build", "note", /different build/, program(`#!/bin/sh\nexec ${BINARY} "$@"`)],
    ["a missing event", "fault", /Stop is missing/, settings(({ hooks }) => delete hooks.Stop)],
    ["a matcher", "fault", /narrowed/, settings((_, ours) => ours.matcher = "Read")],
    ["an async guard", "fault", /async/, settings((_, ours) => ours.hooks[0].async = true)],
    ["a doubled hook", "note", /twice/, settings(({ hooks }, ours) => hooks.PreToolUse.push(ours))],
    ["a host that is too old", "fault", /1\.0\.128 is too old/, version("1.0.128")],
    ["a host that is new enough", "ok", /2\.1\.138 is on PATH/, version("2.1.138")],
    ["a host that drops args", "fault", /too old/, version("2.1.138"), execForm],
    ["the exec form", "ok", /in its own process/, execForm],
    [
      "a skipped hook",
      "fault",
      /CLAWBACK_SKIP.*shell-guard/,
      variable("CLAWBACK_SKIP", "shell-guard"),
    ],
    ["audit mode left set", "fault", /nothing is blocked/, variable("CLAWBACK_MODE", "audit")],
    [
      "a skip in project settings",
      "fault",
      /CLAWBACK_SKIP.*"env"/,
      write({ ".claude/settings.json": `{"env":{"CLAWBACK_SKIP":"stop-verify"}}` }),
    ],
    [
      "a hook that the user turned off",
      "note",
      /protect-files to "off"/,
      write({ [CONFIG]: `{"hooks":{"protect-files":"off"}}` }),
    ],
    [
      "a config mistake",
      "note",
      /config\.jsonc:2: .*strictInfar/,
      write({ [CONFIG]: `{\n"strictInfar":true}` }),
    ],
    [
      "a journal that cannot be written",
      "fault",
      /journal cannot be written/,
      write({ "~/.clawback/journal": "" }),
    ],
    [
      "a program that wraps each hook",
      "note",
      /SHELL_PREFIX is set, so/,
      variable("CLAUDE_CODE_SHELL_PREFIX", "/opt/logger"),
    ],
    [
      "a temp folder that stops the runtime",
      "fault",
      /TMPDIR .* keeps Clawback from starting/,
      write({ ".claude/settings.json": `{"env":{"TMPDIR":"tmp"}}` }),
    ],
    ["an unguarded Codex", "note", /Codex is not guarded/, write({ "~/.codex/hooks.json": "{}" })],
    [
      "a missing checker",
      "note",
      /tsc \(typecheck\) is missing/,
      write({ "package.json": "{}", "tsconfig.json": "{}", "a.ts": "" }),
    ],
    [
      "a checker",
      "ok",
      /stack .*\n[^]*tsc \(typecheck\) found/,
      write({ "package.json": "{}", "tsconfig.json": "{}", "a.ts": "" }),
      (home) => home.linkPackages(["typescript"]),
    ],
    [
      "a call",
      "ok",
      /last called a hook just now/,
      (home) => new Agent(home).ask("Read", { file_path: "a" }),
    ],
    [
      "a hook error",
      "note",
      /1 hook error.*no JSON/,
      (home) => home.clawback(["hook", "claude"], { stdin: "{" }),
    ],
  ]
) {
  Deno.test(`doctor reports ${name} as ${level}`, async () => {
    using home = await installed();
    for (const change of changes) await change(home);
    const report = await doctor(home);
    assert.match(report[level], pattern);
    if (level !== "fault") assert.equal(report.fault, "");
  });
}

Deno.test("with no install, doctor says so, and does not ask for a session", async () => {
  using home = new Home();
  const { note, fault } = await doctor(home);
  assert.match(fault, /^Clawback is not installed in .*settings\.json$/);
  assert.doesNotMatch(note, /called|PATH/);
});

Deno.test("doctor tries Codex's hook in each shell, and names the one that spoils it", async () => {
  using home = await installed({ "~/.codex/AGENTS.override.md": "Mine" }, { codex: true });
  home.addToPath(CONDA_BIN);
  const { ok, note, fault } = await doctor(home);
  assert.match(ok, /in sh, bash, zsh, pwsh/);
  assert.match(note, /AGENTS\.override\.md/);
  assert.match(fault, /^Codex skips Clawback's hooks: they are untrusted.*$/);
  home.write({ "~/.zshenv": "echo Welcome" });
  assert.match((await doctor(home)).fault, /in zsh, the hook printed .*Welcome/);
});

Deno.test("doctor runs none of the user's own hooks, and prints a line for each finding", async () => {
  const hooks = { Stop: [{ hooks: [{ type: "command", command: `touch "$HOME/ran"` }] }] };
  using home = await installed({
    [SETTINGS]: JSON.stringify({ hooks, disableAllHooks: true }),
    [CONFIG]: `{"strictInfar":true}`,
  });
  const { code, stdout } = await home.clawback(["doctor"]);
  assert.equal(code, 1);
  assert.match(
    stdout,
    /^fault +claude +"disableAllHooks" in ~\/\.claude\/settings\.json.* Fix: .*\.$/m,
  );
  assert.match(stdout, /^note +config .* Did you mean "strictInfra"\? Fix: correct it\.$/m);
  assert.match(stdout, /not fully protected: 1 fault\.\n$/);
  assert.equal(home.exists("~/ran"), false);
});

for (
  const [obstacles, files, found] of [
    [claudePolicy, { "managed-settings.json": `{"disableAllHooks":true}` }, true],
    [claudePolicy, { "managed-settings.d/a.json": `{"allowManagedHooksOnly":true}` }, true],
    [
      claudePolicy,
      { "managed-settings.json": `{"strictPluginOnlyCustomization":["hooks"]}` },
      true,
    ],
    [claudePolicy, { "managed-settings.json": `{"strictPluginOnlyCustomization":["mcp"]}` }, false],
    [codexPolicy, { "requirements.toml": "allow_managed_hooks_only = true" }, true],
    [codexPolicy, { "requirements.toml": "[features]\nhooks = true" }, false],
  ]
) {
  Deno.test(`an administrator's ${Object.values(files)} is ${found ? "a" : "no"} fault`, () => {
    using home = new Home(files);
    assert.equal(obstacles(home.project).length, found ? 1 : 0);
  });
}

Deno.test("doctor finds a temp folder that stops the runtime in the .env that Gemini reads", async () => {
  using box = new Sandbox({ ".env": "TMPDIR=tmp\n" });
  await box.clawback(["install", "--with-gemini"]);
  const { stdout } = await box.clawback(["doctor"]);
  assert.match(stdout, /fault +gemini +TMPDIR in ~\/project\/\.env.* keeps Clawback from starting/);
});
