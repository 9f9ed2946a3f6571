// The state folder stays within its size.
import assert from "node:assert/strict";
import { listDirectory, readText } from "../../src/platform/files.ts";
import { withLock } from "../../src/platform/lock.ts";
import { ownFoldersIn } from "../../src/state/home.ts";
import { pruneState } from "../../src/state/prune.ts";
import { Agent } from "../support/agent.ts";
import {
  assertBlocked,
  assertSilent,
  gateCacheOf,
  GREET_TWO,
  prompted,
  pythonProject,
  typescriptProject,
} from "../support/gate.ts";
import { filesBelow } from "../support/leaks.ts";

const startSession = (box) => new Agent(box).send("SessionStart", { source: "startup" });
const cachesOf = (box) => listDirectory(`${box.state}/caches`).map(({ name }) => name);

Deno.test("a removed worktree's caches go at the next session's start, and its session once idle", async () => {
  using box = pythonProject();
  const main = box.project;
  box.git("worktree", "add", "-q", "../task");
  box.project = box.path("../task");
  const agent = await prompted(box);
  await agent.write("a.py", "print(new)\n");
  assertBlocked(await agent.stop(), "a.py:1");
  assert.notDeepEqual(cachesOf(box), []);
  box.project = main;
  box.git("worktree", "remove", "--force", "../task");
  await startSession(box);
  assert.deepEqual(cachesOf(box).filter((name) => !name.includes("-project-")), []);

  const sessions = () => ownFoldersIn(`${box.state}/sessions`);
  const isOfTask = (folder) => readText(`${folder}/worktree.json`)?.includes("/task");
  const [others, own] = [sessions().filter((each) => !isOfTask(each)), sessions().filter(isOfTask)];
  assert.equal(own.length, 1);
  await pruneState(box.machine(), { folder: "" }, Infinity, Date.now() + 2 * 3_600_000);
  assert.deepEqual(sessions(), others);
});

Deno.test("past the size, build caches go and the open turn is still judged", async () => {
  using box = pythonProject();
  box.configure({ caches: { maxMegabytes: 1 } });
  const agent = await prompted(box);
  const target = `${gateCacheOf(box)}/live-cache/cargo/target/big`;
  const usersOwn = `${box.state}/caches/mine/big`;
  box.write({ [target]: new Uint8Array(2 << 20), [usersOwn]: new Uint8Array(2 << 20) });
  await agent.write("a.py", "print(new)\n");
  assertBlocked(await agent.stop(), "a.py:1");
  assert.deepEqual([box.exists(target), box.exists(usersOwn)], [false, true]);
  await agent.write("a.py", "a = 2\n");
  assertSilent(await agent.stop());
});

Deno.test("past the size, a copy stays for as long as a check or a test uses it", async () => {
  using box = pythonProject();
  await prompted(box);
  const copies = { "lock": "copy/a", "other.lock": "other/copy/a", "tests.lock": "tests/now/a" };
  const paths = Object.values(copies).map((path) => `${gateCacheOf(box)}/${path}`);
  for (const [i, lock] of Object.keys(copies).entries()) {
    box.write(Object.fromEntries(paths.map((path) => [path, "a"])));
    const prune = () => pruneState(box.machine(), { folder: "" }, 0);
    await withLock(`${gateCacheOf(box)}/${lock}`, 1000, "It is held.", prune);
    assert.deepEqual(paths.filter(box.exists), [paths[i]]);
  }
});

Deno.test("a small project in a large repository is copied alone", async () => {
  using box = typescriptProject();
  const files = Array.from({ length: 5100 }, (_, i) => [`other/d${i % 20}/f${i}.ts`, ""]);
  box.git("mv", "package.json", "tsconfig.json", "src", (box.write({ "app/.keep": "" }), "app"));
  box.write({
    ...Object.fromEntries(files),
    "other/shared.ts": "export const shared = 1;\n",
    "app/src/uses.ts":
      `import { shared } from "../../other/shared";\nexport const s: string = shared;\n`,
  });
  box.commit("Grow");
  const agent = await prompted(box);
  await agent.write("app/src/greet.ts", GREET_TWO);
  assertBlocked(await agent.stop(), "app/src/main.ts:2");
  assert.ok(filesBelow(`${gateCacheOf(box)}/copy`).length < 20);
  assert.ok(box.exists(`${gateCacheOf(box)}/copy/project/other/shared.ts`));
});
