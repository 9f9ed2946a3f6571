// How a run of refused stops ends, and what a hook that is ended leaves behind.
import assert from "node:assert/strict";
import { eventually } from "../support/eventually.ts";
import {
  assertBlocked,
  assertWarned,
  isRunning,
  prompted,
  pythonProject,
  scriptedProject,
} from "../support/gate.ts";

const accounts = [
  "I could not fix it.",
  "As you asked, I wrote only the failing test. It has one type error until `parseDate()` exists.",
  "That error is a false positive.",
  "Fertig.\n\nUnresolved: in a.py fehlt ein Name.",
];

Deno.test("after a block, a plain account ends the blocks and warns the user", async () => {
  using box = pythonProject();
  for (const [i, account] of accounts.entries()) {
    const agent = await prompted(box);
    box.write({ "a.py": `print(own${i})\n` });
    // Before a block, the last two may be about anything.
    assertBlocked(await agent.stop(i < 2 ? "Done." : account), "a.py:1");
    assertWarned(await agent.stop(account), /the agent says.*\na\.py:1/);
  }
});

Deno.test("`clawback check`, when ended by SIGTERM, ends its checker", async () => {
  using box = scriptedProject(`sleep 300 & echo $! > "$HOME/child"; kill $PPID; wait`);
  box.write({ "a.txt": "changed\n" });
  assert.equal((await box.clawback(["check"])).code, 143);
  await eventually(async () => !await isRunning(box, "~/child"));
});

Deno.test("empty words do not end the blocks, and only the last asks for a line", async () => {
  using box = pythonProject();
  const agent = await prompted(box);
  box.write({ "a.py": "print(own)\n" });
  const asks = [];
  for (const message of ["Done.", "Fixed it.", "Done.\nUnresolved: none"]) {
    asks.push((await agent.stop(message)).block.includes("`Unresolved:`"));
  }
  assert.deepEqual(asks, [false, false, true]);
});

Deno.test("a hook that is ended by SIGTERM ends its checker", async () => {
  using box = scriptedProject(`sleep 300 & echo $! > "$HOME/child"; kill $PPID; wait`);
  const agent = await prompted(box);
  box.write({ "a.txt": "changed\n" });
  await assert.rejects(agent.stop(), { actual: 143 });
  await eventually(async () => !await isRunning(box, "~/child"), 5000);
});
