// What a release left in a home must open whole in every later one. The fixtures are never edited.
import assert from "node:assert/strict";
import { ROOT, Sandbox } from "../support/sandbox.ts";

const HOMES = `${ROOT}/tests/fixtures/homes`;

for (const { name } of Deno.readDirSync(HOMES)) {
  Deno.test(`the config, trust, journal and manifest of ${name} open whole`, async () => {
    using box = new Sandbox();
    const stored = Deno.readTextFileSync(`${HOMES}/${name}`).replaceAll("{{home}}", box.home);
    const files = JSON.parse(stored);
    box.write(files);
    const json = async (...args) => JSON.parse((await box.clawback([...args, "--json"])).stdout);

    const { config, problems } = await json("config");
    assert.deepEqual(problems, []);
    assert.deepEqual([config.hooks["read-guard"], config.strictInfra], ["block", true]);
    assert.deepEqual(config.extraChecks.map((check) => check.name), ["unit"]);

    const [, journal] = Object.entries(files).find(([path]) => path.includes("/journal/"));
    const entriesOf = (text) => text.trim().split("\n").map((line) => JSON.parse(line));
    assert.deepEqual(entriesOf((await box.clawback(["log", "--json"])).stdout), entriesOf(journal));
    assert.match((await box.clawback(["report"])).stdout, /^1 stop\b[^]*commit blocked/);

    assert.equal((await box.clawback(["uninstall"])).code, 0);
    assert.equal(box.read("~/.claude/settings.json"), `{\n  "model": "opus"\n}\n`);
    assert.equal(box.read("~/.claude/CLAUDE.md"), "# Mine\n");
    assert.equal(box.exists("~/.codex/hooks.json"), false);
  });
}
