import assert from "node:assert/strict";
import { Agent } from "../support/agent.ts";
import { leaksIn, SECRET } from "../support/leaks.ts";
import { contents, lines, listed, project, turn, undo } from "../support/undoing.ts";

const latin1 = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));

Deno.test("a wrecked tree comes back byte for byte, and the undo can be undone", async () => {
  using box = project({
    ".gitattributes": "*.txt text=auto\n",
    "src/a.txt": "a\n",
    "run.sh": "#!/bin/sh\n",
    "swap": "file\n",
    "dir/x": "x\n",
    "key": "k\n".repeat(2),
    "quiet.md": "q\n",
  });
  box.write({
    "src/a.txt": "\ufeffmine\r\n",
    'notes/café "1"\n.md': latin1("caf\xe9\r\n"),
    "notes/-bin": new Uint8Array([0, 255, 1]),
    "notes/empty": "",
  });
  Deno.writeTextFileSync(`${box.project}/back\\slash`, "b");
  Deno.chmodSync(box.path("notes/-bin"), 0o600);
  Deno.chmodSync(box.path("notes"), 0o700);
  for (const name of ["notes/inbox", "logs/old"]) {
    Deno.mkdirSync(box.path(name), { recursive: true });
  }
  Deno.symlinkSync("src/a.txt", box.path("link"));
  const [before, status] = [contents(box.project), box.git("status", "--porcelain")];
  const agent = await turn(
    box,
    "rm -r notes logs src link swap dir back*; mkdir -p swap new/deep new/bare void/in; echo 1 > swap/in; echo 2 > dir; echo 3 > new/deep/f; echo 4 > link; chmod -x run.sh; chmod 600 quiet.md",
  );
  await turn(box, "true", agent);
  const wrecked = contents(box.project);
  assert.match(await undo(box, ["--dry-run"]), /^\+mine$/m);
  assert.deepEqual(contents(box.project), wrecked);

  await undo(box, [], { cwd: "new" });
  assert.deepEqual(contents(box.project), before);
  assert.equal(Deno.statSync(box.path("notes")).mode & 0o777, 0o700);
  assert.equal(box.git("status", "--porcelain"), status);
  assert.match((await agent.prompt()).advise, /was undone: .*"dir"/);
  assert.equal((await agent.prompt()).advise, undefined);
  assert.match(await undo(box, [], { code: 1 }), /no turn to take back/);

  const [saved, taken] = await listed(box);
  assert.deepEqual([saved.kind, taken.kind, taken.undone], ["undo", "turn", true]);
  await undo(box, [saved.id]);
  assert.deepEqual(contents(box.project), wrecked);
});

Deno.test("later edits stay, and a conflict changes nothing unless forced", async () => {
  const text = (...changed) => latin1(`caf\xe9\n${lines(...changed)}`.replaceAll("\n", "\r\n"));
  using box = project({ "sub/merged.txt": text(), "clash.txt": lines(), "plain.txt": lines() });
  await turn(box, "sed -i 's/line 2/changed 2/' sub/merged.txt clash.txt plain.txt");
  box.write({ "sub/merged.txt": text(2, 9), "clash.txt": lines().replace("line 2", "mine") });
  const edited = contents(box.project);
  assert.match(await undo(box, [], { code: 1 }), /Nothing was changed.*\n {2}clash\.txt\n/);
  assert.deepEqual(contents(box.project), edited);

  const [{ id }] = await listed(box);
  await undo(box, [id, "merged.txt"], { cwd: "sub" });
  assert.deepEqual(Deno.readFileSync(box.path("sub/merged.txt")), text(9));
  assert.equal(box.read("plain.txt"), lines(2));
  assert.match(await undo(box, [id, "absent"], { code: 1 }), /changed nothing at "absent"/);
  const { undoId } = JSON.parse(await undo(box, ["--force", "--json"]));
  assert.deepEqual([box.read("clash.txt"), box.read("plain.txt")], [lines(), lines()]);
  await undo(box, [undoId]);
  assert.match(box.read("clash.txt"), /mine/);
});

Deno.test("each further undo takes back the turn before", async () => {
  using box = project({ "a": "0\n" });
  const wide = latin1("\xff\xfea\0\n\0");
  box.write({ wide });
  const agent = await turn(box, "echo 1 > a");
  await agent.prompt();
  await agent.write("a", "2\n");
  await agent.write("wide", "narrow\n");
  await agent.stop();
  await undo(box);
  assert.deepEqual([box.read("a"), Deno.readFileSync(box.path("wide"))], ["1\n", wide]);
  await undo(box);
  assert.equal(box.read("a"), "0\n");
});

Deno.test("a file that the user saved in mid-turn and a script then deleted comes back as saved", async () => {
  const saved = { "notes.md": `\ufeff${lines(3)}`.replaceAll("\n", "\r\n"), "plan.md": lines(9) };
  using box = project({ "notes.md": `\ufeff${lines()}`, "plan.md": lines() });
  const agent = new Agent(box);
  await agent.prompt();
  await agent.shell("sed -i '1s/line/first/' plan.md");
  box.write({ ...saved, "plan.md": saved["plan.md"].replace("line", "first") });
  await agent.shell("echo 'rm notes.md plan.md' | sh");
  await agent.stop();

  await undo(box);
  for (const [name, text] of Object.entries(saved)) {
    assert.deepEqual(Deno.readFileSync(box.path(name)), new TextEncoder().encode(text));
  }
});

