// What the guards keep and let through, in the binary. Commands reach only the scratch project.
import assert from "node:assert/strict";
import { Agent } from "../support/agent.ts";
import { Sandbox } from "../support/sandbox.ts";
import { dirtyProject } from "../support/shell.ts";

const ask = (agent, command) => agent.ask("Bash", { command });

async function undoAsTold(box, { warn, block }) {
  assert.equal(block, undefined);
  const [, id] = /`clawback undo (\S+)` brings it back/.exec(warn);
  const { code, stderr } = await box.clawback(["undo", id]);
  assert.equal(code, 0, stderr);
}

Deno.test("a named file of the user's is kept, and comes back as they are told", async () => {
  using box = dirtyProject();
  const agent = new Agent(box);
  await agent.prompt();
  const deleting = await ask(agent, "rm notes.txt");
  Deno.removeSync(box.path("notes.txt"));
  await undoAsTold(box, deleting);
  assert.equal(box.read("notes.txt"), "notes\n");

  const writing = await agent.ask("Write", { file_path: box.path("notes.txt"), content: "new\n" });
  box.write({ "notes.txt": "new\n" });
  await undoAsTold(box, writing);
  assert.equal(box.read("notes.txt"), "notes\n");
  const back = await agent.ask("Write", { file_path: box.path("src/app.ts"), content: "one\n" });
  assert.match(back.block, /\(git-discard\)/);
});

Deno.test("with no room for a copy, the user is asked", async () => {
  using box = dirtyProject();
  box.write({ "~/.clawback": "in the way" });
  assert.match((await ask(new Agent(box), "rm notes.txt")).block, /\(lost-data\).*copying failed/);
});

Deno.test("a .env is the session's from its making until the user changes it", async () => {
  using box = dirtyProject();
  const agent = new Agent(box);
  await agent.shell("cp .env.example .env.local");
  assert.equal((await ask(agent, "echo A=1 >> .env.local; rm .env.local")).raw, undefined);
  box.write({ ".env.local": "KEY=the user's\n" });
  assert.match((await ask(agent, "rm .env.local")).block, /\(env-file\)/);
});

Deno.test("the session's stash, worktree and merge go in silence, unless they hold the user's work", async () => {
  using box = dirtyProject();
  const agent = new Agent(box);
  await agent.shell("git stash -uq");
  assert.match((await ask(agent, "git stash drop")).block, /\(git-discard\).*stash@\{0\}/);
  await agent.write("src/clean.ts", "two\n");
  await agent.shell("git stash -q");
  assert.equal((await ask(agent, "git stash drop")).raw, undefined);

  await agent.shell("git worktree add -qb topic ../wt");
  await agent.shell(
    "cd ../wt && echo two > src/clean.ts && git commit -qam Two && echo x > new.ts",
  );
  assert.equal((await ask(agent, "git worktree remove --force ../wt")).raw, undefined);
  await agent.shell("git merge --no-commit --no-ff topic");
  assert.equal((await ask(agent, "git reset --hard")).raw, undefined);
});

Deno.test("under Codex, work in a worktree that may be the hidden folder is kept", async () => {
  using box = dirtyProject();
  box.git("stash", "-uq");
  box.git("worktree", "add", "-q", "../wt");
  box.write({ "~/wt/src/app.ts": "the user's\n" });
  const agent = new Agent(box, { host: "codex" });
  assert.equal((await ask(agent, `cp ${box.path(".env")} .env`)).raw, undefined);
  await agent.call("Bash", { command: "git reset --hard" }, () => {
    box.git("-C", "../wt", "reset", "--hard");
    return "";
  });
  const { code, stderr } = await box.clawback(["undo"]);
  assert.equal(code, 0, stderr);
  assert.equal(box.read("~/wt/src/app.ts"), "the user's\n");
});

Deno.test("the user's ignored file stays theirs when the session edits or stashes it", async () => {
  using box = new Sandbox({ ".gitignore": "local/\n.env\n" });
  box.write({ "local/plan.md": "mine\n", "local/list.md": "mine\n" });
  const agent = new Agent(box);
  await agent.prompt();
  await agent.shell("sed -i s/mine/ours/ local/plan.md; echo 1 > local/own.md");
  await agent.shell("sed -i s/1/2/ local/own.md");
  assert.match((await ask(agent, "rm local/plan.md")).block, /\(lost-data\)/);
  assert.equal((await ask(agent, "rm local/own.md")).raw, undefined);

  box.write({ ".env": "KEY=mine\n" });
  await agent.shell("git stash -qa");
  assert.match((await ask(agent, "git stash drop")).block, /holds the secret \.env.*could not/);
});

Deno.test("a branch that the session made and deleted comes back after a gc", async () => {
  using box = new Sandbox({ "a": "0\n" });
  const agent = new Agent(box);
  await agent.prompt();
  await agent.shell("git switch -qc try && echo 1 > a && git commit -qam Try && git switch -q -");
  assert.equal((await agent.shell("git branch -D try")).raw, undefined);
  box.git("reflog", "expire", "--expire=now", "--all");
  box.git("gc", "-q", "--prune=now");
  assert.equal((await box.clawback(["undo"])).code, 0);
  assert.equal(box.git("show", "try:a"), "1");
});

Deno.test("what the session's own tools wrote goes in silence, in another worktree too", async () => {
  using box = dirtyProject();
  box.git("worktree", "add", "-q", "../wt");
  box.write({
    "~/tool.sh": "echo tidy > src/clean.ts; sed -i s/s/z/ ../wt/notes/mine.md\n" +
      "mkdir ../wt/.tool; echo 1 > ../wt/.tool/state.md",
    "~/wt/notes/mine.md": "the user's\n",
  });
  const agent = new Agent(box);
  await agent.prompt();
  await agent.shell("sh ../tool.sh");
  assert.equal((await ask(agent, "git checkout -- src/clean.ts")).raw, undefined);
  assert.equal((await ask(agent, "cd ../wt && rm -rf .tool")).raw, undefined);
  assert.match((await ask(agent, "git checkout -- src")).block, /work in src\/app\.ts\./);
  assert.match((await ask(agent, "cd ../wt && rm -rf notes")).block, /\(lost-work\)/);
  box.write({ "~/wt/.tool/state.md": "the user's\n" });
  assert.match((await ask(agent, "cd ../wt && rm -rf .tool")).block, /\(lost-work\)/);
});
