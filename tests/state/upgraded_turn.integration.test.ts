// A turn that one release began is judged by every later one. The fixtures are never edited.
//
// Each holds a project and the `sessions/` and `caches/` of a release, in the middle of a turn. The
// user had errors in b.py and draft.py. The agent added one to b.py and was refused once, then
// edited own.py and broke a.py with a script. Another session broke c.py.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { fingerprint } from "../../src/platform/text.ts";
import { Agent } from "../support/agent.ts";
import { listCodexHooks, trustCodexHooks } from "../support/codex_hooks_list.ts";
import { assertBlocked, assertSilent, assertWarned, pythonProject } from "../support/gate.ts";
import { ROOT } from "../support/sandbox.ts";

const TURNS = `${ROOT}/tests/fixtures/turns`;

function restore(name) {
  const box = pythonProject({}, { git: false });
  const stored = Deno.readTextFileSync(`${TURNS}/${name}`).replaceAll("{{home}}", box.home)
    .replaceAll("{{fingerprint}}", fingerprint(box.project));
  for (const [path, { text, base64, time }] of Object.entries(JSON.parse(stored))) {
    box.write({ [path]: text ?? Buffer.from(base64, "base64") });
    if (path.startsWith("~/project/")) Deno.utimeSync(box.path(path), time / 1000, time / 1000);
  }
  return { box, agent: new Agent(box, { session: "upgraded" }) };
}

for (const { name } of Deno.readDirSync(TURNS)) {
  Deno.test(`a turn begun by ${name} keeps its baseline, its calls and its count of blocks`, async () => {
    const { box, agent } = restore(name);
    using _ = box;
    await agent.write("draft.py", "print(draft)\nprint(later)\n");
    const reply = await agent.stop();
    assertBlocked(reply, "a.py:1", "b.py:2", "draft.py:2");
    assert.doesNotMatch(reply.block, /no snapshot/);
    assertBlocked(await agent.stop(), "a.py:1", "b.py:2", "draft.py:2");
    assertWarned(await agent.stop(), /after 3 blocks in a row/);
  });

  Deno.test(`install over ${name}, in mid-turn, keeps Codex's trust and all that was stored`, async () => {
    const { box, agent } = restore(name);
    using _ = box;
    const home = Deno.readTextFileSync(`${ROOT}/tests/fixtures/homes/${name}`);
    box.write(JSON.parse(home.replaceAll("{{home}}", box.home)));
    const installed = `${box.state}/bin/clawback`;
    box.write({ [installed]: "#!/bin/sh\necho the earlier release; exit 1\n" });
    await trustCodexHooks(box);
    const registered = box.read("~/.codex/hooks.json");

    assert.equal((await box.clawback(["install"])).code, 0);
    assert.equal(box.read("~/.codex/hooks.json"), registered);
    const { hooks } = await listCodexHooks(box);
    assert.deepEqual([...new Set(hooks.map(({ trustStatus }) => trustStatus))], ["trusted"]);

    box.clawback = (args, options) => box.run([installed, ...args], options);
    const said = async (...args) => (await box.clawback(args)).stdout;
    assert.match(await said("doctor"), /unit \(extra\) found[^]*The hooks are live/);
    assertBlocked(await agent.stop(), "a.py:1", "b.py:2");
    assert.match(await said("log"), / first [^]* upgraded /);
    assert.match(await said("report"), /^2 stops\b/);
  });

  Deno.test(`the guard knows the edits that ${name} recorded`, async () => {
    const { box, agent } = restore(name);
    using _ = box;
    assertSilent(await agent.ask("Bash", { command: "git restore own.py" }));
    assert.match((await agent.ask("Bash", { command: "git restore b.py" })).block, /b\.py/);
  });
}
