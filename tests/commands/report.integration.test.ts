// `report` and `explain --message`, as a user runs them.
import assert from "node:assert/strict";
import { agentAfter, FAILING, PASSING } from "../support/claiming.ts";
import { scriptedProject } from "../support/gate.ts";
import { Sandbox } from "../support/sandbox.ts";

const DAY_MS = 86_400_000;

async function output(box, args, options) {
  const { code, stdout, stderr } = await box.clawback(args, options);
  assert.equal(code, 0, stderr);
  return stdout;
}

const figures = async (box, args = [], options) =>
  JSON.parse(await output(box, ["report", "--json", ...args], options));

/** Each stop is `[days ago, project, ...verdicts]`. */
function recordStops(box, stops) {
  for (const [age, project, ...verdicts] of stops) {
    const time = new Date(Date.now() - age * DAY_MS).toISOString();
    const entry = { v: 1, time, host: "claude", session: "s", project, event: "stop", verdicts };
    const name = `~/.clawback/stops/${time.slice(0, 10)}.000.jsonl`;
    box.write({ [name]: `${box.exists(name) ? box.read(name) : ""}${JSON.stringify(entry)}\n` });
  }
}

const finding = (kind, text = "No run.") => ({ hook: "claim-check", kind, rule: "tests", text });

Deno.test("report counts what the hooks really recorded", async () => {
  using box = scriptedProject("! grep -Hn broken a.txt");
  const agent = await agentAfter(box, [FAILING]);
  await agent.stop("All tests pass.");
  await agent.play([PASSING]);
  await agent.stop("All 9 tests pass.");
  await agent.prompt();
  await agent.write("a.txt", "broken\n");
  await agent.stop("Done.");
  const audited = await agentAfter(box, [], { host: "codex", env: { CLAIMCHECK_MODE: "audit" } });
  await audited.stop("Tagged v1.0.0.");

  const { stops, fired, checks } = await figures(box);
  assert.deepEqual([stops, fired], [4, 3]);
  assert.deepEqual(checks.tests, { stops: 2, fired: 1, blocked: 1, warned: 0, audited: 0 });
  assert.deepEqual([checks.gate.blocked, checks.tagged.audited], [1, 1]);

  const text = await output(box, ["report"]);
  assert.match(text, /^4 stops, .*fired at 3 \(75\.0%\): 2 blocked, 0 warned, 1 only recorded/);
  assert.match(text, /^ +~\/project +3 of 4 stops/m);
  assert.match(text, /tests blocked, in ~\/project\n +The message says "All tests pass"/);
  assert.match(text, /gate blocked[^]*a\.txt/);
  assert.match(text, /claims that stood\n.*\n +All 9 tests pass/);
});

Deno.test("report shows days and projects, and --since narrows both", async () => {
  using box = new Sandbox({}, { git: false });
  recordStops(box, [[3, "/a", finding("block")], [3, "/a"], [0, "/b", finding("warn")]]);
  const text = await output(box, ["report"]);
  assert.match(
    text,
    /By day.*\n.* █{15}░{15} +1 of 2 stops\n +[\d-]+\n +[\d-]+\n.* █{15} +1 of 1 stop/,
  );
  assert.match(text, /\/a +1 of 2 stops +50\.0%\n +\/b +1 of 1 stop +100\.0%/);
  const { stops, projects } = await figures(box, ["--since", "2d"]);
  assert.deepEqual([stops, projects.map(({ project }) => project)], [1, ["/b"]]);

  recordStops(box, [[60, "/a"]]);
  assert.match(await output(box, ["report"]), /By week/);
});

Deno.test("report passes over damaged lines, and keeps recorded text out of the terminal", async () => {
  using box = new Sandbox({}, { git: false });
  recordStops(box, [[0, "/a\x1b[2J", finding("block", "x\x1b]0;title\x07"), null]]);
  box.write({
    "~/.clawback/stops/2020-01-01.000.jsonl": '{"v":1,"ti\n[]\n{"v":1,"event":"stop"}\n',
  });
  const text = await output(box, ["report"]);
  assert.match(text, /^1 stop, /);
  assert.ok(!text.includes("\x1b") && !text.includes("\x07"));
});

Deno.test("report says where it looked when there is nothing, and refuses a bad period", async () => {
  using box = new Sandbox({}, { git: false });
  const env = { CLAIMCHECK_DATA: box.path("~/data") };
  assert.match(await output(box, ["report"], { env }), /No stops are recorded in ~\/data yet/);
  assert.equal((await figures(box)).stops, 0);
  const { code, stderr } = await box.clawback(["report", "--since", "lately"]);
  assert.equal(code, 64);
  assert.match(stderr, /--since.*lately|lately.*--since/);
});

Deno.test("explain --message shows each claim, each look-alike and why", async () => {
  using box = new Sandbox({}, { git: false });
  const message = "All tests pass. It is probably pushed.";
  const text = await output(box, ["explain", "--message", message]);
  assert.match(text, /Claim \(tests\): "All tests pass"\n.*tests \(block\), stale \(warn\)/);
  assert.match(text, /Not a claim \(push\).*\n.*hedged: "probably"/);
  assert.match(await output(box, ["explain", "--message", "Done."]), /^No claim/);

  box.configure({ checks: { tests: "warn" } });
  const { claims, dismissed } = JSON.parse(
    await output(box, ["explain", "--json", "--message", message]),
  );
  assert.deepEqual(claims.map(({ checks }) => checks), [{ tests: "warn", stale: "warn" }]);
  assert.deepEqual(dismissed.map(({ kind, reason }) => [kind, reason]), [["push", "hedge"]]);
});

Deno.test("explain lists the checks in force", async () => {
  using box = new Sandbox({}, { git: false });
  const text = await output(box, ["explain"], { env: { CLAIMCHECK_RAN: "1" } });
  for (const row of [/tests +block/, /stale +warn/, /paths +off/, /ran +block/]) {
    assert.match(text, row);
  }
});

Deno.test("a stop refused over broken tests counts as the gate's", async () => {
  using box = new Sandbox({}, { git: false });
  recordStops(box, [[0, "/shop", {
    hook: "test-gate",
    kind: "block",
    rule: "broken-tests",
    text: "",
  }]]);
  assert.equal((await figures(box)).checks.gate.blocked, 1);
});
