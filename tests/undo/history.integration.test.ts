import assert from "node:assert/strict";
import { DEFAULT_CONFIG } from "../../src/config/model.ts";
import { sessionOf } from "../../src/state/session.ts";
import { keep } from "../../src/undo/mod.ts";
import { Agent } from "../support/agent.ts";
import { leaksIn, SECRET } from "../support/leaks.ts";
import { contents, listed, project, turn, undo } from "../support/undoing.ts";

const PRUNE = "git reflog expire --expire=now --all; git gc -q --prune=now";

Deno.test("stashes, branches, commits and staged files come back after a gc, and no branch moves", async () => {
  using box = project({ "a": "0\n", "b": "0\n" });
  box.git("switch", "-qc", "side");
  box.write({ "side": "s\n" });
  box.commit("On the side");
  box.git("switch", "-q", "-");
  box.write({ "a": "committed\n" });
  box.commit("Mine");
  box.write({ "a": "stashed\n" });
  box.git("stash", "push", "-qm", "my idea");
  box.write({ "b": "staged\n" });
  box.git("add", "b");
  box.write({ "b": "on disk\n" });
  const [mine, side] = ["HEAD", "side"].map((name) => box.git("rev-parse", name));
  await turn(box, `git stash clear; git branch -D side; git reset --hard HEAD~; ${PRUNE}`);
  const reset = box.git("rev-parse", "HEAD");

  assert.match(await undo(box), new RegExp(`git reset ${mine.slice(0, 12)}`));
  assert.deepEqual([box.git("rev-parse", "HEAD"), box.git("rev-parse", "side")], [reset, side]);
  assert.match(box.git("stash", "list"), /my idea/);
  const shown = [`${mine}:a`, "stash:a", ":b"].map((name) => box.git("show", name));
  assert.deepEqual([...shown, box.read("b")], ["committed", "stashed", "staged", "on disk\n"]);
  box.git("fsck", "--strict");
});

Deno.test("a turn's commit stays, and the command to drop it is shown", async () => {
  using box = project({ "a": "0\n" });
  const start = box.git("rev-parse", "HEAD");
  await turn(box, "echo 1 > a; git commit -qam Theirs");
  assert.match(
    await undo(box),
    new RegExp(`Commits were made.*\n {2}git reset ${start.slice(0, 12)}`),
  );
  assert.deepEqual([box.read("a"), box.git("log", "-1", "--format=%s")], ["0\n", "Theirs"]);
});

/** Keeps a copy as a guard does, and then runs the command. */
async function kept(agent, loss, command) {
  const { box } = agent;
  const call = { id: command, tool: "Bash", action: { kind: "command", text: command } };
  const scope = {
    machine: box.machine(),
    config: DEFAULT_CONFIG,
    session: sessionOf(box.machine(), "claude", agent.session),
  };
  const result = await keep(loss, { call, cwd: box.project, startFolder: box.project }, scope);
  const fields = { tool_name: "Bash", tool_input: { command }, tool_use_id: command };
  await agent.send("PreToolUse", fields);
  await box.run(["bash", "-c", command]);
  await agent.send("PostToolUse", { ...fields, tool_response: { stdout: "" } });
  return {
    ...result,
    unkept: result.unkept.map(({ path, reason }) =>
      `${path.replace(`${box.project}/`, "")} ${reason}`
    ).sort(),
  };
}

Deno.test("a removed worktree comes back with its changes, as part of the turn", async () => {
  using box = project({ "a": "0\n" });
  box.git("worktree", "add", "-q", box.path("~/wt"), "-b", "work");
  box.write({ "~/wt/a": "edited\n", "~/wt/new": "n\n" });
  box.git("-C", box.path("~/wt"), "add", "new");
  const [before, agent] = [contents(box.path("~/wt")), new Agent(box)];
  await agent.prompt();
  const { id, unkept } = await kept(
    agent,
    { paths: [box.path("~/wt")] },
    `git worktree remove -f ~/wt; ${PRUNE}`,
  );
  await agent.stop();
  assert.deepEqual(unkept, []);
  assert.deepEqual((await listed(box)).map((it) => [it.kind, it.id === id]), [["turn", false], [
    "command",
    true,
  ]]);
  await undo(box);
  assert.deepEqual(contents(box.path("~/wt")), before);
  assert.equal(box.git("-C", box.path("~/wt"), "status", "-sb"), "## work\n M a\nA  new");
});

