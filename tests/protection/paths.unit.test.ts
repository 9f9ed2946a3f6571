import assert from "node:assert/strict";
import { DEFAULT_CONFIG } from "../../src/config/model.ts";
import { readCall } from "../../src/hosts/claude/tools.ts";
import { patchChanges } from "../../src/hosts/patch.ts";
import { machineFrom } from "../../src/platform/machine.ts";
import { resolve } from "../../src/platform/paths.ts";
import { judgeRead } from "../../src/protection/reads.ts";
import { judgeWrite } from "../../src/protection/writes.ts";
import { Sandbox } from "../support/sandbox.ts";
import { testNeeding } from "../support/systems.ts";

const scopeOf = (box, config = {}, env = {}) => ({
  machine: box.machine(undefined, env),
  config: { ...DEFAULT_CONFIG, ...config },
  project: box.project,
});

async function ruleFor(box, name, { config, env, ...write } = {}) {
  const change = { path: box.path(name), operation: "write", ...write };
  return (await judgeWrite(change, scopeOf(box, config, env)))?.rule;
}

const BY_NAME = {
  "env-file": [
    ".env",
    ".ENV",
    ".envrc",
    ".envrc.local",
    "apps/web/.env.local",
    ".env.production.local",
    ".env.distribution",
    "src/../.env",
    ".env.",
    ".env ",
    ".env::$DATA",
    "apps\\web\\.env",
    "ENV~1",
  ],
  "lockfile": [
    "package-lock.json",
    "a/b/pnpm-lock.yaml",
    "cargo.LOCK",
    "go.sum",
    "infra/.terraform.lock.hcl",
    "yarn.lock:stream",
  ],
  "git-folder": [".git", ".git/config", "sub/.GIT/hooks/pre-commit", "GIT~1/HEAD", ".git./HEAD"],
  "self-protection": ["~/.clawback/config.jsonc", "~/.clawback/bin/clawback", ".clawback.jsonc"],
  "nothing": [
    ".env.example",
    ".env.local.sample",
    ".env.example.local",
    ".env.dist",
    ".env.d.ts",
    ".env.production.j2",
    ".envrc.example",
    "src/env.ts",
    ".environment",
    "prod.env.md",
    ".env/lib/site.py",
    ".gitignore",
    ".github/workflows/ci.yml",
    "repo.git.txt",
    "my-package-lock.json",
    "constructor",
    "~/.clawback-notes/a.md",
  ],
};

for (const [rule, names] of Object.entries(BY_NAME)) {
  Deno.test(`names that fall under ${rule}`, async () => {
    using box = new Sandbox({}, { git: false });
    for (const name of names) assert.equal(await ruleFor(box, name) ?? "nothing", rule, name);
  });
}

Deno.test("Windows paths are judged by their drive, device prefix and case", async () => {
  const machine = machineFrom("windows", (name) => ({ USERPROFILE: "C:\\Users\\Me" })[name]);
  const scope = { machine, config: DEFAULT_CONFIG, project: "C:/work" };
  for (
    const [spelled, rule] of [
      ["c:\\WORK\\.Env", "env-file"],
      ["\\\\?\\C:\\work\\.git\\config", "git-folder"],
      ["\\\\server\\share\\yarn.lock", "lockfile"],
      ["c:\\users\\me\\.Clawback\\config.jsonc", "self-protection"],
      ["\\\\?\\C:\\Users\\Me\\.clawback\\config.jsonc", "self-protection"],
      ["src\\app.ts", undefined],
    ]
  ) {
    const write = { path: resolve("C:/work", spelled), operation: "write" };
    assert.equal((await judgeWrite(write, scope))?.rule, rule, spelled);
  }
});

testNeeding(["links"], "a write is followed through links, and a delete is not", async () => {
  using box = new Sandbox({ ".env": "A=1", "notes.txt": "" });
  box.link("settings", ".env");
  box.link("dangling", ".env.local");
  box.link("refs", ".git/refs");
  box.link("loop", "loop");
  assert.equal(await ruleFor(box, "settings"), "env-file");
  assert.equal(await ruleFor(box, "dangling"), "env-file");
  assert.equal(await ruleFor(box, "refs/new/file"), "git-folder");
  assert.equal(await ruleFor(box, "settings", { operation: "delete" }), undefined);
  assert.equal(await ruleFor(box, "loop"), undefined);
});

