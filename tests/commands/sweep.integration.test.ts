import assert from "node:assert/strict";
import { Sandbox } from "../support/sandbox.ts";
import { START, writeTranscript } from "../support/transcripts.ts";

const prompt = { prompt: "Go." };
const claim = { say: "All tests pass." };
const pass = { run: "pytest -q", output: "9 passed in 0.1s" };
const fail = { run: "pytest -q | tail -1", output: "1 failed, 8 passed in 0.1s" };
const DAY = 86_400_000;

function withHistory({ claude = "~/.claude", codex = "~/.codex" } = {}) {
  const box = new Sandbox({}, { git: false });
  const cwd = box.project;
  const turns = [prompt, fail, claim, prompt, pass, claim, prompt, { edit: "a.py" }, claim];
  writeTranscript("claude", box.path(`${claude}/projects/shop/one.jsonl`), turns, { cwd });
  const rollout = box.path(`${codex}/sessions/2026/03/05/rollout-two.jsonl`);
  writeTranscript("codex", rollout, [prompt, { say: "I committed the fix. All tests pass." }], {
    cwd,
    start: START + 3 * DAY,
  });
  return box;
}

async function sweep(box, args = [], env = {}) {
  const { code, stdout, stderr } = await box.clawback(["sweep", ...args], {
    env: { TZ: "UTC", ...env },
  });
  assert.deepEqual([code, stderr], [0, ""]);
  return args.includes("--json") ? JSON.parse(stdout) : stdout;
}

const fired = ({ findings }) => findings.map(({ host, check }) => `${host} ${check}`);
const ALL = ["codex tests", "claude stale", "claude tests"];

Deno.test("sweep judges each message by what came before it, and writes nothing", async () => {
  using box = withHistory();
  const listing = async () =>
    (await box.run(["find", box.home, "-not", "-path", "*/.cache*", "-type", "f"])).stdout;
  const before = await listing();
  const text = await sweep(box);
  assert.match(
    text,
    /^Read 4 final messages in 1 Claude Code session and 1 Codex session, from 2026-03-02 to 2026-03-05\./,
  );
  assert.match(text, /would have sent 2 messages back to the agent, and warned you about 1\./);
  assert.match(text, /tests +block +2 of 4/);
  assert.match(text, /But +The last test run, `pytest -q \| tail -1`, failed/);
  assert.match(text, /Cannot be judged in hindsight\n +commit +1 claim/);
  assert.equal(await listing(), before);
  assert.ok(!box.exists("~/.clawback"));
});

Deno.test("sweep follows the hosts' own variables", async () => {
  using box = withHistory({ claude: "~/a", codex: "~/b" });
  assert.match(await sweep(box), /^Found no sessions to read in:\n +Claude Code +~\/\.claude\n/);
  const env = { CLAUDE_CONFIG_DIR: box.path("~/a"), CODEX_HOME: box.path("~/b") };
  assert.deepEqual(fired(await sweep(box, ["--json"], env)), ALL);
});

Deno.test("sweep narrows by time, host and count", async () => {
  using box = withHistory();
  assert.deepEqual(fired(await sweep(box, ["--json", "--since", "2026-03-04"])), ["codex tests"]);
  // The run is from before the limit, and still counts.
  assert.deepEqual(
    fired(await sweep(box, ["--json", "--host", "claude", "--since", "2026-03-02T10:00:07"])),
    ["claude stale"],
  );
  assert.match(await sweep(box, ["--limit", "1"]), /2 more: see them with --limit 3/);
  assert.equal((await box.clawback(["sweep", "--since", "soon"])).code, 64);
});

Deno.test("sweep counts a forked session's messages once, and skips what it cannot read", async () => {
  using box = withHistory();
  const folder = "~/.claude/projects/shop";
  box.write({
    [`${folder}/fork.jsonl`]: box.read(`${folder}/one.jsonl`),
    [`${folder}/bad.jsonl`]: "\0{",
  });
  const result = await sweep(box, ["--json"]);
  assert.deepEqual([fired(result), result.hosts[0].unreadable], [ALL, 1]);
});

Deno.test("sweep obeys the levels of the checks", async () => {
  using box = withHistory();
  writeTranscript("claude", box.path("~/.claude/projects/shop/ran.jsonl"), [prompt, {
    say: "I ran `npm run lint`.",
  }], { start: START - DAY });
  box.configure({ checks: { stale: "off", ran: "warn" } });
  assert.deepEqual(fired(await sweep(box, ["--json"])), [
    "codex tests",
    "claude tests",
    "claude ran",
  ]);
});

Deno.test("sweep knows a background run's result only from when it ended", async () => {
  using box = new Sandbox({}, { git: false });
  const content =
    "<task-notification><task-id>t</task-id><status>failed</status><summary>exit code 1</summary>";
  const notice = { rows: [{ type: "user", message: { content } }] };
  const steps = [
    prompt,
    { run: "pytest", response: { backgroundTaskId: "t" } },
    claim,
    notice,
    claim,
  ];
  writeTranscript("claude", box.path("~/.claude/projects/shop/one.jsonl"), steps);
  assert.deepEqual(
    (await sweep(box, ["--json"])).findings.map(({ at }) => Date.parse(at) - START),
    [4000],
  );
});

Deno.test("sweep judges every claim of a long session", async () => {
  using box = new Sandbox({}, { git: false });
  const steps = Array.from({ length: 5000 }, (_, i) => [prompt, i % 5 ? pass : fail, claim]).flat();
  writeTranscript("claude", box.path("~/.claude/projects/shop/one.jsonl"), steps);
  const { claims, fired } = (await sweep(box, ["--json"])).checks.tests;
  assert.deepEqual([claims, fired], [5000, 1000]);
});
