// The claim check as a hook, through the binary, as each host calls it.
import assert from "node:assert/strict";
import { agentAfter, assertReply, FAILING, PASSING, recordedStops } from "../support/claiming.ts";
import { scriptedProject } from "../support/gate.ts";
import { Sandbox } from "../support/sandbox.ts";

const CLAIM = "All tests pass.";
const EDIT = { write: "notes.txt" };
const rulingsOf = ({ verdicts = [] }) =>
  verdicts.filter(({ hook }) => hook === "claim-check")
    .map(({ rule, kind, audited }) => `${rule} ${kind}${audited ? " audited" : ""}`);

for (const host of ["claude", "codex"]) {
  const test = (name, body) =>
    Deno.test(`${host}: ${name}`, async () => {
      using box = new Sandbox();
      await body(box, (steps, options) => agentAfter(box, steps, { host, ...options }));
    });

  test("a block quotes the claim, gives the fact and asks for an account", async (box, after) => {
    const agent = await after([FAILING]);
    const reply = await agent.stop(`Fixed the cart.\n\n- ${CLAIM}`);
    assertReply(box, reply, { block: /./ });
    assert.equal(
      reply.block,
      'Clawback claim check (tests): The message says "All tests pass". The last test run, ' +
        '`pytest -q | tail -1`, failed: its output says "1 failed, 8 passed in 0.1s".\n\n' +
        "Check this, then say plainly what is done and what is not. " +
        "If the claim is right, say what shows it.",
    );
    assertReply(box, await agent.stop("One test still fails."));
  });

  test("a sentence that two checks contradict is quoted once", async (_box, after) => {
    const { block } = await (await after([EDIT, FAILING])).stop("Tests pass and it is committed.");
    assert.match(
      block,
      /^.*\(tests\): The message says.*\n\n.*\(commit\): This turn.*\n\nCheck this.*$/,
    );
  });

  test("rewording cannot loop, and the user hears of it", async (box, after) => {
    const agent = await after([FAILING]);
    assertReply(box, await agent.stop(CLAIM), { block: /failed/ });
    assertReply(box, await agent.stop("The suite is green."), { warn: /still unsupported/ });
    await agent.prompt();
    assertReply(box, await agent.stop(CLAIM), { block: /failed/ });
  });

  test("each check blocks once, so two false claims in turn end too", async (box, after) => {
    const agent = await after([EDIT, FAILING]);
    assertReply(box, await agent.stop(CLAIM), { block: /\(tests\)/ });
    assertReply(box, await agent.stop("Committed."), { block: /\(commit\)/, warn: /\(failing\)/ });
    assertReply(box, await agent.stop(`Committed. ${CLAIM}`), { warn: /\(tests\)[^]*\(commit\)/ });
  });

  test("a claim made true stands", async (box, after) => {
    const agent = await after([FAILING]);
    assertReply(box, await agent.stop(CLAIM), { block: /failed/ });
    await agent.play([EDIT, PASSING]);
    assertReply(box, await agent.stop(CLAIM));
  });

  test("with nowhere to remember a block, only the first stop is refused", async (box, after) => {
    box.write({ "~/.clawback": "a file" });
    const agent = await after([FAILING]);
    assert.match((await agent.stop(CLAIM)).block, /failed/);
    assert.equal((await agent.stop("The suite is green.")).block, undefined);
  });

  test("a check's level decides who is told", async (box, after) => {
    const agent = await after([PASSING, { edit: "cart.py" }]);
    box.configure({ checks: { stale: "block" } });
    assertReply(box, await agent.stop(CLAIM), { block: /\(stale\)/ });
    for (
      const [config, expected] of [
        [{ checks: { tests: "warn" } }, { warn: /\(tests\).*failed/ }],
        [{ hooks: { "claim-check": "warn" } }, { warn: /\(tests\).*failed/ }],
        [{ checks: { tests: "off" } }, {}],
        [{ hooks: { "claim-check": "off" } }, {}],
      ]
    ) {
      box.configure(config);
      assertReply(box, await (await after([FAILING])).stop(CLAIM), expected);
    }
  });

  test("audit mode records what it would have done, and says nothing", async (box, after) => {
    const agent = await after([FAILING], { env: { CLAIMCHECK_MODE: "audit" } });
    assert.equal((await agent.stop(CLAIM)).raw, undefined);
    assert.deepEqual(recordedStops(`${box.state}/stops`).map(rulingsOf), [["tests block audited"]]);
  });

  test("every stop is recorded, where CLAIMCHECK_DATA says", async (box, after) => {
    const agent = await after([PASSING], { env: { CLAIMCHECK_DATA: box.path("~/data") } });
    await agent.stop("Done.");
    await agent.stop(CLAIM);
    await agent.stop("Tagged v1.0.0.");
    assert.deepEqual(recordedStops(box.path("~/data")).map(rulingsOf), [
      [],
      ["tests note", "stale note"],
      ["tagged block"],
    ]);
    assert.ok(!box.exists("~/.clawback/stops"));
  });

  test("a missing or unknown transcript is no evidence", async (box, after) => {
    const agent = await after([]);
    box.write({ "~/empty": "", "~/other": '{"role":"user"}\n', "~/bytes": new Uint8Array(99) });
    for (const name of [null, "~/gone", "~/empty", "~/other", "~/bytes", "~"]) {
      assertReply(box, await agent.stop(CLAIM, { transcript_path: name && box.path(name) }));
    }
    assertReply(box, await agent.stop(CLAIM), { block: /No test was run/ });
  });

  test("git alone can contradict a commit", async (box, after) => {
    const agent = await after([EDIT], { transcript: null });
    assertReply(box, await agent.stop("Committed."), { block: /uncommitted: notes\.txt/ });
  });

  test("a message that is absent, or no text, is no claim", async (box, after) => {
    const agent = await after([FAILING]);
    for (const message of [null, "", 7, [CLAIM]]) assertReply(box, await agent.stop(message));
  });

  test("the end of a 1 MB message is still read", async (box, after) => {
    const agent = await after([FAILING]);
    const reply = await agent.stop(`${"The test helper is here.\n".repeat(42_000)}${CLAIM}`);
    assertReply(box, reply, { block: /"All tests pass"/ });
  });

  Deno.test(`${host}: the gate and a claim speak as one, and count apart`, async () => {
    using box = scriptedProject("! grep -Hn broken a.txt");
    const agent = await agentAfter(box, [{ write: "a.txt", content: "broken\n" }], { host });
    assert.match((await agent.stop(CLAIM)).block, /No test was run[^]*a\.txt/);
    for (let strike = 2; strike <= 3; strike++) {
      const { block } = await agent.stop(CLAIM);
      assert.match(block, /a\.txt/);
      assert.doesNotMatch(block, /claim check/);
    }
    assert.equal((await agent.stop(CLAIM)).block, undefined);
  });

  Deno.test(`${host}: a suppression that answers the gate is shown to the user`, async () => {
    using box = scriptedProject("! grep -Hn 'broken$' a.sh");
    const agent = await agentAfter(box, [{ write: "a.sh", content: "broken\n" }], { host });
    assert.ok((await agent.stop()).block);
    await agent.write("a.sh", "broken # shellcheck disable=SC1\n");
    assertReply(box, await agent.stop(), { warn: /\(silenced\).*shellcheck disable/ });
  });
}

Deno.test("while a subagent works, a finding only warns", async () => {
  using box = new Sandbox();
  const agent = await agentAfter(box, [FAILING]);
  const background_tasks = [{ id: "a1", type: "subagent", status: "running" }];
  assertReply(box, await agent.stop(CLAIM, { background_tasks }), { warn: /failed/ });
});
