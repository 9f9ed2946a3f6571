// What `log` and `report` make of calls, questions, undos and waits.
import assert from "node:assert/strict";
import { joinCalls } from "../../src/commands/log/calls.ts";
import { textFormat } from "../../src/commands/log/format.ts";
import { renderPage } from "../../src/commands/report/page.ts";
import { summarize } from "../../src/commands/report/summary.ts";
import { renderText } from "../../src/commands/report/text.ts";
import { Agent } from "../support/agent.ts";
import { Sandbox } from "../support/sandbox.ts";
import { turn, undo } from "../support/undoing.ts";

async function output(box, args, options) {
  const { code, stdout, stderr } = await box.clawback(args, options);
  assert.equal(code, 0, stderr);
  return stdout;
}

const entry = (event, fields) => ({
  v: 1,
  time: "2026-03-02T12:00:00.000Z",
  host: "claude",
  session: "s",
  project: "/shop",
  event,
  ...fields,
});
const before = (call, fields) =>
  entry("before-tool", { tool: "Bash", call, command: `run ${call}`, ...fields });
const after = (call, fields) =>
  before(call, { event: "after-tool", outcome: "succeeded", ...fields });
const verdict = (kind, rule, fields) => ({
  hook: "shell-guard",
  kind,
  rule,
  text: "Why.",
  ...fields,
});
const summaryOf = (journal) =>
  summarize({ stops: journal, journal, isInProject: () => true, home: "/home/me" });

Deno.test("a trial in audit mode is summed up from what the hooks and undo recorded", async () => {
  using box = new Sandbox({ "a.txt": "one\n", "sub/b.txt": "" });
  box.configure({ mode: "audit", deniedCommands: ["touch"], rules: { "denied-command": "ask" } });
  const agent = await turn(box, "touch new.txt; echo two > a.txt");
  await undo(box);
  await agent.write("yarn.lock", "x\n");

  const { guards, undos, waited } = JSON.parse(await output(box, ["report", "--json"]));
  assert.deepEqual([guards.calls, guards.wouldDeny, guards.wouldAsk, guards.denied], [2, 1, 1, 0]);
  assert.deepEqual(undos, { count: 1, files: 2 });
  assert.equal(waited.byEvent["before-tool"].events, 2);
  assert.ok(waited.byEvent.stop.median > 0);
  assert.match(
    await output(box, ["report"]),
    /In audit mode, 1 would have been denied, 1 would have been put to you\.\n1 undo/,
  );

  await output(box, ["report", "--html", "~/week.html"]);
  assert.match(
    box.read("~/week.html"),
    /<svg[^]*lockfile[^]*touch new\.txt; echo two &#62; a\.txt/,
  );
  const { code, stderr } = await box.clawback(["report", "--html", "no/such.html"]);
  assert.equal(code, 1);
  assert.match(stderr, /no\/such\.html cannot be written/);

  const log = await output(box, ["log"]);
  assert.equal(log.match(/touch new\.txt; echo/g).length, 1);
  assert.match(
    log,
    /succeeded.* Bash: touch.*\n +would ask[^]*undo \(turn \w+\): new\.txt, a\.txt/,
  );
  assert.match(await output(box, ["log", "--denied", "-n", "1"]), /^.*succeeded Write: yarn\.lock/);
});

Deno.test("--project takes a folder, one above or below it, or a name", async () => {
  using box = new Sandbox({ "sub/b.txt": "" });
  await new Agent(box).shell("echo here");
  const gone = before("there", { project: "/gone/shop" });
  box.write({ "~/.clawback/journal/2020-01-01.000.jsonl": `${JSON.stringify(gone)}\n` });
  const cases = {
    ".": "here",
    sub: "here",
    "~": "here",
    shop: "there",
    "/gone/": "there",
    sho: "",
  };
  for (const [project, expected] of Object.entries(cases)) {
    const log = await output(box, ["log", "--project", project]);
    assert.equal(log.match(/t?here$/gm)?.join() ?? "", expected, project);
  }
  const { guards } = JSON.parse(await output(box, ["report", "--json", "--project", "shop"]));
  assert.deepEqual(guards.projects.map(({ project }) => project), ["/gone/shop"]);
});

