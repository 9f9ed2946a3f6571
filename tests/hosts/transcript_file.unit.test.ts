import assert from "node:assert/strict";
import * as fc from "fast-check";
import { RawRow, rowsFromEnd } from "../../src/hosts/transcript_file.ts";
import { Sandbox } from "../support/sandbox.ts";

const RUNS = { seed: 1, numRuns: 60 };
const CHUNK = 256 << 10;

Deno.test("rows come back whole, wherever a chunk ends", async () => {
  using box = new Sandbox({}, { git: false });
  const lengths = fc.array(fc.constantFrom(0, 1, 9, CHUNK - 2, CHUNK - 1, CHUNK), { maxLength: 5 });
  await fc.assert(
    fc.property(lengths, (sizes) => {
      const rows = sizes.map((size, i) =>
        size > 1 ? "é".padEnd(size - 1, `${i}`) : "x".repeat(size)
      );
      box.write({ rows: rows.join("\n") });
      const read = [...rowsFromEnd(box.path("rows"))].map((row) => row.text());
      assert.deepEqual(read, rows.filter(Boolean).reverse());
    }),
    RUNS,
  );
});

Deno.test("a long row is searched as its text would be", async () => {
  const letters = (minLength, maxLength) =>
    fc.array(fc.constantFrom(..."abc"), { minLength, maxLength }).map((all) => all.join(""));
  await fc.assert(
    fc.property(letters(0, 20), letters(0, 20), letters(1, 3), (start, end, word) => {
      const text = start + "é".repeat(2000) + end;
      assert.equal(new RawRow(new TextEncoder().encode(text)).includes(word), text.includes(word));
    }),
    { ...RUNS, numRuns: 300 },
  );
});
