import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parseSince } from "../../src/cli/values.ts";
import { entriesFromEnd } from "../../src/journal/read.ts";
import { segmentsOf } from "../../src/journal/segments.ts";
import { appendEntry } from "../../src/journal/write.ts";
import { lineBatches, linesFromEnd } from "../../src/platform/lines.ts";
import { pruneState } from "../../src/state/prune.ts";
import { sessionOf, writeState } from "../../src/state/session.ts";
import { Sandbox } from "../support/sandbox.ts";

const KEEP = { retentionDays: 30, maxMegabytes: 1 };
const entry = (day, detail) => ({
  v: 1,
  time: `${day}T12:00:00.000Z`,
  host: "claude",
  session: "s",
  project: "/p",
  event: "stop",
  detail,
});
const details = (folder) => [...entriesFromEnd(folder)].map(({ detail }) => detail);

Deno.test("a torn line spoils only itself", () => {
  using box = new Sandbox({}, { git: false });
  appendEntry(box.state, entry("2026-01-01", "first"), KEEP);
  Deno.writeTextFileSync(segmentsOf(box.state)[0].path, `{"v":1,"ti`, { append: true });
  appendEntry(box.state, entry("2026-01-01", "second"), KEEP);
  assert.deepEqual(details(box.state), ["second", "first"]);
});

Deno.test("days past the retention go, and other files stay", () => {
  using box = new Sandbox({ "~/.clawback/notes.jsonl": "mine" }, { git: false });
  for (const day of ["2026-01-01", "2026-01-20", "2026-02-10"]) {
    appendEntry(box.state, entry(day, day), KEEP);
  }
  assert.deepEqual(details(box.state), ["2026-02-10", "2026-01-20"]);
  assert.equal(box.read("~/.clawback/notes.jsonl"), "mine");
});

Deno.test("size stays bounded, and the newest entries stay in order", () => {
  using box = new Sandbox({}, { git: false });
  for (let i = 0; i < 800; i++) {
    appendEntry(box.state, entry("2026-01-01", `${i}`.padEnd(4000)), KEEP);
  }
  const size = segmentsOf(box.state).reduce((sum, { path }) => sum + Deno.statSync(path).size, 0);
  assert.ok(size > 0.7 * 2 ** 20 && size < 1.01 * 2 ** 20, `${size}`);
  const kept = details(box.state).map(Number);
  assert.deepEqual(kept, kept.map((_, i) => 799 - i));
});

Deno.test("lines read the same from either end, across any chunk boundary", async () => {
  using box = new Sandbox({}, { git: false });
  const line = fc.tuple(
    fc.constantFrom("a", "é", "😀"),
    fc.constantFrom(1, 50, 2047, 65_536, 262_143, 300_000),
  )
    .map(([character, length]) => character.repeat(length));
  await fc.assert(
    fc.property(fc.array(line, { maxLength: 5 }), (lines) => {
      box.write({ "f": lines.map((each) => `${each}\n`).join("") });
      assert.ok([...linesFromEnd(box.path("f"))].reverse().join() === lines.join());
      assert.ok([...lineBatches(box.path("f"))].flatMap((b) => b.lines).join() === lines.join());
    }),
    { seed: 7, numRuns: 30 },
  );
});

Deno.test("a session id that looks like a path stays inside the sessions folder", () => {
  using box = new Sandbox({}, { git: false });
  const ids = ["../../x", "/etc/passwd", "..", "", "a/b", "a_b", "x".repeat(5000)];
  const folders = ids.map((id) => sessionOf(box.machine(), "claude", id).folder);
  for (const folder of folders) {
    assert.match(folder.slice(box.state.length), /^\/sessions\/[\w-]{1,80}$/);
  }
  assert.equal(new Set(folders).size, ids.length);
});

Deno.test("idle sessions are pruned, but never the current one", async () => {
  using box = new Sandbox({}, { git: false });
  const [current, idle] = ["a", "b"].map((id) => sessionOf(box.machine(), "claude", id));
  for (const session of [current, idle]) writeState(session, "x", {});
  await pruneState(box.machine(), current, Infinity);
  assert.ok(box.exists(idle.folder));
  await pruneState(box.machine(), current, Infinity, Date.now() + 15 * 86_400_000);
  assert.deepEqual([box.exists(current.folder), box.exists(idle.folder)], [true, false]);
});

Deno.test("--since takes ages and dates, and refuses the rest", () => {
  assert.equal(parseSince("2h", 10_000_000), 2_800_000);
  assert.equal(parseSince("2026-03-01"), new Date(2026, 2, 1).getTime());
  assert.equal(parseSince("2026-03-01T10:00:00Z"), Date.UTC(2026, 2, 1, 10));
  for (const bad of ["soon", "01/02/2026", "2026-02-30", "7"]) {
    assert.throws(() => parseSince(bad), /--since takes/);
  }
});