testNeeding(["POSIX paths"], "`link/..` is the parent of the link's target", async () => {
  using box = new Sandbox();
  box.link("refs", ".git/refs");
  const spelled = `${box.project}/refs/../HEAD`;
  assert.equal(await ruleFor(box, "HEAD", { spelled }), "git-folder");
});

Deno.test("a virtualenv named .env is no secret", async () => {
  using box = new Sandbox({ ".env/pyvenv.cfg": "" }, { git: false });
  assert.equal(await ruleFor(box, ".env", { operation: "delete", wholeTree: true }), undefined);
});

Deno.test("strict infra protects hooks and workflows, and folders that hold them", async () => {
  using box = new Sandbox({ ".github/workflows/ci.yml": "" }, { git: false });
  const config = { strictInfra: true };
  assert.equal(await ruleFor(box, ".husky/pre-commit", { config }), "infra-file");
  assert.equal(await ruleFor(box, ".github/workflows/ci.yml", { config }), "infra-file");
  assert.equal(await ruleFor(box, ".github", { config, wholeTree: true }), "infra-file");
  assert.equal(await ruleFor(box, ".github/CODEOWNERS", { config }), undefined);
});

Deno.test("configured patterns work as in .gitignore", async () => {
  using box = new Sandbox({ "db/migrations/1.sql": "", "src/a.ts": "" }, { git: false });
  const protectedPaths = ["*.pem", "db/migrations/", "/VERSION", "~/notes", "app/(auth)/**"];
  const config = { protectedPaths, allowedPaths: [".env.test", "~/.clawback"] };
  for (
    const name of ["a/b/k.pem", "db/migrations/2.sql", "VERSION", "~/notes/x", "app/(auth)/p.ts"]
  ) {
    assert.equal(await ruleFor(box, name, { config }), "protected-path", name);
  }
  for (const name of ["x/db/migrations/2.sql", "src/VERSION", "app/auth/p.ts", "a/.env.test"]) {
    assert.equal(await ruleFor(box, name, { config }), undefined, name);
  }
  assert.equal(await ruleFor(box, "db", { config, wholeTree: true }), "protected-path");
  assert.equal(await ruleFor(box, "src", { config, wholeTree: true }), undefined);
  assert.equal(await ruleFor(box, "~/.clawback/config.jsonc", { config }), "self-protection");
});

Deno.test("a rule that is off does not hide another", async () => {
  using box = new Sandbox({}, { git: false });
  const rules = { ...DEFAULT_CONFIG.rules, "env-file": "off" };
  assert.equal(await ruleFor(box, ".env", { config: { rules } }), undefined);
  const config = { rules, protectedPaths: [".env"] };
  assert.equal(await ruleFor(box, ".env", { config }), "protected-path");
});

const ours = (host) => ({ hooks: [{ type: "command", command: `'/a b/clawback' hook ${host}` }] });
const theirs = { hooks: [{ type: "command", command: "my-clawback hook claude" }] };
const CLAUDE = { model: "a", hooks: { Stop: [theirs, ours("claude")] } };
const CODEX = { hooks: { Stop: [ours("codex")] } };
const TRUST = `[hooks.state."hooks.json:stop:0:0"]\ntrusted_hash = "sha256:1"\n`;
const USER = "~/.claude/settings.json";
const becomes = (value) => ({
  rewrite: () => typeof value === "string" ? value : JSON.stringify(value),
});
const slowed = { hooks: [{ ...ours("claude").hooks[0], async: true }] };

