// The edits of an administrator's requirements.toml.
import assert from "node:assert/strict";
import { editRequirements } from "../../src/hosts/codex/requirements.ts";
import { ourRegistrations } from "../../src/hosts/setup/registration.ts";
import { parseToml } from "../../src/platform/toml.ts";

const hooksOf = (program) => {
  const handler = { type: "command", command: `${program} hook codex --managed`, timeout: 30 };
  return new Map([["PreToolUse", handler], ["Stop", handler]]);
};
const WANTED = hooksOf("/opt/clawback");
const THEIR_HOOK = `[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = "audit"\n`;

Deno.test("our lines go into any requirements file, and come out without a trace", () => {
  const originals = [
    undefined,
    "# Ours\nallow_managed_hooks_only = true",
    "a = 1\r\n\r\n[ features ] # pinned\r\napps = false\r\n[other]\r\nb = 2\r\n",
    "features.apps = false\n",
    "features = { hooks = true }\n",
    "[features]\nhooks = true\n",
    "[feature_requirements]\napps = false\n",
    `[hooks]\nmanaged_dir = "/opt"\n\n${THEIR_HOOK}`,
  ];
  for (const original of originals) {
    const edited = editRequirements(original, WANTED);
    const settings = parseToml(edited);
    assert.equal(ourRegistrations(settings).length, 2, original);
    assert.equal((settings.feature_requirements ?? settings.features).hooks, true);
    assert.equal(/(?<!\r)\n/.test(edited), !original?.includes("\r"));
    assert.equal(editRequirements(edited, WANTED), edited);
    const moved = editRequirements(edited, hooksOf("'/opt/a b/clawback'"));
    assert.ok(!moved.includes("/opt/clawback"));
    assert.equal(editRequirements(moved, new Map()), original);
  }
});

Deno.test("what an administrator adds later stays", () => {
  const edited = editRequirements("a = 1\n", WANTED)
    .replace(/hooks = true.*\n/, "$&apps = false\n") + `\n${THEIR_HOOK}`;
  assert.equal(editRequirements(edited, WANTED), edited);
  assert.deepEqual(
    parseToml(editRequirements(edited, new Map())),
    parseToml(`a = 1\n[features]\napps = false\n${THEIR_HOOK}`),
  );
});

Deno.test("a file that cannot be edited without changing its meaning is refused", () => {
  const refusals = [
    ["a = ", /not valid TOML/],
    ["[features]\nhooks = false\n", /switches every hook off/],
    ["features = { apps = false }\n", /add "hooks = true"/],
    ["[hooks]\nStop = []\n", /\[\[hooks\.EVENT\]\]/],
    [`${editRequirements("", WANTED)}stray = 1\n`, /move your own lines/],
  ];
  for (const [text, cause] of refusals) assert.throws(() => editRequirements(text, WANTED), cause);
});