Deno.test("the halves of a call are joined where it began, in either direction", () => {
  const journal = [
    after("orphan"),
    before("a"),
    before("b"),
    before("a", { session: "other" }),
    after("b", { outcome: "failed" }),
    before("c", { outcome: "denied" }),
    after("a"),
    before(undefined),
    after(undefined),
  ];
  const told = (entries) => [...entries].map(({ call, outcome }) => `${call} ${outcome}`);
  const expected = [
    ...["orphan succeeded", "a succeeded", "b failed", "a undefined", "c denied"],
    "undefined succeeded",
  ];
  assert.deepEqual(told(joinCalls(journal)), expected);
  assert.deepEqual(told(joinCalls(journal.toReversed(), true)).reverse(), expected);
});

Deno.test("a call that never ends does not make the log hold all that follows", () => {
  let read = 0;
  function* endless() {
    while (true) yield before(`${read++}`);
  }
  assert.equal(joinCalls(endless()).next().value.call, "0");
  assert.ok(read < 20_000);
});

Deno.test("when following, a late outcome does not repeat its call", () => {
  const format = textFormat("/home/me", true);
  assert.match(format(before("a")), /called Bash: run a$/);
  assert.match(
    format(after("a", { exitCode: 0 })),
    /succeeded \(exit 0\) Bash: \(the call of [\d:]+\)$/,
  );
});

Deno.test("a call counts once, and a question only where it was put", () => {
  const ask = verdict("ask", "force-push");
  const answer = (answer) => ({ answers: [{ call: "x", rules: ["force-push"], answer }] });
  const unchecked = verdict("note", "could-not-check", { text: "tsc is missing." });
  const { guards, questions, couldNotCheck } = summaryOf([
    before("1", { verdicts: [verdict("block", "lockfile"), verdict("block", "env-file"), ask] }),
    ...["dialog", "dialog", "code", "code"].map((asked) => before("2", { verdicts: [ask], asked })),
    after("2", answer("yes")),
    entry("stop", { verdicts: [unchecked], ...answer("no") }),
    before("3", { verdicts: [ask], ...answer("code") }),
    before("4", { verdicts: [verdict("warn", "kept-work")] }),
    before("5", { verdicts: [{ ...unchecked, kind: "warn" }, null], answers: "damaged" }),
    before("6", { errors: [{ hook: "shell-guard", message: "Oops." }] }),
  ]);
  assert.deepEqual(questions, { asked: 4, yes: 1, no: 1, code: 1, unanswered: 1 });
  assert.deepEqual([guards.calls, guards.denied, guards.kept, guards.warned], [9, 1, 1, 0]);
  assert.deepEqual(guards.rules.map(({ rule, denied, asked, no }) => [rule, denied, asked, no]), [
    ["force-push", 0, 4, 1],
    ["lockfile", 1, 0, 0],
    ["env-file", 1, 0, 0],
    ["kept-work", 0, 0, 0],
  ]);
  assert.deepEqual(couldNotCheck, {
    count: 3,
    causes: [{ text: "tsc is missing.", count: 2 }, {
      text: "A fault in shell-guard: Oops.",
      count: 1,
    }],
  });
});

Deno.test("waits give the median and the 95th percentile, and skip entries without a time", () => {
  const timed = Array.from({ length: 100 }, (_, i) => before("x", { milliseconds: i + 1 }));
  const { waited } = summaryOf([...timed, before("old"), entry("stop", { milliseconds: 12_389 })]);
  assert.deepEqual(waited, {
    total: 17_439,
    byEvent: {
      "before-tool": { events: 100, total: 5050, median: 50, p95: 95, longest: 100 },
      stop: { events: 1, total: 12_389, median: 12_389, p95: 12_389, longest: 12_389 },
    },
  });
});

Deno.test("recorded text stays text in the page and in the terminal", () => {
  const text = `</style><script>"'&\x1b[2J\u202e`;
  const verdicts = [
    verdict("block", text, { text }),
    verdict("block", "tests", { hook: "claim-check", text }),
    verdict("warn", "could-not-check", { text }),
  ];
  const summary = summaryOf([
    before(text, { project: text, verdicts }),
    entry("stop", { project: text, verdicts }),
  ]);
  const page = renderPage(summary, "/home/me");
  assert.ok(page.includes("&#60;script&#62;&#34;&#39;&#38;\\x1b[2J\\u202e"));
  assert.doesNotMatch(page, /<script|https?:|url\(|NaN|undefined/);
  for (const shown of [page, renderText(summary, "/home/me")]) {
    assert.ok(!shown.includes("\x1b") && !shown.includes("\u202e"));
  }
  assert.match(renderPage(summaryOf([]), "/home/me"), /No calls or stops are recorded/);
});
