import assert from "node:assert/strict";
import { run } from "../../src/platform/process.ts";
import { newMembers, parsePs } from "../../src/platform/process_tree.ts";
import { Sandbox } from "../support/sandbox.ts";

async function isRunning(pid) {
  const { stdout } = await run("ps", ["-o", "stat=", "-p", pid], { timeoutMs: 30_000 });
  return /^[^Z\s]/.test(stdout.trim());
}

const ORPHAN = "(sleep 60 & echo $! > pid)";
const MISBEHAVIOUR = [
  ["timed-out", `${ORPHAN}; sleep 60`, { timeoutMs: 2000 }],
  ["timed-out", `env -i sleep 60 & echo $! > pid; wait`, { timeoutMs: 2000 }],
  ["flooded", `${ORPHAN}; yes`, { maxOutputBytes: 1 << 20 }],
  ["left-children", ORPHAN, {}],
  ["exited", `${ORPHAN} >/dev/null 2>&1`, { endLeftovers: true }],
];

for (const [kind, script, options] of MISBEHAVIOUR) {
  Deno.test(`\`${script}\` ends as ${kind}, and its whole tree with it`, async () => {
    using box = new Sandbox({}, { git: false });
    const result = await run("sh", ["-c", script], {
      cwd: box.project,
      timeoutMs: 50_000,
      ...options,
    });
    assert.equal(result.kind, kind);
    assert.equal(await isRunning(box.read("pid").trim()), false);
  });
}

Deno.test("a missing program differs from one that fails", async () => {
  assert.equal((await run("/no/such/program", [], { timeoutMs: 1000 })).kind, "not-started");
  assert.deepEqual(
    await run("sh", ["-c", "cat; echo b >&2; exit 3"], { timeoutMs: 30_000, stdin: "a" }),
    { kind: "exited", code: 3, stdout: "a", stderr: "b\n" },
  );
});

Deno.test("on macOS the tree is read from ps, and holds no bystander", () => {
  const output = " 10 1 tsc M=1\n 11 10 node\n 12 1 orphan A=b M=1\n 13 12 sh\n 14 1 other M=12\n";
  assert.deepEqual(newMembers(parsePs(output, "M=1"), new Set([10])).sort(), [11, 12, 13]);
});
