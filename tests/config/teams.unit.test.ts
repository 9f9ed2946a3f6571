import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readConfigFile } from "../../src/config/file.ts";
import { loadConfig } from "../../src/config/load.ts";
import { DEFAULT_CONFIG } from "../../src/config/model.ts";
import { setTrust, setTrustInTests, trustsTests } from "../../src/config/trust.ts";
import { Sandbox } from "../support/sandbox.ts";
import { dirtyProject, guardIn } from "../support/shell.ts";

const TEAM = ".clawback.jsonc";
const LOOSE = {
  hooks: { "post-edit": "off", "stop-verify": "off" },
  allowedPaths: [".env.test", ".env.ci"],
  timeouts: { typecheck: 120 },
  extraChecks: [{ command: "make test" }],
  customStack: { sourceExtensions: [".lua"], lintFile: ["luacheck"] },
};

function team(settings = LOOSE) {
  const box = new Sandbox({ [TEAM]: JSON.stringify(settings) });
  return Object.assign(box, {
    trust: (on = true) => setTrust(box.machine(), readConfigFile(box.path(TEAM)), on),
    load: (folder = ".") => loadConfig(box.machine(), box.path(folder)),
  });
}

Deno.test("a project's file loosens and runs nothing until it is trusted", async () => {
  using box = team();
  const before = await box.load();
  assert.deepEqual(before.config, DEFAULT_CONFIG);
  assert.match(before.problems[0].message, /clawback trust.*allowedPaths/);
  box.trust();
  const { config, problems } = await box.load();
  assert.deepEqual(problems, []);
  assert.deepEqual([config.hooks["post-edit"], config.timeouts.typecheck], ["off", 120]);
  assert.equal(config.allowedPaths[0], `${box.project}/**/.env.test`);
  assert.deepEqual(config.customStack.lintFile, ["luacheck"]);
  box.trust(false);
  assert.deepEqual((await box.load()).config, DEFAULT_CONFIG);
});

Deno.test("tightening keeps trust, and anything new that loosens or runs ends it", async () => {
  using box = team();
  box.trust();
  for (
    const [change, isKept] of [
      [{ protectedPaths: ["deploy/"], rules: { "force-push": "block" } }, true],
      [{ allowedPaths: [".env.ci"] }, true],
      [{ hooks: { "stop-verify": "warn" } }, true],
      [{ allowedPaths: [".env"] }, false],
      [{ allowedCommands: ["rm"] }, false],
      [{ mode: "audit" }, false],
      [{ extraChecks: [{ command: "make other" }] }, false],
      [{ customStack: { sourceExtensions: [".lua"], lintFile: ["sh"] } }, false],
    ]
  ) {
    box.write({
      [TEAM]: `\ufeff// Ours\r\n${JSON.stringify({ ...LOOSE, ...change }, null, "\t")}`,
    });
    assert.equal((await box.load()).config.extraChecks.length > 0, isKept, JSON.stringify(change));
  }
});

Deno.test("trust holds in every worktree, and not in a folder that only claims to be one", async () => {
  using box = team();
  box.git("worktree", "add", "-q", "../task");
  box.write({ [`../fake/${TEAM}`]: box.read(TEAM), "../fake/.git": box.read("../task/.git") });
  box.trust();
  setTrustInTests(box.machine(), box.project, true);
  for (const [folder, isTrusted] of [["../task", true], ["../fake", false]]) {
    assert.equal((await box.load(folder)).config.extraChecks.length > 0, isTrusted);
    assert.equal(trustsTests(box.machine(), box.path(folder)), isTrusted);
  }
});

Deno.test("trust given to the first release runs the checks, and loosens nothing", async () => {
  using box = team();
  const files = { [box.path(TEAM)]: createHash("sha256").update(box.read(TEAM)).digest("hex") };
  box.write({ "~/.clawback/trusted.json": JSON.stringify({ v: 1, files }) });
  const extraChecks = [{ name: "make test", command: ["make", "test"] }];
  assert.deepEqual((await box.load()).config, { ...DEFAULT_CONFIG, extraChecks });
  assert.equal(trustsTests(box.machine(), box.project), false);
  box.trust(false);
  assert.deepEqual((await box.load()).config, DEFAULT_CONFIG);
});

