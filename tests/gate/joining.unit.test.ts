// When someone who waits lets a run in the background finish, and when they end it.
import assert from "node:assert/strict";
import { fileOf, joinRun } from "../../src/background/slot.ts";
import { exists, remove, writeAtomic } from "../../src/platform/files.ts";
import { acquireLock } from "../../src/platform/lock.ts";
import { eventually } from "../support/eventually.ts";
import { Sandbox } from "../support/sandbox.ts";

const RUN_MS = 2500;

/** Joins a run that takes `RUN_MS`, unless it is told to end. */
async function join({ state = "same", spareCores = 2, limitMs = 60_000 }) {
  using box = new Sandbox({}, { git: false });
  const slot = { folder: box.project, kind: "checks" };
  writeAtomic(fileOf(slot, "note"), JSON.stringify({ token: "t", state: "same" }));
  writeAtomic(fileOf(slot, "step"), JSON.stringify({ at: Date.now(), limitMs }));
  const release = await acquireLock(fileOf(slot, "lock"), 10_000);
  const isWanted = () => exists(fileOf(slot, "note"));
  const run = async () => {
    for (let ms = 0; ms < RUN_MS && isWanted(); ms += 50) {
      await new Promise((go) => setTimeout(go, 50));
    }
    release();
  };
  const meter = () => Promise.resolve(() => spareCores);
  const [isOver] = await Promise.all([joinRun(slot, state, 60_000, meter), run()]);
  const wasEnded = !isWanted();
  // A wait for the lock may still hold its file open, and on Windows such a file stays.
  await eventually(() => remove(box.project));
  return { isOver, wasEnded };
}

Deno.test("a run is waited for, unless it is stale, crowded out or past its limit", async () => {
  const cases = [{}, { state: "other" }, { spareCores: 0.1 }, { spareCores: NaN }, {
    limitMs: 100,
  }];
  assert.deepEqual(await Promise.all(cases.map(join)), [
    { isOver: true, wasEnded: false },
    { isOver: true, wasEnded: true },
    { isOver: true, wasEnded: true },
    { isOver: true, wasEnded: true },
    { isOver: false, wasEnded: false },
  ]);
});
