// Whose errors they are: the agent's, the user's, another session's, or history's.
import { Agent } from "../support/agent.ts";
import {
  assertBlocked,
  assertSilent,
  assertUnclear,
  prompted,
  pythonProject,
  RUFF_CONFIG,
} from "../support/gate.ts";
import { writeTranscript } from "../support/transcripts.ts";

function gateTest(name, body) {
  Deno.test(name, async () => {
    using box = pythonProject();
    await body(box);
  });
}

gateTest(
  "the user's unfinished work is not blamed, even in the file that the agent edits and commits",
  async (box) => {
    box.write({ "a.py": "print(users)\n", "draft.py": "print(draft)\n" });
    const agent = await prompted(box);
    await agent.write("a.py", "print(users)\nprint(agents)\n");
    await agent.shell("git add -A && git commit -qm Work");
    assertBlocked(await agent.stop(), "a.py:2");
  },
);

gateTest("a change with no tool events is the agent's", async (box) => {
  const agent = await prompted(box);
  box.write({ "a.py": "print(agents)\n" });
  assertBlocked(await agent.stop(), "a.py:1");
});

/** Writes the transcript of a turn that is just ending. */
function record({ box, host, transcript }, ...steps) {
  const now = steps.map((step) => ({ ...step, second: 0 }));
  writeTranscript(host, transcript, now, { cwd: box.project, start: Date.now() });
}

gateTest("what the user types while no call of the agent's runs is not blamed", async (box) => {
  const agent = await prompted(box, { transcript: box.path("~/transcript.jsonl") });
  const run = `python3 --version; sh -c 'echo "print(scripted)" > "$0"' c.py`;
  await agent.write("a.py", "print(agents)\n");
  await agent.shell(run);
  box.write({ "b.py": "print(users)\n" });
  record(agent, { edit: "a.py" }, { run }, { run: "./refused", denied: true });
  assertBlocked(await agent.stop(), "a.py:1", "c.py:1");
});

for (
  const [name, steps] of Object.entries({
    "is missing": undefined,
    "shows none of the calls": [{ prompt: "Go." }, { say: "Done." }],
    "shows a call that no hook saw": [{ edit: "a.py" }, { run: "./codemod" }],
  })
) {
  gateTest(`a change between calls is unclear when the transcript ${name}`, async (box) => {
    const agent = await prompted(box, { transcript: box.path("~/transcript.jsonl") });
    await agent.write("a.py", "a = 2\n");
    box.write({ "b.py": "print(agents)\n" });
    if (steps) record(agent, ...steps);
    assertUnclear(await agent.stop(), "b.py:1");
  });
}

gateTest(
  "an interrupted turn's edit that only the transcript shows is the agent's",
  async (box) => {
    const agent = await prompted(box, { transcript: box.path("~/transcript.jsonl") });
    box.write({ "a.py": "print(agents)\n", "b.py": "print(users)\n" });
    record(agent, { edit: "a.py" }, { edit: "b.py", denied: true });
    await agent.prompt();
    assertBlocked(await agent.stop(), "a.py:1");
  },
);

for (const host of ["claude", "codex"]) {
  gateTest(`on ${host}, what the user types during a mere answer is not blamed`, async (box) => {
    await new Agent(box, { host }).write("a.py", "a = 2\n");
    const transcript = box.path("~/transcript.jsonl");
    const stopAfter = async (files, step) => {
      const agent = await prompted(box, { host, transcript });
      box.write(files);
      record(agent, { prompt: "Why?" }, step);
      return agent.stop();
    };
    assertSilent(await stopAfter({ "b.py": "print(users)\n" }, { say: "Because." }));
    // A call that no hook saw may have made the change.
    assertBlocked(await stopAfter({ "c.py": "print(own)\n" }, { run: "./codemod" }), "c.py:1");
  });
}