Deno.test("a file that the user made in mid-turn comes back, and the agent's own does not", async () => {
  using box = project({ "a.txt": "0\n" });
  const agent = new Agent(box);
  await agent.prompt();
  await agent.shell("echo 'echo 1 > own.txt' | sh");
  box.write({ "idea.md": "mine\n" });
  Deno.writeFileSync(box.path("sketch.bin"), new Uint8Array([0xff, 0, 0xfe]));
  const { "own.txt": _, ...expected } = contents(box.project);
  await agent.shell("echo 'rm own.txt sketch.bin; mv idea.md moved.md' | sh");
  await agent.stop();

  await undo(box);
  assert.deepEqual(contents(box.project), expected);
});

Deno.test("what others changed during a turn that never stopped stays", async () => {
  using box = project({
    "both.txt": lines(),
    "theirs.txt": "0\n",
    "built.txt": "0\n",
    "Makefile": "test:\n\t@true\n",
  });
  const [agent, beside] = [new Agent(box), new Agent(box, { host: "codex" })];
  await agent.prompt();
  await agent.write("both.txt", lines(1));
  box.write({ "both.txt": lines(1, 10) });
  await beside.write("beside.txt", "b\n");
  await agent.call(
    "Bash",
    { command: "npm test" },
    () => (box.write({ "built.txt": "wrecked\n" }), { stdout: "" }),
  );
  box.write({ "theirs.txt": "mine\n" });
  assert.match(await undo(box), /someone else.*\n {2}beside\.txt\n {2}theirs\.txt/);
  assert.deepEqual(["both.txt", "theirs.txt", "built.txt", "beside.txt"].map(box.read), [
    lines(10),
    "mine\n",
    "0\n",
    "b\n",
  ]);
});

Deno.test("what cannot be saved is neither stored nor touched, even when forced", async () => {
  using box = project({
    ".gitignore": "data/\n.env\n",
    "grown.txt": "small\n",
    "id_rsa": `${SECRET}\n`,
  });
  box.write({
    "data/big.bin": new Uint8Array(6 << 20),
    "data/small.txt": "s\n",
    ".env": `A=${SECRET}\n`,
    "draft.md": "d\n",
  });
  await turn(
    box,
    "echo draft.md > .gitignore; echo t >> data/small.txt; head -c 6000000 /dev/zero > grown.txt; rm id_rsa",
  );
  assert.match(
    await undo(box, ["--force"]),
    /no copy of them can be saved:\n {2}grown\.txt \(too large\)/,
  );
  assert.deepEqual([".gitignore", "data/small.txt", "draft.md", "id_rsa"].map(box.read), [
    "data/\n.env\n",
    "s\nt\n",
    "d\n",
    `${SECRET}\n`,
  ]);
  assert.ok(box.exists("data/big.bin") && box.exists(".env"));
  assert.equal(Deno.statSync(box.path("grown.txt")).size, 6_000_000);
  assert.deepEqual(leaksIn(box), []);
});

Deno.test("nothing is written through a link that has taken a folder's place", async () => {
  using box = project({ "dir/a": "a\n" });
  box.write({ "~/outside/a": "theirs\n" });
  await turn(box, "rm -r dir");
  Deno.symlinkSync(box.path("~/outside"), box.path("dir"));
  await undo(box, [], { code: 1 });
  await undo(box, ["--force"]);
  assert.deepEqual([box.read("dir/a"), box.read("~/outside/a")], ["a\n", "theirs\n"]);
});

Deno.test("the files come back when .git and the caches are gone too", async () => {
  using box = project({ "src/committed.txt": "c\n", "stays.txt": "s\n" });
  box.write({ "mine.txt": "m\n" });
  const before = contents(box.project);
  await turn(box, "rm -rf .git src mine.txt ~/.clawback/caches");
  assert.match(await undo(box), /\.git \(a repository's history\)/);
  assert.deepEqual(contents(box.project), before);
});

Deno.test("a turn is taken back in a project without git, though it makes a repository there", async () => {
  using box = project({ "notes/a": "mine\r\n", "b": lines(), "c": "0\n" }, { git: false });
  box.write({ "secrets.py": SECRET, ".env": SECRET, "run": "#!/bin/sh\n" });
  const [before, agent] = [contents(box.project), new Agent(box)];
  await agent.prompt();
  await agent.write("c", "1\n");
  await agent.shell("rm -r notes run; sed -i 's/line 2/changed 2/' b; echo n > new");
  await agent.stop();
  box.write({ "b": lines(2, 9) });
  await undo(box);
  assert.equal(box.read("b"), lines(9));
  box.write({ "b": lines() });
  assert.deepEqual(contents(box.project), before);
  assert.deepEqual(leaksIn(box), []);

  await turn(box, "git init -q; rm c", agent);
  await undo(box);
  assert.deepEqual(contents(box.project), before);
});

Deno.test("a new file goes though its text is not kept, unless it was edited since", async () => {
  using box = project({ "a": "0\n" });
  await turn(box, `echo TOKEN=${SECRET} > copy.txt; echo 1 > edited`);
  assert.deepEqual(leaksIn(box).filter((path) => path.startsWith("/undo/")), []);
  box.write({ "edited": "mine\n" });
  assert.match(await undo(box, [], { code: 1 }), /later edits in:\n {2}edited\nName/);
  box.write({ "edited": "1\n" });
  await undo(box);
  assert.deepEqual(Object.keys(contents(box.project)), ["a"]);
});

Deno.test("where no call was ever reported, all that a turn changed is taken back", async () => {
  using box = project({ "a": "0\n", "b": "0\n" });
  const [before, agent] = [contents(box.project), new Agent(box)];
  await agent.prompt();
  await box.run(["sh", "-c", "echo 1 > a; chmod 600 b"]);
  await agent.stop();
  await undo(box);
  assert.deepEqual(contents(box.project), before);
});
