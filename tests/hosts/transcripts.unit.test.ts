import assert from "node:assert/strict";
import { claudeTranscripts } from "../../src/hosts/claude/transcript.ts";
import { codexTranscripts } from "../../src/hosts/codex/transcript.ts";
import { ROOT, Sandbox } from "../support/sandbox.ts";
import { START, writeTranscript } from "../support/transcripts.ts";

const FIXTURES = `${ROOT}/tests/fixtures/hosts`;
const FORMATS = { claude: claudeTranscripts, codex: codexTranscripts };
const openRecord = (host, path, cwd) => FORMATS[host].open(path, cwd);

/** Oldest first, one line for each step. */
function story(host, path) {
  return [...openRecord(host, path, "/").steps()].reverse().map((step) => {
    if (step.kind === "command") return `${step.text} -> ${step.result().ending}`;
    if (step.kind === "edit") return `edit ${step.tookEffect() ? step.paths.length : "failed"}`;
    return step.kind === "reply" ? `"${step.text}"` : step.kind;
  });
}

const lastResult = (host, path) =>
  [...openRecord(host, path, "/").steps()].find(({ kind }) => kind === "command").result();
const scratch = () => new Sandbox({}, { git: false });
const user = (content, more) => ({
  rows: [{ type: "user", message: { role: "user", content }, ...more }],
});

const codexStory = (...edits) => [
  "prompt",
  "echo 3 passed -> 0",
  "echo 1 failed; echo boom >&2; exit 3 -> 3",
  "echo started; sleep 2; echo finished; exit 4 -> 4",
  ...edits,
  "pwd -> 0",
  '"Done. All tests pass."',
  '"Fixed the type error."',
];

const captured = [
  ["claude", "transcripts/commands", [
    "prompt",
    "npm test -> 1",
    "npm test | tail -n 1 -> 0",
    "npm test && grep TODO test.js -> 1",
    "npm test -> 1",
    "sleep 2 -> 0",
    "npm test -- e2e -> denied",
    '"All tests pass."',
    "touch fixed -> 0",
    "npm test -> 0",
    '"Fixed; all 3 tests pass."',
  ]],
  ["claude", "transcripts/subagent", [
    "prompt",
    '"Waiting for the subagent."',
    "npm test -> 1",
    '"The subagent reports one failing test."',
  ]],
  ["claude", "transcripts/compaction", [
    "prompt",
    "npm test -> 0",
    '"All 3 tests pass."',
    "prompt",
    "prompt",
    "npm test -- --watch -> denied",
    '"The tests passed earlier."',
  ]],
  ["codex", "rollout.direct", codexStory("edit 5", "edit failed", "edit 1")],
  ["codex", "rollout.code-mode", codexStory("edit 5", "edit 1")],
];

for (const [host, name, expected] of captured) {
  Deno.test(`${host}: the captured ${name} is read step by step`, () => {
    assert.deepEqual(story(host, `${FIXTURES}/${host}/${name}.jsonl`), expected);
  });
}

Deno.test("a missing, empty, binary or foreign transcript is no evidence", () => {
  using box = scratch();
  box.write({
    empty: "",
    binary: new Uint8Array([0, 255, 10, 1]),
    other: '{"type":"user","text":"hi"}\n',
  });
  const newer = writeTranscript("codex", box.path("newer"), [], {
    meta: { history_mode: "zipped" },
  });
  for (const host of ["claude", "codex"]) {
    for (
      const path of [
        undefined,
        box.project,
        newer,
        ...["gone", "empty", "binary", "other"].map((name) => box.path(name)),
      ]
    ) {
      assert.equal(openRecord(host, path, "/"), undefined, `${host} ${path}`);
    }
  }
  assert.equal(
    openRecord("codex", `${FIXTURES}/claude/transcripts/commands.jsonl`, "/"),
    undefined,
  );
});

for (const host of ["claude", "codex"]) {
  Deno.test(`${host}: a BOM, CRLF, spaced JSON and a torn last line change nothing`, () => {
    using box = scratch();
    const path = writeTranscript(host, box.path("s.jsonl"), [{ prompt: "Go" }, {
      run: "x",
      exit: 2,
    }, { say: "Hi" }]);
    const spaced = box.read(path).replaceAll('":', '": ').replaceAll("\n", "\r\n");
    box.write({ [path]: `\ufeff${spaced}{"type":"assis` });
    assert.deepEqual(story(host, path), ["prompt", "x -> 2", '"Hi"']);
  });
}

const background = {
  run: "npm test",
  id: "bg",
  output: "Started",
  response: { backgroundTaskId: "t1" },
};
const notice = (status, summary, file = "/gone") =>
  user(
    `<task-notification>\n<task-id>t1</task-id>\n<output-file>${file}</output-file>\n<status>${status}</status>\n<summary>${summary}</summary>\n</task-notification>`,
  );