for (const host of ["claude", "codex"]) {
  gateTest(`on ${host}, what the user saves while the tests run is not blamed`, async (box) => {
    const transcript = box.path("~/transcript.jsonl");
    const agent = new Agent(box, { host, transcript });
    const stopAfter = async (command, saved) => {
      await agent.prompt();
      await agent.write("a.py", `a = "${saved}"\n`);
      await agent.call("Bash", { command }, () => (box.write({ [saved]: "print(x)\n" }), {}));
      record(agent, { edit: box.path("a.py") }, { run: command });
      return agent.stop();
    };
    assertSilent(await stopAfter("grep -r a . | tail", "old2.py"));
    // A test may have written it, which no snapshot would show.
    assertUnclear(await stopAfter("pytest -q | tail", "b.py"), "b.py:1");
    assertBlocked(await stopAfter("./codemod", "c.py"), "c.py:1");
  });
}

gateTest("a subagent's edit is the agent's", async (box) => {
  const agent = await prompted(box);
  await agent.write("a.py", "a = 2\n");
  const call = {
    tool_name: "Write",
    tool_input: { file_path: box.path("b.py"), content: "" },
    tool_use_id: "sub",
    agent_id: "a1",
  };
  await agent.send("PreToolUse", call);
  box.write({ "b.py": "print(subagents)\n" });
  await agent.send("PostToolUse", call);
  assertBlocked(await agent.stop(), "b.py:1");
});

gateTest("two sessions each answer for their own files, though they stop at once", async (box) => {
  const [first, second] = [await prompted(box), await prompted(box, { host: "codex" })];
  await first.write("old.py", "print(old)\nprint(first)\n");
  await second.write("b.py", "print(second)\n");
  await second.shell(`sh -c 'echo "print(scripted)" > "$0"' c.py`);
  const replies = await Promise.all([first.stop(), second.stop()]);
  assertBlocked(replies[0], "old.py:2");
  assertBlocked(replies[1], "b.py:1", "c.py:1");
});

gateTest("two sessions in one file each answer for their own lines", async (box) => {
  const [first, second] = [await prompted(box), await prompted(box)];
  await first.write("a.py", "a = 1\nprint(first)\n");
  await second.write("a.py", "a = 1\nprint(first)\nprint(second)\n");
  await first.write("a.py", "print(again)\na = 1\nprint(first)\nprint(second)\n");
  assertBlocked(await first.stop(), "a.py:1", "a.py:3");
  assertBlocked(await second.stop(), "a.py:4");
});

gateTest("another session's command counts though only its end was seen", async (box) => {
  const [first, second] = [await prompted(box), new Agent(box)];
  await first.write("a.py", "print(first)\n");
  await box.run(["sh", "-c", "echo 'print(second)' > b.py; sleep 0.05"]);
  const call = { tool_name: "Bash", tool_input: { command: "./codemod" }, tool_use_id: "late" };
  await second.send("PostToolUse", { ...call, tool_response: {} });
  assertBlocked(await first.stop(), "a.py:1");
});

gateTest("a session that only talked is not blamed for another's edit", async (box) => {
  const [talker, worker] = [await prompted(box), await prompted(box)];
  await worker.write("a.py", "print(worker)\n");
  assertSilent(await talker.stop());
});

for (const host of ["claude", "codex"]) {
  gateTest(
    `after an interruption on ${host}, the agent answers for its edits and not for the user's`,
    async (box) => {
      const agent = await prompted(box, { host });
      await agent.write("a.py", "a = 1\nprint(agents)\n");
      if (host === "codex") await agent.send("Interrupt");
      box.write({ "a.py": "a = 1\nprint(agents)\nprint(users)\n", "b.py": "print(users)\n" });
      await agent.prompt();
      assertBlocked(await agent.stop(), "a.py:2");
    },
  );
}

gateTest("an edit that the user refused and then made differently is the user's", async (box) => {
  const agent = await prompted(box);
  await agent.ask("Write", { file_path: box.path("a.py"), content: "a = 2\n" });
  box.write({ "a.py": "print(users)\n" });
  await agent.prompt();
  assertSilent(await agent.stop());
});