Deno.test("a guard learns what its copy lacks", async () => {
  using box = project({ ".gitignore": "*.log\nout/\n", "app/a": "0\n" });
  box.write({
    "app/notes": "n\n",
    "app/.env": `A=${SECRET}`,
    "app/x.log": "l",
    "app/big": new Uint8Array(6 << 20),
    "out/a/b": "",
    "~/far": "f",
    "app/lib/f": "f",
  });
  box.git("init", "-q", "app/lib");
  const paths = ["app", "out/a/b", "~/far"].map((name) => box.path(name));
  const { id, unkept } = await kept(new Agent(box), { paths }, "rm -rf app");
  assert.deepEqual(unkept, [
    `${box.path("~/far")} no-git`,
    "app/.env secret",
    "app/big too-large",
    "app/lib repository",
    "app/x.log ignored",
    "out/a/b ignored",
  ]);
  assert.match(await undo(box, [id]), /no copy:\n {2}app\/\.env \(a secret\)/);
  assert.deepEqual(["app/a", "app/notes", "app/lib/f"].map(box.read), ["0\n", "n\n", "f"]);
  assert.deepEqual(leaksIn(box), []);
});

Deno.test("a discard in any worktree is kept, and one that changes nothing leaves no point", async () => {
  using box = project({ "a": "0\n" });
  box.git("worktree", "add", "-q", box.path("~/wt"));
  box.write({ "~/wt/a": "edited\n" });
  const [agent, loss] = [new Agent(box), { repositories: [box.project, box.path("~/wt")] }];
  await kept(agent, loss, "git reset -q --hard");
  const { id } = await kept(agent, loss, "git -C ~/wt reset -q --hard");
  assert.deepEqual((await listed(box)).map((it) => it.id), [id]);
  await undo(box, [id]);
  assert.equal(box.read("~/wt/a"), "edited\n");
});

Deno.test("named files are kept in a project without git, and none with no state folder", async () => {
  using box = project({ "notes/a": "mine\n" }, { git: false });
  const [agent, loss] = [new Agent(box), { paths: [box.path("notes")] }];
  await agent.prompt();
  assert.deepEqual((await kept(agent, loss, "rm -r notes")).unkept, []);
  await agent.stop();
  await undo(box, [], { cwd: "." });
  assert.equal(box.read("notes/a"), "mine\n");
  Deno.removeSync(`${box.state}/undo`, { recursive: true });
  box.write({ "~/.clawback/undo": "" });
  assert.deepEqual(await kept(agent, loss, "true"), { id: undefined, unkept: ["notes failed"] });
});

Deno.test("a stash or commit with a file that is never copied comes back without that file", async () => {
  using box = project({ "a": "0\n", ".env.test": "A=0\n" });
  box.write({ "a": "committed\n", "big": new Uint8Array(6 << 20) });
  box.commit("Large");
  box.write({ "b": "later\n" });
  box.commit("Later");
  box.write({ "a": "stashed\n", "new": "n\n", ".env.test": `A=${SECRET}\n`, "id_rsa": SECRET });
  box.git("stash", "-uq");
  await turn(box, `git stash drop; git reset --hard HEAD~2; ${PRUNE}`);
  const told = await undo(box);
  assert.match(told, /id_rsa \(a secret\)/);
  const [, tip] = /git reset (\w+)/.exec(told);
  assert.equal(box.git("log", "--format=%s", tip), "Later\nLarge\nStart");
  const shown = ["stash:a", "stash^3:new", "stash:.env.test", `${tip}:b`];
  assert.deepEqual(shown.map((name) => box.git("show", name)), ["stashed", "n", "A=0", "later"]);
  box.git("fsck", "--strict");
  assert.deepEqual(leaksIn(box), []);
});

Deno.test("a worktree that a script removes comes back, and one that stays is left alone", async () => {
  using box = project({ "a": "0\n" });
  for (const name of ["gone", "stays"]) box.git("worktree", "add", "-q", box.path(`~/${name}`));
  box.write({ "~/gone/a": "edited\n", "~/gone/new": "n\n", "~/stays/a": "one\n" });
  const [before, agent] = [contents(box.path("~/gone")), new Agent(box)];
  await agent.prompt();
  await agent.call("Bash", { command: "./tidy" }, async () => {
    box.write({ "~/stays/a": "two\n" });
    return await box.run(["bash", "-c", `git worktree remove -f ~/gone; ${PRUNE}`]);
  });
  await agent.stop();
  await undo(box);
  assert.deepEqual([contents(box.path("~/gone")), box.read("~/stays/a")], [before, "two\n"]);
});