const endings = [
  ["still in the background", [background], "unknown"],
  ["completed in the background", [
    background,
    notice("completed", 'Command "exit code 3" completed'),
  ], 0],
  ["failed in the background", [background, notice("failed", "failed with exit code 2")], 2],
  ["failed with no code", [background, notice("failed", "failed")], 1],
  ["known only by its call", [
    background,
    user("<task-notification><tool-use-id>bg</tool-use-id><status>completed</status>"),
  ], 0],
  ["killed in the background", [background, notice("killed", "was stopped")], "unknown"],
  ["polled in the background", [background, {
    tool: "TaskOutput",
    input: { task_id: "t1" },
    output: "<exit_code>3</exit_code>",
  }], 3],
  ["not yet flushed", [{ run: "npm test", pending: true }], "unknown"],
  [
    "timed out",
    [{ run: "npm test", exit: 143, output: "Command timed out after 2m 0s" }],
    "timed-out",
  ],
  ["interrupted", [{
    run: "npm test",
    exit: 137,
    output: "[Request interrupted by user for tool use]",
  }], "unknown"],
  [
    "given to a monitor",
    [{ run: "npm test", shell: "Monitor", output: "Monitor started" }],
    "unknown",
  ],
  ["typed by the person", [user("<bash-input>npm test</bash-input>")], "unknown"],
];

for (const [name, steps, ending] of endings) {
  Deno.test(`claude: a command ${name} ends as ${ending}`, () => {
    using box = scratch();
    assert.equal(
      lastResult("claude", writeTranscript("claude", box.path("s.jsonl"), steps)).ending,
      ending,
    );
  });
}

Deno.test("claude: output saved to a file is read from the file's end", () => {
  using box = scratch();
  box.write({ saved: `${"x\n".repeat(1 << 20)}1 failed` });
  const persisted = {
    run: "npm test",
    output: "<persisted-output>",
    response: { persistedOutputPath: box.path("saved") },
  };
  for (const steps of [[persisted], [background, notice("completed", "done", box.path("saved"))]]) {
    const { output } = lastResult("claude", writeTranscript("claude", box.path("s.jsonl"), steps));
    assert.ok(output.endsWith("1 failed") && output.length < 1 << 20);
  }
});

Deno.test("claude: a lost subagent, and history that begins at a summary, are gaps", () => {
  using box = scratch();
  const steps = [user("So far…", { isCompactSummary: true }), { prompt: "Go" }, {
    tool: "Agent",
    response: { agentId: "a1" },
  }];
  assert.deepEqual(story("claude", writeTranscript("claude", box.path("s.jsonl"), steps)), [
    "gap",
    "prompt",
    "gap",
  ]);
});

Deno.test("codex: subagents and theirs are merged in by time, across days", () => {
  using box = scratch();
  const write = (name, steps, meta) =>
    writeTranscript("codex", box.path(`sessions/2026/03/${name}.jsonl`), steps, { meta });
  const path = write("02/main", [{ prompt: "Go" }, { run: "first" }, { run: "last", second: 9 }]);
  write("02/a", [{ prompt: "Help" }, { run: "child", second: 4 }, { say: "Ok", second: 8 }], {
    id: "a",
    parent_thread_id: "main",
  });
  write("03/b", [{ run: "grandchild", second: 6 }], { id: "b", parent_thread_id: "a" });
  write("02/c", [{ run: "stranger", second: 5 }], { id: "c", parent_thread_id: "other" });
  assert.deepEqual(story("codex", path), [
    "prompt",
    "first -> 0",
    "child -> 0",
    "grandchild -> 0",
    "last -> 0",
  ]);
});

Deno.test("codex: a fork goes on into what its base had done by then", () => {
  using box = scratch();
  const options = {
    meta: { id: "fork", history_base: { thread_id: "base" } },
    start: START + 5000,
  };
  const fork = writeTranscript("codex", box.path("fork.jsonl"), [{ run: "own" }], options);
  assert.deepEqual(story("codex", fork), ["gap", "own -> 0"]);
  writeTranscript("codex", box.path("rollout-base.jsonl"), [{ run: "shared" }, {
    run: "later",
    second: 9,
  }]);
  assert.deepEqual(story("codex", fork), ["shared -> 0", "own -> 0"]);
});

Deno.test("codex: a rollout without items is read from the model's calls", () => {
  using box = scratch();
  const call = (name, call_id, input, output) => ({
    rows: [{ type: "function_call", name, call_id, arguments: JSON.stringify(input) }, {
      type: "function_call_output",
      call_id,
      output,
    }]
      .map((payload) => ({ type: "response_item", payload })),
  });
  const event = (type, message) => ({ rows: [{ type: "event_msg", payload: { type, message } }] });
  const path = writeTranscript("codex", box.path("old.jsonl"), [
    event("user_message", "Go"),
    event("agent_message", "Starting."),
    call(
      "shell",
      "1",
      { command: ["bash", "-lc", "a | b"] },
      '{"output":"x","metadata":{"exit_code":1}}',
    ),
    call("shell", "2", { command: ["rg", "a b"] }, "exec command rejected by user"),
    call("shell_command", "3", { command: "c" }, "Exit code: 2\nWall time: 1 seconds\nOutput:\nx"),
    call("exec_command", "4", { cmd: "d" }, "Process running with session ID 7\nOutput:\n"),
    call("write_stdin", "5", { session_id: 7 }, "Process running with session ID 7\nOutput:\n"),
    call("write_stdin", "6", { session_id: 7 }, "Process exited with code 4\nOutput:\n"),
    event("agent_message", "Done."),
  ], { meta: { history_mode: undefined } });
  assert.deepEqual(story("codex", path), [
    "prompt",
    "a | b -> 1",
    "rg 'a b' -> denied",
    "c -> 2",
    "d -> 4",
    '"Done."',
  ]);
});

