import assert from "node:assert/strict";
import { takeSnapshot } from "../../src/snapshots/snapshot.ts";
import { entriesOf, openStore, pruneStore } from "../../src/snapshots/store.ts";
import { Subagents } from "../../src/turn/subagents.ts";
import { listTree, readTexts } from "../../src/snapshots/trees.ts";
import { withLimits } from "../../src/gate/verify.ts";
import { DEFAULT_CONFIG } from "../../src/config/model.ts";
import { Sandbox } from "../support/sandbox.ts";
import { IS_WINDOWS } from "../support/systems.ts";

const HOUR = 3_600_000;

async function snapshotOf(box) {
  const store = await openStore(`${box.state}/caches`, box.project);
  const files = await listTree(store, (await takeSnapshot(store)).tree);
  const texts = await readTexts(store, [...files.values()]);
  return { store, files: Object.fromEntries([...files.keys()].map((path, i) => [path, texts[i]])) };
}

Deno.test("a snapshot follows files that become folders, folders that become files, and odd names", async () => {
  using box = new Sandbox({ "a": "file", "b/c": "file", "gone": "file" });
  for (const path of ["a", "b", "gone"]) Deno.removeSync(box.path(path), { recursive: true });
  const oddest = IS_WINDOWS ? "![a] %b% 'é" : ':(top)*\n\t"é';
  const files = { "a/x": "1", "b": "2", [oddest]: "3", "-n": "4" };
  box.write(files);
  assert.deepEqual((await snapshotOf(box)).files, files);
});

Deno.test("a snapshot in the middle of a conflict holds the file as it stands", async () => {
  using box = new Sandbox({ "a": "base\n" });
  for (const branch of ["left", "right"]) {
    box.git("checkout", "-qb", branch, "main");
    box.write({ a: `${branch}\n` });
    box.commit(branch);
  }
  await box.run(["git", "merge", "left"]);
  assert.match((await snapshotOf(box)).files.a, /^<<<<<<</);
});

Deno.test("objects and drafts are pruned once they are old", async () => {
  using box = new Sandbox();
  box.write({ a: "untracked" });
  const { store } = await snapshotOf(box);
  box.write({ [`${store.folder}/drafts/left`]: "" });
  const counts = () => [
    entriesOf(`${store.folder}/drafts`).length,
    entriesOf(`${store.folder}/objects`).flatMap(({ path }) => entriesOf(path)).length,
  ];
  pruneStore(store, Date.now() + 2 * HOUR);
  assert.deepEqual(counts(), [0, 2]);
  pruneStore(store, Date.now() + 100 * HOUR);
  assert.deepEqual(counts(), [0, 0]);
});

Deno.test("a subagent that is never heard of again stops counting", () => {
  using box = new Sandbox({}, { git: false });
  const subagents = new Subagents({ folder: box.path("~/session") });
  subagents.started("one", undefined);
  assert.equal(subagents.areRunningAt({}), true);
  assert.equal(subagents.areRunningAt({}, Date.now() + HOUR), false);
});

Deno.test("a cap reaches every checker's time limit", () => {
  const timeouts = { ...DEFAULT_CONFIG.timeouts, typecheck: 900 };
  const config = withLimits(
    { ...DEFAULT_CONFIG, timeouts, extraChecks: [{ timeout: 900 }] },
    (it) => Math.min(it, 200),
  );
  assert.deepEqual(
    [config.timeouts.typecheck, config.timeouts.lint, config.extraChecks[0].timeout],
    [200, 15, 200],
  );
});