const SETTINGS_CHANGES = [
  [true, "dropping our hook", USER, becomes({ hooks: { Stop: [theirs] } })],
  [true, "making our hook async", USER, becomes({ hooks: { Stop: [slowed] } })],
  [
    true,
    "a matcher on our hook",
    USER,
    becomes({ hooks: { Stop: [{ ...ours("claude"), matcher: "x" }] } }),
  ],
  [true, "breaking the JSON", USER, becomes(`${JSON.stringify(CLAUDE)},`)],
  [true, "a type that Claude Code rejects", USER, becomes({ ...CLAUDE, model: 5 })],
  [false, "a wrong type where we have no hook", ".claude/settings.json", becomes({ model: 5 })],
  [true, "safe mode", USER, becomes({ ...CLAUDE, env: { CLAUDE_CODE_SAFE_MODE: "1" } })],
  [
    true,
    "a handler that Codex rejects",
    "~/.codex/hooks.json",
    becomes({ hooks: { Stop: [ours("codex"), { hooks: [{ type: "http", url: "x" }] }] } }),
  ],
  [true, "a BOM for Codex", "~/.codex/hooks.json", becomes(`\ufeff${JSON.stringify(CODEX)}`)],
  [
    true,
    "the switch in a Codex profile",
    "~/.codex/a.config.toml",
    becomes("features.hooks = false"),
  ],
  [
    true,
    "our variable for fish",
    "~/.config/fish/conf.d/a.fish",
    becomes("set -x CLAWBACK_MODE audit"),
  ],
  [true, "deleting the file", USER, { operation: "delete" }],
  [true, "deleting its folder", "~/.claude", { operation: "delete", wholeTree: true }],
  [true, "disableAllHooks", ".claude/settings.local.json", becomes({ disableAllHooks: true })],
  [true, "our variables", ".claude/settings.json", becomes({ env: { CLAWBACK_MODE: "audit" } })],
  [true, "an empty TMPDIR", ".claude/settings.json", becomes({ env: { TMPDIR: "" } })],
  [false, "a full TMPDIR", ".claude/settings.json", becomes({ env: { TMPDIR: "/var/tmp" } })],
  [true, "a script that deletes hooks", USER, { script: "del(.hooks)" }],
  [true, "a script that disables hooks", USER, { script: ".disableAllHooks = true" }],
  [
    true,
    "shifting Codex's trusted positions",
    "~/.codex/hooks.json",
    becomes({ hooks: { Stop: [theirs, ours("codex")] } }),
  ],
  [true, "a key that Codex rejects", "~/.codex/hooks.json", becomes({ ...CODEX, $schema: "x" })],
  [
    true,
    "Codex's feature switch",
    "~/.codex/config.toml",
    becomes(`${TRUST}[features]\nhooks = false`),
  ],
  [true, "withdrawing Codex's trust", "~/.codex/config.toml", becomes(`model = "a"`)],
  [true, "disabling in Codex", "~/.codex/config.toml", becomes(`${TRUST}enabled = false`)],
  [true, "our variable in a profile", "~/.zshrc", becomes("export CLAWBACK_SKIP=shell-guard\n")],
  [false, "another model", USER, becomes({ ...CLAUDE, model: "b" })],
  [false, "dropping a look-alike hook", USER, becomes({ hooks: { Stop: [ours("claude")] } })],
  [false, "a script that adds a hook", USER, {
    script: `.hooks.Stop += [{"hooks":[{"command":"x"}]}]`,
  }],
  [
    false,
    "disableAllHooks set to false",
    ".claude/settings.json",
    becomes({ disableAllHooks: false }),
  ],
  [false, "deleting a project's settings", ".claude/settings.json", { operation: "delete" }],
  [false, "an editor's settings", ".vscode/settings.json", becomes({ disableAllHooks: true })],
  [
    false,
    "appending in Codex",
    "~/.codex/hooks.json",
    becomes({ hooks: { Stop: [ours("codex"), theirs] } }),
  ],
  [false, "Codex's model", "~/.codex/config.toml", becomes(`model = "a"\n${TRUST}`)],
  [true, "our variable for all users", "/etc/environment", becomes("CLAWBACK_MODE=audit\n")],
  [false, "an alias in a profile", "~/.zshrc", becomes("alias l=ls\n")],
];

for (const [denied, what, name, write] of SETTINGS_CHANGES) {
  Deno.test(`settings: ${what} is ${denied ? "denied" : "allowed"}`, async () => {
    using box = new Sandbox({
      [USER]: JSON.stringify(CLAUDE),
      "~/.codex/hooks.json": JSON.stringify(CODEX),
      "~/.codex/config.toml": TRUST,
    }, { git: false });
    assert.equal(await ruleFor(box, name, write), denied ? "self-protection" : undefined);
  });
}

