// What changes inside a call is the agent's, and what may be anyone's is only told to the user.
import assert from "node:assert/strict";
import { Agent } from "../support/agent.ts";
import {
  assertBlocked,
  assertSilent,
  assertUnclear,
  assertWarned,
  prompted,
  pythonProject,
  RUFF_CONFIG,
} from "../support/gate.ts";
import { CONDA_BIN } from "../support/sandbox.ts";
import { writeTranscript } from "../support/transcripts.ts";

function gateTest(name, body) {
  Deno.test(name, async () => {
    using box = pythonProject();
    await body(box);
  });
}

/** A command that names no file, during which `files` are written. */
const script = (agent, files, command = "./codemod") =>
  agent.call("Bash", { command }, () => (agent.box.write(files), {}));

/** Writes the transcript of a turn that is just ending. */
function record({ box, host, transcript }, ...steps) {
  const now = steps.map((step) => ({ ...step, second: 0 }));
  writeTranscript(host, transcript, now, { cwd: box.project, start: Date.now() });
}

const withTranscript = (box) => prompted(box, { transcript: box.path("~/transcript.jsonl") });

gateTest(
  "a script's lines are told from the user's in one file, whatever the file's time",
  async (box) => {
    const agent = await withTranscript(box);
    const trail = () => Deno.utimeSync(box.path("a.py"), 1e9, 1e9);
    box.write({ "a.py": "print(before)\na = 1\n" });
    await agent.call("Bash", { command: "./codemod" }, () => {
      box.write({ "a.py": "print(before)\na = 1\nprint(scripted)\nb = 2\n" });
      trail();
    });
    box.write({ "a.py": `${box.read("a.py")}print(after)\n` });
    record(agent, { run: "./codemod" });
    assertBlocked(await agent.stop(), "a.py:3");
  },
);

gateTest(
  "a new file with an old time is the agent's, though .gitignore changed too",
  async (box) => {
    box.write({ ".gitignore": "hidden.py\n", "hidden.py": "print(users)\n" });
    const agent = await prompted(box);
    await agent.shell(
      "echo > .gitignore; sh -c 'echo \"print(own)\" > $0; touch -t 200101010000 $0' c.py",
    );
    assertBlocked(await agent.stop(), "c.py:1");
  },
);

for (const command of ["npm install", "make build"]) {
  gateTest(
    `a save during ${command} is unclear, and the agent's edit still blocks`,
    async (box) => {
      const agent = await prompted(box);
      await script(agent, { "b.py": "print(users)\n" }, command);
      await agent.write("a.py", "print(own)\n");
      assertBlocked(await agent.stop(), "a.py:1");
      await agent.write("a.py", "a = 2\n");
      assertUnclear(await agent.stop(), "b.py:1");
      await agent.prompt();
      assertSilent(await agent.stop());
    },
  );

  gateTest(`another session's script during ${command} blocks only that session`, async (box) => {
    const [first, second] = [await prompted(box), await prompted(box)];
    await first.call("Bash", { command }, () => script(second, { "b.py": "print(second)\n" }));
    assertUnclear(await first.stop(), "b.py:1");
    assertBlocked(await second.stop(), "b.py:1");
  });
}

gateTest("where two sessions' scripts overlap, neither is blocked", async (box) => {
  const [first, second] = [await prompted(box), await prompted(box, { host: "codex" })];
  await first.call("Bash", { command: "./long" }, async () => {
    await script(second, { "b.py": "print(either)\n" });
    await second.write("old.py", "print(old)\n\n");
  });
  assertUnclear(await first.stop(), "b.py:1");
  assertUnclear(await second.stop(), "b.py:1");
});

gateTest(
  "a command that another session was refused casts no doubt once it has stopped",
  async (box) => {
    const [first, second] = [await prompted(box), await prompted(box)];
    await second.ask("Bash", { command: "./refused" });
    await second.stop();
    await script(first, { "a.py": "print(own)\n" });
    assertBlocked(await first.stop(), "a.py:1");
  },
);

gateTest(
  "what an MCP tool writes is the agent's, and what is saved after it is not",
  async (box) => {
    const agent = await withTranscript(box);
    await agent.call("mcp__editor__replace", {}, () => box.write({ "a.py": "print(own)\n" }));
    box.write({ "b.py": "print(users)\n" });
    record(agent, { tool: "mcp__editor__replace" });
    assertBlocked(await agent.stop(), "a.py:1");
    await agent.write("a.py", "a = 2\n");
    record(agent, { tool: "mcp__editor__replace" }, { edit: "a.py" });
    assertSilent(await agent.stop());
  },
);

