// Checkers that misbehave, state that cannot be kept, and a gate that is killed.
import assert from "node:assert/strict";
import { Agent } from "../support/agent.ts";
import {
  assertBlocked,
  assertSilent,
  assertWarned,
  contentsOf,
  gateCacheOf,
  isRunning,
  prompted,
  pythonProject,
  scriptedProject,
} from "../support/gate.ts";
import { PRODUCT } from "../support/sandbox.ts";

const CHILD = `sleep 300 & echo $! > "$HOME/child"`;

const checkers = [
  ["hangs", `${CHILD}; wait`, 1, /timed out after 1 s/],
  ["floods its output", `${CHILD}; yes`, 60, /printed more than can be read/],
  ["leaves children behind", CHILD, 60, /left processes behind/],
];

for (const [name, script, timeout, problem] of checkers) {
  Deno.test(`a checker that ${name} is ended with its children, and the stop goes through`, async () => {
    using box = scriptedProject(script, timeout);
    const agent = await prompted(box);
    box.write({ "a.txt": "changed\n" });
    const reply = await agent.stop();
    assertWarned(reply, /could not check/);
    assert.match(reply.warn, problem);
    assert.equal(await isRunning(box, "~/child"), false);
  });
}

Deno.test("a missing tool is told once in a session", async () => {
  using box = pythonProject();
  Deno.removeSync(box.path("~/bin/ruff"));
  const agent = await prompted(box);
  box.write({ "a.py": "print(own)\n" });
  assertWarned(await agent.stop(), /could not check.*ruff/);
  await agent.prompt();
  box.write({ "a.py": "print(more)\n" });
  assertSilent(await agent.stop());
});

Deno.test("a tool that crashes in other words each time is told once too", async () => {
  using box = pythonProject();
  Deno.removeSync(box.path("~/bin/ruff"));
  box.write({ "~/bin/ruff": '#!/bin/sh\necho "process $$ ran out of memory"; exit 2\n' });
  const agent = await prompted(box);
  box.write({ "a.py": "print(own)\n" });
  assertWarned(await agent.stop(), /could not check.*out of memory/);
  await agent.prompt();
  box.write({ "a.py": "print(more)\n" });
  assertSilent(await agent.stop());
});

Deno.test("unreadable output is not taken for clean", async () => {
  using box = pythonProject();
  const agent = await prompted(box);
  box.write({ "a.py": "print(own)\n", "ruff.toml": "no-such-option = 1\n" });
  assertWarned(await agent.stop(), /could not check.*ruff/);
});

Deno.test("with an unusable state folder only the first stop is blocked, and nothing is left behind", async () => {
  using box = pythonProject({ "~/.clawback": "a file", "~/tmp/.keep": "" });
  const agent = new Agent(box, { env: { TMPDIR: box.path("~/tmp") } });
  await agent.prompt();
  await agent.write("old.py", "print(old)\nprint(own)\n");
  assertBlocked(await agent.stop(), "old.py:2");
  assertWarned(await agent.stop(), /state folder cannot be written/);
  assert.deepEqual(
    contentsOf(box.path("~/tmp")).filter((path) =>
      path.includes("/tmp/clawback-", box.root.length)
    ),
    [],
  );
});

Deno.test("when the disk fills up during a turn, only the first stop is blocked", async () => {
  using box = pythonProject();
  const agent = await prompted(box);
  await agent.write("old.py", "print(old)\nprint(own)\n");
  // Every write to a file fails, as on a full disk.
  const limited = ["sh", "-c", `trap '' XFSZ; ulimit -f 0; exec "$@"`, "sh", ...PRODUCT];
  box.clawback = (args, options) => box.run([...limited, ...args], options);
  assertBlocked(await agent.stop(), "old.py:2");
  assertWarned(await agent.stop(), /state folder cannot be written.*\nold.py:2/);
});

