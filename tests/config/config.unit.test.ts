import assert from "node:assert/strict";
import { readConfigFile } from "../../src/config/file.ts";
import { loadConfig } from "../../src/config/load.ts";
import { DEFAULT_CONFIG } from "../../src/config/model.ts";
import { configSchema } from "../../src/config/schema.ts";
import { setTrust } from "../../src/config/trust.ts";
import { ROOT, Sandbox } from "../support/sandbox.ts";

const USER = "~/.clawback/config.jsonc";
const TEAM = ".clawback.jsonc";

async function load(files, env) {
  using box = new Sandbox(files, { git: false });
  return await loadConfig(box.machine("linux", env), box.project);
}

Deno.test("no file means the defaults", async () => {
  assert.deepEqual(await load({}), { config: DEFAULT_CONFIG, problems: [], origins: new Map() });
});

Deno.test("a file reads the same however it was saved", async () => {
  const text = `{\n\t// Mine\n\t"strictInfra": true,\n}\n`;
  const utf16 = new Uint8Array(
    new Uint16Array([...`\ufeff${text}`].map((c) => c.charCodeAt(0))).buffer,
  );
  for (const saved of [text, `\ufeff${text}`, text.replaceAll("\n", "\r\n"), utf16]) {
    const { config, problems, origins } = await load({ [USER]: saved });
    assert.deepEqual([config.strictInfra, problems], [true, []]);
    assert.match(origins.get("strictInfra")[0], /config\.jsonc:3$/);
  }
  for (const empty of ["", "// Nothing yet\n"]) {
    assert.deepEqual((await load({ [USER]: empty })).problems, []);
  }
});

const MISTAKES = [
  [`{\n"hoks": {}}`, 2, /Did you mean "hooks"/],
  [`{"hooks": {\n\n"protect-file": "off"}}`, 3, /Did you mean "protect-files"/],
  [`{"hooks": {"shell-guard": "of"}}`, 1, /Did you mean "off"/],
  [`{"shell-guard": "off"}`, 1, /Did you mean "hooks": \{ "shell-guard"/],
  [`{"hooks": "off"}`, 1, /must be an object/],
  [`{"timeouts": {"lint": "5"}}`, 1, /a number from/],
  [`{"protectedPaths": ["!a.md"]}`, 1, /takes no "!".*allowedPaths/],
  [`{"protectedPaths": "secrets"}`, 1, /must be a list/],
  [`{"webhook": {"url": "ftp://example.com"}}`, 1, /starts with https/],
  [`{"extraChecks": [{"command": "a && b"}]}`, 1, /No shell runs them/],
  [`{"version": 2}`, 1, /later Clawback/],
  [`{"__proto__": {"mode": "audit"}}`, 1, /is no setting/],
  [`[]`, 1, /must be an object/],
  [`{"mode": "audit"\n"hooks": {"shell-guard": "off"}}`, 2, /comma is missing/],
];

for (const [text, line, message] of MISTAKES) {
  Deno.test(`the mistake in ${JSON.stringify(text)} is located and changes nothing`, async () => {
    const { config, problems } = await load({ [USER]: text });
    assert.equal(problems[0].line, line);
    assert.match(problems[0].message, message);
    assert.deepEqual(config, DEFAULT_CONFIG);
  });
}

Deno.test("a project's file of endless nesting leaves the user's config in force", async () => {
  const { config, problems } = await load({
    [USER]: `{"strictInfra": true}`,
    ".clawback.jsonc": "[".repeat(200_000),
  });
  assert.equal(config.strictInfra, true);
  assert.match(`${problems[0].source} ${problems[0].message}`, /\.clawback\.jsonc .*too deeply/);
});

Deno.test("a damaged file keeps the protection that it had turned on", async () => {
  const { config } = await load({
    [USER]: `{"hooks": {"read-guard": "block"} "strictInfra": true`,
  });
  assert.deepEqual([config.hooks["read-guard"], config.strictInfra], ["block", true]);
});

Deno.test("a project's file that is not trusted can only tighten", async () => {
  const team = {
    mode: "audit",
    hooks: { "shell-guard": "off", "read-guard": "block", "stop-verify": "block" },
    checks: { stale: "block", merged: "block" },
    allowedCommands: ["rm"],
    deniedCommands: ["npm publish"],
    timeouts: { typecheck: 1 },
    webhook: { url: "https://example.com" },
    projects: { "/": { mode: "audit" } },
  };
  const user = { deniedCommands: ["fly deploy"], hooks: { "stop-verify": "off" } };
  const { config, problems } = await load({
    [TEAM]: JSON.stringify(team),
    [USER]: JSON.stringify(user),
  });
  assert.deepEqual(config, {
    ...DEFAULT_CONFIG,
    hooks: { ...DEFAULT_CONFIG.hooks, "read-guard": "block", "stop-verify": "off" },
    checks: { ...DEFAULT_CONFIG.checks, stale: "block" },
    deniedCommands: ["fly deploy", "npm publish"],
  });
  assert.equal(problems.length, 4);
});

Deno.test("the user's word on one project outranks the team's, and variables outrank both", async () => {
  const files = {
    [TEAM]: `{"strictInfra": true, "checks": {"ran": "block"}}`,
    [USER]: `{"projects": {"~/project": {"strictInfra": false}, "~/other": {"mode": "audit"}}}`,
  };
  const { config } = await load(files, { CLAIMCHECK_RAN: "0" });
  assert.deepEqual([config.strictInfra, config.mode, config.checks.ran], [false, "enforce", "off"]);
});

Deno.test("variables set modes, checks and skips, and a typo turns nothing off", async () => {
  const { config, problems } = await load({}, {
    CLAWBACK_MODE: "audti",
    CLAWBACK_SKIP: "post-edit, stop-verfy,stale",
    CLAWBACK_STRICT_INFRA_PROTECTION: "1",
    CLAIMCHECK_MODE: "audit",
    CLAIMCHECK_PATHS: "1",
  });
  assert.deepEqual(config, {
    ...DEFAULT_CONFIG,
    claimsMode: "audit",
    strictInfra: true,
    hooks: { ...DEFAULT_CONFIG.hooks, "post-edit": "off" },
    checks: { ...DEFAULT_CONFIG.checks, stale: "off", paths: "block" },
  });
  assert.match(problems[0].message, /Did you mean "audit"/);
  assert.match(problems[1].message, /Did you mean "stop-verify"/);
});

Deno.test("a project's checks run only while its file is the one that was trusted", async () => {
  using box = new Sandbox({ [TEAM]: `{"extraChecks": [{"command": "npm test"}]}` });
  const checks = async () => (await loadConfig(box.machine(), box.project)).config.extraChecks;
  assert.deepEqual(await checks(), []);
  setTrust(box.machine(), readConfigFile(box.path(TEAM)), true);
  assert.deepEqual(await checks(), [{ name: "npm test", command: ["npm", "test"] }]);
  box.write({ [TEAM]: `{"extraChecks": [{"command": "npm run other"}]}` });
  assert.deepEqual(await checks(), []);
});

Deno.test("the schema in the repository is the current one", () => {
  assert.deepEqual(
    JSON.parse(Deno.readTextFileSync(`${ROOT}/config.schema.json`)),
    JSON.parse(JSON.stringify(configSchema())),
    "run: dist/clawback config --schema > config.schema.json",
  );
});