gateTest(
  "errors that were blocked stay the agent's when the user interrupts the fix",
  async (box) => {
    const agent = await prompted(box);
    box.write({ "a.py": "print(agents)\n" });
    assertBlocked(await agent.stop(), "a.py:1");
    await agent.prompt();
    assertBlocked(await agent.stop(), "a.py:1");
  },
);

gateTest("what the user breaks between two turns is not blamed", async (box) => {
  const agent = await prompted(box);
  assertSilent(await agent.stop());
  box.write({ "a.py": "print(users)\n" });
  await agent.prompt();
  box.write({ "a.py": "b = 2\nprint(users)\n" });
  assertSilent(await agent.stop());
});

gateTest("a repository with no commit has a baseline too", async (box) => {
  Deno.removeSync(box.path(".git"), { recursive: true });
  box.git("init", "-q");
  const agent = await prompted(box);
  await agent.shell("echo 'print(own)' >> old.py && git add -A && git commit -qm First");
  assertBlocked(await agent.stop(), "old.py:2");
});

gateTest("an edit to a file that git was told not to watch is seen", async (box) => {
  box.git("update-index", "--assume-unchanged", "a.py");
  box.git("update-index", "--skip-worktree", "b.py");
  const agent = await prompted(box);
  box.write({ "a.py": "print(one)\n", "b.py": "print(two)\n" });
  assertBlocked(await agent.stop(), "a.py:1", "b.py:1");
});

gateTest("work in a worktree that the agent made is checked, committed or not", async (box) => {
  const agent = await prompted(box);
  await agent.shell("git worktree add -q .claude/worktrees/task");
  await agent.write(".claude/worktrees/task/old.py", "print(old)\nprint(own)\n");
  await agent.shell(
    "cd .claude/worktrees/task && echo 'print(own)' >> b.py && git commit -qam Work",
  );
  assertBlocked(
    await agent.stop("Done.", { cwd: box.path(".claude/worktrees/task") }),
    "b.py:2",
    "old.py:2",
  );
});

gateTest("work in a nested repository, and in one outside the project, is checked", async (box) => {
  for (const folder of ["inner", "~/outer"]) {
    box.write({
      [`${folder}/pyproject.toml`]: "",
      [`${folder}/ruff.toml`]: RUFF_CONFIG,
      [`${folder}/x.py`]: "print(old)\n",
    });
    await box.run(["sh", "-c", "git init -q && git add -A && git commit -qm Start"], {
      cwd: folder,
    });
    box.write({ [`${folder}/users.py`]: "print(users)\n" });
  }
  const agent = await prompted(box);
  box.write({ "inner/x.py": "print(old)\nprint(own)\n" });
  assertBlocked(await agent.stop(), "inner/x.py:2");
  await agent.write("~/outer/x.py", "print(old)\nprint(own)\n");
  assertBlocked(await agent.stop(), "inner/x.py:2", "~/outer/x.py:2");
});

gateTest("a project reached through a link is checked", async (box) => {
  Deno.symlinkSync(box.project, box.path("~/link"));
  box.project = box.path("~/link");
  const [agent, other] = [new Agent(box), new Agent(box)];
  await agent.prompt();
  await agent.write("old.py", "print(old)\nprint(own)\n");
  await other.write("b.py", "print(others)\n");
  assertBlocked(await agent.stop(), "old.py:2");
});

for (const git of [true, false]) {
  Deno.test(`an edit seen only as it ends is told from the user's lines, git: ${git}`, async () => {
    using box = pythonProject({}, { git });
    const agent = new Agent(box);
    box.write({ "a.py": "print(users)\nprint(agents)\n" });
    await agent.send("PostToolUse", {
      tool_name: "Edit",
      tool_use_id: "late",
      tool_input: { file_path: box.path("a.py"), old_string: "a = 1", new_string: "print(agents)" },
      tool_response: { originalFile: "print(users)\na = 1\n" },
    });
    assertBlocked(await agent.stop(), "a.py:2");
  });
}