Deno.test("a trusted file neither lowers what the user has set, nor sends data anywhere", async () => {
  using box = team({ rules: { "force-push": "off" }, webhook: { url: "https://example.com" } });
  box.configure({ rules: { "force-push": "block" } });
  box.trust();
  const { config } = await box.load();
  assert.deepEqual([config.rules["force-push"], config.webhook.url], ["block", ""]);
});

Deno.test("nobody loosens the administrator's floor, or what it rests on", async () => {
  using box = dirtyProject();
  const webhook = { url: "https://example.com/audit", headers: {} };
  const policy = { rules: { "env-file": "block" }, deniedCommands: ["npm install"], webhook };
  box.write({ "~/policy.jsonc": JSON.stringify({ ...policy, allowedPaths: [".env.ci"] }) });
  box.configure({
    mode: "audit",
    hooks: { journal: "off", "protect-files": "warn", notification: "off" },
    allowedPaths: ["*"],
    allowedCommands: ["*"],
    webhook: { url: "", headers: { Authorization: "mine" } },
  });
  const env = { CLAWBACK_SKIP: "env-file,shell-guard,denied-command" };
  const machine = { ...box.machine("linux", env), policyFile: box.path("~/policy.jsonc") };
  const { config, problems } = await loadConfig(machine, box.project);
  assert.deepEqual([config.mode, config.webhook], ["enforce", webhook]);
  assert.deepEqual(config.hooks, { ...DEFAULT_CONFIG.hooks, notification: "off" });
  assert.ok(problems.every(({ message }) => /your administrator/.test(message)));
  const guard = guardIn(box, { config });
  await guard.denies("env-file", "echo x > .env");
  await guard.denies("denied-command", "npm install", "npm i left-pad");
  await guard.allows("echo x > .env.ci", "echo x >> package-lock.json");
});

Deno.test("a push to a protected branch is put to the user, however it is spelled", async () => {
  using box = new Sandbox({ "ship.sh": "#!/bin/sh\ngit push origin main\n" });
  box.git("branch", "release/1");
  box.git("branch", "topic");
  box.git("config", "alias.ship", "push origin HEAD");
  const guard = guardIn(box, { config: { protectedBranches: ["main", "release/*"] } });
  assert.equal(await guard.verdict("git push"), "ask protected-branch");
  await guard.denies(
    "protected-branch",
    "git push -u origin HEAD",
    "git push origin topic:refs/heads/main",
    'git push origin "$(git branch --show-current)"',
    "git push --all",
    "git push origin 'refs/heads/*:refs/heads/*'",
    "git push origin --delete release/1",
    "git checkout topic && git switch release/1 && git push",
    "git ship",
    "./ship.sh",
  );
  await guard.allows(
    "git push origin topic",
    "git push origin main:topic",
    "git push --dry-run",
    "git push --tags",
    "git checkout -b fix && git push -u origin HEAD",
  );
  box.git("checkout", "-q", "topic");
  await guard.allows("git push", "git ship");
  box.git("config", "branch.topic.merge", "refs/heads/main");
  await guard.denies("protected-branch", "git -c push.default=upstream push");
});

Deno.test("git neither removes nor moves a folder that holds a frozen or protected path", async () => {
  using box = new Sandbox({ "db/migrations/1.sql": "", "ops/deploy/a": "", "src/a.ts": "" });
  const config = { frozenPaths: ["/db/migrations/"], protectedPaths: ["/ops/deploy/"] };
  const guard = guardIn(box, { config });
  await guard.denies("frozen-path", "git rm -r db", "git rm -rf db/migrations", "git mv db old");
  await guard.denies("protected-path", "git rm -r ops", "git -C ops mv deploy old");
  await guard.allows("git rm -r src", "git mv src lib", "git rm -r --cached db");
});

Deno.test("a pattern covers a name however its accents are composed", async () => {
  using box = new Sandbox();
  const config = { protectedPaths: ["/caf\u00e9/", "/de\u0301ploy/"] };
  await guardIn(box, { config })
    .denies("protected-path", "echo > cafe\u0301/a", "echo > d\u00e9ploy/a");
});