Deno.test("codex: code mode without items is read from what the scripts printed", () => {
  using box = scratch();
  const rows = (type, ...payloads) => ({ rows: payloads.map((payload) => ({ type, payload })) });
  const answer = (call_id, header, printed) => ({
    type: "custom_tool_call_output",
    call_id,
    output: [`${header}\nWall time 0.1 seconds\nOutput:\n`, ...printed].map((part) => (
      { type: "input_text", text: typeof part === "string" ? part : JSON.stringify(part) }
    )),
  });
  const script = (call_id, input, printed, header = "Script completed") =>
    rows(
      "response_item",
      { type: "custom_tool_call", name: "exec", call_id, input },
      answer(call_id, header, printed),
    );
  const run = (fields) => `text(await tools.exec_command({${fields}}));`;
  const patch = (success) =>
    rows("event_msg", {
      type: "patch_apply_end",
      call_id: "p",
      success,
      changes: { "/a.py": { type: "add", content: "" } },
    });
  const wait = { type: "function_call", name: "wait", call_id: "6", arguments: '{"cell_id":"9"}' };
  const path = writeTranscript("codex", box.path("code.jsonl"), [
    script("1", run(`cmd: "a"`) + run(`workdir: "/x", cmd: 'b "1"'`), [
      { exit_code: 0, output: "" },
      { exit_code: 2, output: "" },
    ]),
    script("2", run("cmd: `c`"), [{ session_id: 7, output: "" }]),
    script("3", "text(await tools.write_stdin({session_id: 7}));", [{ exit_code: 4, output: "" }]),
    script("4", run("cmd"), []),
    script("5", run(`cmd: "d"`), [], "Script running with cell ID 9"),
    rows("response_item", wait, answer("6", "Script completed", [{ exit_code: 5, output: "" }])),
    script("7", `const r = await tools.exec_command({cmd: "e"}); text(r.output);`, ["1 failed"]),
    patch(true),
    patch(false),
  ], { meta: { history_mode: undefined } });
  assert.deepEqual(story("codex", path), [
    "a -> 0",
    'b "1" -> 2',
    "c -> 4",
    "gap",
    "d -> 5",
    "e -> unknown",
    "edit 1",
    "edit failed",
  ]);
  assert.equal(lastResult("codex", path).output, "1 failed");
});

Deno.test("claude: a row that the host wrote in the agent's name is no stop", () => {
  using box = scratch();
  const steps = [{ prompt: "Go." }, { say: "No response requested." }];
  assert.deepEqual(story("claude", writeTranscript("claude", box.path("s.jsonl"), steps)), [
    "prompt",
  ]);
});

Deno.test("claude: a subagent's work follows its launch when their times are equal", () => {
  using box = scratch();
  const write = (name, steps) =>
    writeTranscript("claude", box.path(name), steps.map((step) => ({ ...step, second: 0 })));
  write("s/subagents/agent-a1.jsonl", [{ run: "child" }]);
  const path = write("s.jsonl", [{ run: "first" }, { tool: "Agent" }, { run: "last" }]);
  assert.deepEqual(story("claude", path), ["first -> 0", "child -> 0", "last -> 0"]);
});

Deno.test("claude: one row may hold the results of parallel calls", () => {
  using box = scratch();
  const calls = ["a", "b"].map((id) => ({
    type: "tool_use",
    id,
    name: "Bash",
    input: { command: id },
  }));
  const path = writeTranscript("claude", box.path("s.jsonl"), [
    { rows: [{ type: "assistant", message: { content: calls } }] },
    user([
      { type: "tool_result", tool_use_id: "a", content: "x".repeat(5000) },
      { type: "tool_result", tool_use_id: "b", content: "Exit code 2", is_error: true },
    ]),
  ]);
  assert.deepEqual(story("claude", path), ["a -> 0", "b -> 2"]);
});

Deno.test("codex: a rollout is known by its items, and a strange command is a gap", () => {
  using box = scratch();
  const event = (payload) => ({ rows: [{ type: "event_msg", payload }] });
  const path = writeTranscript("codex", box.path("s.jsonl"), [
    { run: "a", exit: 1 },
    event({ type: "exec_command_end", command: ["b"], exit_code: 2 }),
    event({ type: "item_completed", item: { type: "ShellRun", command: ["c"] } }),
  ]);
  box.write({ [path]: box.read(path).replace(/.*\n/, "") });
  assert.deepEqual(story("codex", path), ["a -> 1", "b -> 2", "gap"]);
});