Deno.test("secrets and huge files are not copied, and no state inside the project is snapshotted", async () => {
  using box = pythonProject({ ".gitignore": "local.json\n" });
  const secret = "s3cr3t-value\n";
  box.write({
    ".env": secret,
    "deploy.pem": secret,
    "local.json": secret,
    "huge.py": `# ${secret.repeat(500_000)}`,
  });
  const agent = await prompted(box, { env: { CLAWBACK_HOME: box.path("state") } });
  box.write({ "old.py": "print(old)\nprint(own)\n" });
  assertBlocked(await agent.stop(), "old.py:2");
  box.state = box.path("state");
  assert.equal(contentsOf(box.state).filter((file) => file.includes("s3cr3t")).length, 0);
  const env = { GIT_OBJECT_DIRECTORY: `${gateCacheOf(box)}/objects` };
  const { stdout } = await box.run(["git", "cat-file", "--batch-all-objects", "--batch"], { env });
  assert.match(stdout, /print\(own\)/);
  assert.doesNotMatch(stdout, /s3cr3t|"baselines"/);
});

Deno.test("a copy that was damaged, or that a tool wrote to, is mended", async () => {
  using box = scriptedProject(
    `grep -rnH bad --include=*.txt . | cut -c3- | sed 's/:bad/: bad/' | grep . && exit 1; exit 0`,
  );
  const agent = await prompted(box);
  box.write({ "a.txt": "bad\n", "b.txt": "bad\n" });
  assertBlocked(await agent.stop(), "a.txt:1", "b.txt:1");
  const cache = gateCacheOf(box);
  box.write({ [`${cache}/copy/project/a.txt`]: "bad\n", [`${cache}/copy/project/b.txt`]: "bad\n" });
  assertBlocked(await agent.stop(), "a.txt:1", "b.txt:1");
  box.write({ [`${cache}/copy.json`]: "{" });
  assertBlocked(await agent.stop(), "a.txt:1", "b.txt:1");
});

// Each program that the gate starts is a step. This stands before git and ruff, and at the chosen
// step kills its parent, which is the gate.
const killer = (program) =>
  `#!/bin/sh
echo >> "$HOME/steps"
if [ "$(wc -l < "$HOME/steps")" -ge "\${KILL_AT:-9999}" ]; then [ $PPID = "$(cat "$HOME/pid")" ] && kill -9 $PPID; exit 1; fi
exec ${program} "$@"
`;

Deno.test("killed at any step, the gate leaves the project whole and the next stop recovers", async () => {
  using box = pythonProject();
  const git = (await box.run(["sh", "-c", "command -v git"])).stdout.trim();
  box.write({ "~/killer/git": killer(git), "~/killer/ruff": killer(box.path("~/bin/ruff")) });
  box.addToPath(box.path("~/killer"));
  const runUntil = async (step, agent, name) => {
    box.write({ "~/steps": "" });
    const stdin = JSON.stringify({
      session_id: agent.session,
      cwd: box.project,
      hook_event_name: name,
    });
    const command = [
      "sh",
      "-c",
      `echo $$ > "$HOME/pid"; exec "$@"`,
      "sh",
      ...PRODUCT,
      "hook",
      "claude",
    ];
    return (await box.run(command, { stdin, env: { KILL_AT: String(step) } })).code !== 0;
  };
  for (const name of ["UserPromptSubmit", "Stop"]) {
    let step = 0;
    for (let wasKilled = true; wasKilled;) {
      box.write({ "old.py": "print(old)\n", "b.py": `print(users${++step})\n` });
      const agent = name === "Stop" ? await prompted(box) : new Agent(box);
      if (name !== "Stop") wasKilled = await runUntil(step, agent, name);
      box.write({ "old.py": "print(old)\nprint(own)\n" });
      const before = contentsOf(box.project);
      if (name === "Stop") wasKilled = await runUntil(step, agent, name);
      assertBlocked(await agent.stop(), "old.py:2");
      assert.deepEqual(contentsOf(box.project), before);
    }
    assert.ok(step > 4, `${name} was killed at only ${step - 1} steps`);
  }
});

Deno.test("a check that builds does not write the baseline's output over the user's", async () => {
  using box = scriptedProject("cat a.txt > dist/app; grep -q fine a.txt");
  box.write({ ".gitignore": "dist/\n", "dist/app": "" });
  const agent = await prompted(box);
  box.write({ "a.txt": "changed\n" });
  assert.match((await agent.stop()).block, /now exits with 1/);
  assert.equal(box.read("dist/app"), "changed\n");
});
