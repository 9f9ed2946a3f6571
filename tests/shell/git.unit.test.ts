// A discard is stopped only when git says that something would be lost.
import assert from "node:assert/strict";
import { Sandbox } from "../support/sandbox.ts";
import { dirtyProject, guardIn } from "../support/shell.ts";

const DISCARDS = [
  "git reset --hard",
  "git checkout -- .",
  "git checkout -f main",
  "git restore src",
  "git switch --discard-changes main",
  "git clean -fdx",
  "git stash drop",
  "git stash clear",
];

Deno.test("discards are denied over work, and allowed when nothing would be lost", async () => {
  using dirty = dirtyProject();
  await guardIn(dirty).denies("git-discard", ...DISCARDS);
  using clean = new Sandbox({ "src/app.ts": "one\n", "src/gone.ts": "one\n" });
  Deno.removeSync(clean.path("src/gone.ts"));
  clean.write({ "node_modules/a/index.js": "", "build.log": "" });
  await guardIn(clean).allows(...DISCARDS);
  using plain = new Sandbox({ "src/app.ts": "one\n" }, { git: false });
  await guardIn(plain).allows(...DISCARDS);
});

Deno.test("asking git changes nothing in the repository", async () => {
  using box = dirtyProject();
  const state = () => [Deno.readFileSync(box.path(".git/index")), box.git("stash", "list")];
  const before = state();
  await guardIn(box).denies("git-discard", ...DISCARDS);
  assert.deepEqual(state(), before);
  assert.equal(box.read("notes.txt"), "notes\n");
});

Deno.test("only the paths that a discard names count", async () => {
  using box = dirtyProject();
  const guard = guardIn(box);
  await guard.allows("git restore src/clean.ts", "git clean -fdx dist", "git checkout main");
  await guard.denies("git-discard", "git checkout src/app.ts", "git -C src restore '*.ts'");
});

Deno.test("staged work is lost only to what resets the index", async () => {
  using box = dirtyProject();
  box.git("add", "src");
  const guard = guardIn(box);
  await guard.allows(
    "git restore .",
    "git restore --staged .",
    "git commit -m x && git reset --hard",
  );
  await guard.denies("git-discard", "git checkout HEAD -- .", "git commit -m x; git reset --hard");
});

Deno.test("what the line has put away before the discard is not lost", async () => {
  using box = dirtyProject();
  box.write({ "src/clean.ts": "changed too\n" });
  const guard = guardIn(box);
  await guard.allows(
    "git stash && git reset --hard",
    "git stash -u && git clean -fd",
    "git add src && git commit -m x && git reset --hard",
    "git stash apply && git stash drop",
  );
  await guard.denies(
    "git-discard",
    "git stash && git clean -fd",
    "git stash && git stash pop && git reset --hard",
    "git stash apply; git stash drop",
  );
  const harm = await guard.harm("git stash push src/app.ts && git reset --hard");
  assert.equal(harm, "This would discard the user's uncommitted work in src/clean.ts.");
});

Deno.test("a new file that the line adds goes with a hard reset", async () => {
  using box = new Sandbox();
  box.write({ "new.ts": "one\n" });
  await guardIn(box).allows("git reset --hard");
  await guardIn(box).denies("git-discard", "git add -A && git reset --hard");
});

Deno.test("one side of a conflict may be taken, but not the whole merge's work", async () => {
  using box = new Sandbox({ "yarn.lock": "0\n", "a.ts": "0\n" });
  box.git("switch", "-qc", "topic");
  box.write({ "yarn.lock": "1\n", "a.ts": "1\n" });
  box.commit("Theirs");
  box.git("switch", "-q", "main");
  box.write({ "yarn.lock": "2\n", "a.ts": "2\n" });
  box.commit("Ours");
  assert.equal((await box.run(["git", "merge", "topic"])).code, 1);
  const guard = guardIn(box);
  await guard.allows(
    "git checkout --theirs yarn.lock a.ts",
    "git checkout topic -- yarn.lock",
    "git show :3:yarn.lock > yarn.lock",
  );
  await guard.denies("kept-work", "git merge --abort");
  await guard.denies("git-discard", "git reset --hard");
});

Deno.test("a worktree is removed by force only when it holds no work", async () => {
  using box = new Sandbox({ "a.ts": "0\n" });
  box.git("worktree", "add", "-q", "../other");
  await guardIn(box).allows("git worktree remove --force ../other");
  box.write({ "~/other/b.ts": "new\n" });
  await guardIn(box).denies("git-discard", "git worktree remove --force ../other");
});

Deno.test("a denial lists five files, and counts the rest", async () => {
  const names = [..."abcdefg"].map((name) => `${name} é.txt`);
  using box = new Sandbox();
  box.write(Object.fromEntries(names.map((name) => [name, "new\n"])));
  assert.match(await guardIn(box).harm("git clean -f"), /work in a é\.txt, .*e é\.txt and 2 more/);
});