gateTest("a change after a command that never ended is unclear", async (box) => {
  const agent = await prompted(box);
  await agent.ask("Bash", { command: "./codemod" });
  box.write({ "a.py": "print(either)\n" });
  await agent.prompt();
  assertUnclear(await agent.stop(), "a.py:1");
});

gateTest("an edit whose end was never reported is the agent's if it was made", async (box) => {
  const agent = await prompted(box);
  await agent.ask("Write", { file_path: box.path("a.py"), content: "print(own)\n" });
  box.write({ "a.py": "print(own)\n" });
  await agent.prompt();
  assertBlocked(await agent.stop(), "a.py:1");
});

gateTest("a bad edit is the agent's though its hook is killed during post-edit", async (box) => {
  const agent = await prompted(box);
  box.write({ "~/killer/ruff": "#!/bin/sh\nkill -9 $PPID\n" });
  const call = {
    tool_name: "Write",
    tool_input: { file_path: box.path("a.py") },
    tool_use_id: "w",
  };
  await agent.send("PreToolUse", call);
  box.write({ "a.py": "print(own)\n" });
  const payload = {
    ...call,
    session_id: agent.session,
    cwd: box.project,
    hook_event_name: "PostToolUse",
  };
  const env = { PATH: `${box.path("~/killer")}:${box.env.PATH}` };
  const killed = await box.clawback(["hook", "claude"], { stdin: JSON.stringify(payload), env });
  assert.notEqual(killed.code, 0);
  box.write({ "a.py": "print(own)\nprint(users)\n" });
  await agent.prompt();
  assertBlocked(await agent.stop(), "a.py:1");
});

gateTest("another hook's formatter or fixer does not hide the agent's error", async (box) => {
  const agent = await withTranscript(box);
  await agent.write("a.py", "print( own,'x' )\n");
  box.write({ "a.py": 'print(own, "x")\n' });
  await agent.write("b.py", "print('%s' % own)\n");
  box.write({ "b.py": "print(f'{own}')\n" });
  record(agent, { edit: "a.py" }, { edit: "b.py" });
  assertBlocked(await agent.stop(), "a.py:1");
  await agent.write("a.py", "a = 2\n");
  assertUnclear(await agent.stop(), "b.py:1");
});

gateTest("with the guard off, a command's files and repositories are still known", async (box) => {
  box.configure({ hooks: { "shell-guard": "off" } });
  box.write({ "~/outer/pyproject.toml": "", "~/outer/ruff.toml": RUFF_CONFIG, "~/outer/x.py": "" });
  await box.run(["sh", "-c", "git init -q && git add -A && git commit -qm Start"], {
    cwd: "~/outer",
  });
  box.write({
    "~/outer/x.py": "print(users)\n",
    "~/add": "#!/bin/sh\necho 'print(own)' >> x.py\n",
  });
  const agent = await prompted(box);
  await agent.shell("cd ~/outer && ~/add");
  assertBlocked(await agent.stop(), "~/outer/x.py:2");
});

const conversions = {
  "a clean and smudge filter": (box) => {
    box.write({ ".gitattributes": "*.py filter=hide\n" });
    for (const way of ["clean", "smudge"]) box.git("config", `filter.hide.${way}`, "tr a-z n-za-m");
    box.git("add", "--renormalize", ".");
  },
  "converted line ends": (box) => box.git("config", "core.autocrlf", "true"),
};

for (const [name, setUp] of Object.entries(conversions)) {
  gateTest(`with ${name}, a script's edit does not bring an old error to light`, async (box) => {
    setUp(box);
    box.commit("Convert");
    await box.run([
      "sh",
      "-c",
      "rm *.py && git checkout . && touch -t 202001010000 *.py && git status",
    ]);
    assert.match((await box.clawback(["check"])).stdout, /nothing/i);
    const agent = await prompted(box);
    await script(agent, { "old.py": `${box.read("old.py")}fine = 1\n` });
    assertSilent(await agent.stop());
    await agent.prompt();
    await script(agent, { "old.py": `${box.read("old.py")}print(own)\n` });
    assertBlocked(await agent.stop(), "old.py:3");
  });
}