Deno.test("a patch is judged by what it leaves in the settings, however it gets there", async () => {
  const off = `{ "disableAllHooks": true }`;
  using box = new Sandbox({ [USER]: JSON.stringify(CLAUDE), "off.json": off }, { git: false });
  const [user, local] = [box.path(USER), ".claude/settings.json"];
  for (
    const [denied, patch] of [
      [false, `*** Delete File: ${user}\n*** Add File: ${user}\n+${JSON.stringify(CLAUDE)}`],
      [true, `*** Delete File: ${user}\n*** Add File: ${user}\n+{}`],
      [true, `*** Add File: ${user}\n+${JSON.stringify(CLAUDE)}\n*** Delete File: ${user}`],
      [true, `*** Update File: off.json\n*** Move to: ${local}\n@@\n ${off}`],
      [true, `*** Add File: ${local}\n+{}\n*** Update File: ${local}\n@@\n-{}\n+${off}`],
      [true, `\u0085*** Add File: ${local}\u0085\n+${off}`],
    ]
  ) {
    const denials = patchChanges(patch, box.project).map((change) =>
      judgeWrite(change, scopeOf(box))
    );
    assert.equal((await Promise.all(denials)).some(Boolean), denied, patch);
  }
});

testNeeding(["links"], "settings are guarded where a link or a variable puts them", async () => {
  using box = new Sandbox({ "~/dotfiles/agent.json": JSON.stringify(CLAUDE), "~/conf/x": "" });
  box.link("~/conf/settings.json", "~/dotfiles/agent.json");
  const write = { ...becomes({}), env: { CLAUDE_CONFIG_DIR: box.path("~/conf") } };
  assert.equal(await ruleFor(box, "~/dotfiles/agent.json", write), "self-protection");
});

const READ_GUARD = { hooks: { ...DEFAULT_CONFIG.hooks, "read-guard": "block" } };

testNeeding(["links"], "the read guard follows a link", () => {
  using box = new Sandbox({ "~/.ssh/id_rsa": "key" }, { git: false });
  box.link("innocent.pub", "~/.ssh/id_rsa");
  const denial = judgeRead({ path: box.path("innocent.pub") }, scopeOf(box, READ_GUARD));
  assert.equal(denial?.rule, "credentials");
});

Deno.test("the read guard covers credential stores, and searches that reach them", () => {
  using box = new Sandbox({ "~/.ssh/id_rsa": "key", "~/.aws/credentials": "key" }, { git: false });
  const scope = scopeOf(box, READ_GUARD);
  for (
    const [denied, name, search, pattern] of [
      [true, "~/.ssh/id_rsa"],
      [true, "~/.AWS/credentials"],
      [true, "~/.codex/auth.json"],
      [true, "~/.ssh", "names", "*"],
      [true, "~", "contents"],
      [true, "~", "names", ".aws/*"],
      [true, "~", "names", "**/.ssh/**"],
      [true, ".", "names", "~/.gnupg/**"],
      [false, "~/.ssh/id_rsa.pub"],
      [false, "~/.ssh", "names", "*.pub"],
      [false, "~", "contents", "*.ts"],
      [false, "~", "contents", "**/*.{ts,tsx}"],
      [true, "~", "contents", "*.{ts,json}"],
      [false, "~", "names", "**/package.json"],
      [false, ".", "contents"],
      [false, ".npmrc"],
      [false, "~/.sshrc-notes"],
    ]
  ) {
    const denial = judgeRead({ path: box.path(name), search, pattern }, scope);
    assert.equal(denial?.rule, denied ? "credentials" : undefined, `${name} ${pattern}`);
  }
  const grep = (tool_input) =>
    readCall({ tool_name: "Grep", tool_input }, box.home, box.home).action;
  assert.equal(judgeRead(grep({ type: "ts" }), scope), undefined);
  assert.equal(judgeRead(grep({ glob: "!*.ts" }), scope)?.rule, "credentials");
  assert.equal(judgeRead({ path: box.path("~/.ssh/id_rsa") }, scopeOf(box)), undefined);
});
