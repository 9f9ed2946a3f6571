import assert from "node:assert/strict";
import { briefing } from "../../src/context/briefing.ts";
import { Sandbox } from "../support/sandbox.ts";
import { testNeeding } from "../support/systems.ts";

const briefingOf = (box) => briefing(box.project, box.project, 9000);

Deno.test("the briefing has the branch, commits, changes and lessons", async () => {
  using box = new Sandbox({ "a.ts": "", "gotchas.md": "\ufeff- Use pnpm\r\n- Mind the cache\r\n" });
  box.write({ "a.ts": "changed", "é b.ts": "staged", "new.ts": "" });
  box.git("add", "é b.ts");
  const text = await briefingOf(box);
  assert.match(text, /Branch: main\n\nRecent commits:\n {2}\w+ Start\n\nStaged:\n {2}A é b\.ts\n/);
  assert.match(text, /not staged:\n {2}M a\.ts\n\nUntracked:\n {2}new\.ts\n/);
  assert.ok(text.endsWith("Lessons from gotchas.md:\n- Use pnpm\n- Mind the cache"));
});

Deno.test("the briefing keeps to its size in bytes, and says what it cut", async () => {
  for (const notes of ["- 教訓です\n".repeat(5000), "語".repeat(50_000)]) {
    using box = new Sandbox({ "gotchas.md": notes });
    box.write(Object.fromEntries(Array.from({ length: 300 }, (_, i) => [`file-${i}.ts`, ""])));
    const text = await briefingOf(box);
    const size = new TextEncoder().encode(text).length;
    assert.ok(size > 8000 && size <= 9000, `${size}`);
    assert.match(text, /\d+ more cut for size; see `git status`/);
    assert.match(text, /cut for size; read gotchas\.md for the rest\.$/);
  }
});

Deno.test("the briefing needs neither git nor a commit", async () => {
  using box = new Sandbox({}, { git: false });
  assert.equal(await briefingOf(box), "");
  box.write({ "gotchas.md": "- One" });
  assert.match(await briefingOf(box), /- One$/);
  box.git("init", "-q");
  assert.match(await briefingOf(box), /Branch: No commits yet on main/);
});

testNeeding(["links"], "a gotchas.md that links to a private file is not read out", async () => {
  using box = new Sandbox({ "~/.ssh/id_rsa": "private" });
  box.link("gotchas.md", "~/.ssh/id_rsa");
  const text = await briefingOf(box);
  assert.match(text, /gotchas\.md is left out/);
  assert.doesNotMatch(text, /private/);
});
