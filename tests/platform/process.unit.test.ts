import assert from "node:assert/strict";
import { acquireLock } from "../../src/platform/lock.ts";
import { run } from "../../src/platform/process.ts";
import { newMembers, parsePs } from "../../src/platform/process_tree.ts";
import { eventually } from "../support/eventually.ts";
import { ROOT, Sandbox } from "../support/sandbox.ts";
import { testNeeding } from "../support/systems.ts";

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
  const name = `\`${script}\` ends as ${kind}, and its whole tree with it`;
  testNeeding(["POSIX processes"], name, async () => {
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
  const script = `await Deno.stdin.readable.pipeTo(Deno.stdout.writable);
    console.error("b");
    Deno.exit(3);`;
  assert.deepEqual(
    await run(Deno.execPath(), ["eval", "--no-config", script], { timeoutMs: 60_000, stdin: "a" }),
    { kind: "exited", code: 3, stdout: "a", stderr: "b\n" },
  );
});

Deno.test("on every system, a program that floods is ended with its child", async () => {
  using box = new Sandbox({
    "child.js": `await Deno.openSync("lock", { write: true, create: true }).lock(true);
      setInterval(() => console.log("x".repeat(999)));`,
    "parent.js": `const args = ["run", "-A", "child.js"];
      await new Deno.Command(Deno.execPath(), { args, detached: true }).spawn().status;`,
  }, { git: false });
  const options = { cwd: box.project, timeoutMs: 60_000, maxOutputBytes: 9999 };
  assert.equal((await run(Deno.execPath(), ["run", "-A", "parent.js"], options)).kind, "flooded");
  const release = await acquireLock(box.path("lock"), 30_000);
  assert.ok(release, "the child still holds its lock");
  release();
});

Deno.test("a detached program outlives its starter, with its words and none of its streams", async () => {
  const words = ["a b", "", 'say "hi"', "C:\\a b\\", '\\\\"', "%PATH% & é😀"];
  const module = import.meta.resolve("../../src/platform/detached.ts");
  using box = new Sandbox({
    "starter.js": `import { startDetached } from "${module}";
      startDetached(Deno.execPath(), ["run", "-A", "detached.js", ...${JSON.stringify(words)}]);`,
    "detached.js": `while (Deno.readTextFileSync("starter") === "runs") {
        await new Promise((resolve) => setTimeout(resolve, 50));
      }
      Deno.writeTextFileSync("draft", JSON.stringify(Deno.args));
      Deno.renameSync("draft", "words");`,
    "starter": "runs",
  }, { git: false });
  const args = ["run", "-A", "--config", `${ROOT}/deno.json`, "starter.js"];
  const result = await run(Deno.execPath(), args, { cwd: box.project, timeoutMs: 60_000 });
  assert.deepEqual(result, { kind: "exited", code: 0, stdout: "", stderr: "" });
  box.write({ starter: "has ended" });
  await eventually(() => box.exists("words"));
  assert.deepEqual(JSON.parse(box.read("words")), words);
});

Deno.test("on macOS the tree is read from ps, and holds no bystander", () => {
  const output = " 10 1 tsc M=1\n 11 10 node\n 12 1 orphan A=b M=1\n 13 12 sh\n 14 1 other M=12\n";
  assert.deepEqual(newMembers(parsePs(output, "M=1"), new Set([10])).sort(), [11, 12, 13]);
});