gateTest(
  "in a reftable repository, a stash and a merge are history's and a commit is not",
  async (box) => {
    Deno.symlinkSync(`${CONDA_BIN}/git`, box.path("~/bin/git"));
    const { code, stderr } = await box.run([
      "sh",
      "-ec",
      `git refs migrate --ref-format=reftable
    git checkout -qb debt; echo 'print(debt)' > debt.py; git add -A; git commit -qm Debt
    git checkout -q main; echo 'print(users)' >> a.py; git stash -q; sleep 1`,
    ]);
    assert.equal(code, 0, stderr);
    const agent = await prompted(box);
    await agent.shell(
      "echo 'print(own)' >> b.py && git commit -qam Own && git merge -q --no-edit debt && git stash pop",
    );
    assert.match(box.read("a.py") + box.read("debt.py"), /users[^]*debt/);
    assertBlocked(await agent.stop(), "b.py:2");
  },
);

gateTest(
  "a changed file that is too large to check is named, at a stop and by check",
  async (box) => {
    const large = `# ${"x".repeat(6 << 20)}\n`;
    box.write({ "large.py": large, "large.txt": large });
    box.commit("Grow");
    const agent = await prompted(box);
    assert.equal((await box.clawback(["check"])).code, 0);
    await script(agent, { "large.py": `${large}print(own)\n`, "large.txt": `${large}more` });
    const reply = await agent.stop();
    assertWarned(reply, /could not check.*large\.py has changed, but is over 5 MB/);
    assert.doesNotMatch(reply.warn, /large\.txt/);
    const { code, stdout, stderr } = await box.clawback(["check"]);
    assert.equal(code, 3);
    assert.match(stdout + stderr, /large\.py/);
    assert.doesNotMatch(stdout, /nothing/i);
  },
);

gateTest(
  "an error in a file with a backslash in its name does not pass in silence",
  async (box) => {
    const path = `${box.project}/back\\slash.py`;
    Deno.writeTextFileSync(path, "print(old)\n");
    box.commit("Add");
    const agent = await prompted(box);
    await agent.call(
      "Bash",
      { command: "./codemod" },
      () => Deno.writeTextFileSync(path, "print(old)\nprint(own)\n"),
    );
    assertWarned(await agent.stop(), /could not check.*back\\slash\.py/);
  },
);

gateTest("an error in the last of many nested repositories blocks", async (box) => {
  for (let i = 10; i < 24; i++) {
    box.write({
      [`m${i}/pyproject.toml`]: "",
      [`m${i}/ruff.toml`]: RUFF_CONFIG,
      [`m${i}/x.py`]: "print(old)\n",
    });
    await box.run(["sh", "-c", "git init -q && git add -A && git commit -qm Start"], {
      cwd: `m${i}`,
    });
    box.git("submodule", "-q", "add", `./m${i}`, `m${i}`);
  }
  box.commit("Add submodules");
  const agent = await prompted(box);
  await script(agent, { "m23/x.py": "print(old)\nprint(own)\n" });
  assertBlocked(await agent.stop(), "m23/x.py:2");
});

const isDenied = async (agent, command) =>
  (await agent.ask("Bash", { command })).block !== undefined;

gateTest(
  "what a script changed in an earlier turn may be discarded, unless the user joined in",
  async (box) => {
    const agent = await prompted(box);
    await script(agent, { "a.py": "a = 2\n", "b.py": "b = 2\n", "made.py": "" });
    await agent.stop();
    box.write({ "b.py": "b  =  2\n" });
    await agent.prompt();
    await agent.write("a.py", "a = 3\n");
    await script(agent, { "b.py": "b = 3\n" });
    assert.equal(await isDenied(agent, "git restore a.py && git clean -f made.py"), false);
    assert.equal(await isDenied(agent, "git restore b.py"), true);
    assert.equal(await isDenied(new Agent(box), "git restore a.py"), true);
  },
);

gateTest("the user's work does not become the session's by a stash or a move", async (box) => {
  box.write({ "old.py": "earlier = 1\n" });
  box.git("stash", "-q");
  box.write({ "a.py": "users = 1\n", "notes.txt": "mine\n" });
  const agent = await prompted(box);
  await agent.write("b.py", "b = 2\n");
  for (const command of ["git stash", "git stash pop", "git stash pop", "mv notes.txt moved.txt"]) {
    assertSilent(await agent.shell(command));
  }
  for (const command of ["git restore a.py", "git restore old.py"]) {
    assert.equal(await isDenied(agent, command), true, command);
  }
  const { warn } = await agent.ask("Bash", { command: "git clean -f moved.txt" });
  assert.match(warn, /moved\.txt[^]*clawback undo/);
  assert.equal(await isDenied(agent, "git restore b.py"), false);
});
