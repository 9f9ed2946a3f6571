import assert from "node:assert/strict";
import * as fc from "fast-check";
import { changedLines, distance, replay } from "../../src/snapshots/line_edits.ts";

const text = (letters) => [...letters].map((letter) => `${letter}\n`).join("");

const replays = [
  ["keeps a line that the other added right after", "aX", "a", "aXU", "aU"],
  ["keeps a line that the other put inside the hunk", "aXYb", "ab", "aXUYb", "aUb"],
  ["restores a replaced line among the other's", "aXc", "abc", "UaXcV", "UabcV"],
  ["restores a deleted line", "ac", "abc", "Uac", "Uabc"],
  ["leaves a line that the other rewrote", "aXc", "abc", "aUc", "aUc"],
  ["undoes a block that ends like the one before it", "HoxzPxz", "oxz", "Hoxz", "oxz"],
  ["does not add what is already there", "ac", "abc", "abcU", "abcU"],
];

for (const [name, from, to, onto, wanted] of replays) {
  Deno.test(`replay ${name}`, () =>
    assert.equal(replay(text(from), text(to), text(onto)), text(wanted)));
}

Deno.test("changed lines are the new ones and those beside a deletion, whatever the line ends", () => {
  assert.deepEqual([...changedLines(text("abcdef"), text("aXbcdf").replaceAll("\n", "\r\n"))], [
    2,
    5,
    6,
  ]);
});

function commonLength(a, b) {
  let row = Array(b.length + 1).fill(0);
  for (const letter of a) {
    const next = [0];
    for (let j = 0; j < b.length; j++) {
      next.push(letter === b[j] ? row[j] + 1 : Math.max(row[j + 1], next[j]));
    }
    row = next;
  }
  return row[b.length];
}

const letters = fc.array(fc.constantFrom(..."abcd"), { maxLength: 20 });

Deno.test("the distance is that of the shortest edit", async () => {
  await fc.assert(
    fc.property(letters, letters, (a, b) => {
      assert.equal(distance(text(a), text(b)), a.length + b.length - 2 * commonLength(a, b));
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("an edit replayed onto a text with a line added keeps both", async () => {
  await fc.assert(
    fc.property(letters, letters, (a, b) => {
      const result = replay(text(["S", ...a]), text(["S", ...b]), text(["U", "S", ...a]));
      assert.equal(result, text(["U", "S", ...b]));
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("two long texts with nothing in common are one change", () => {
  const numbered = (prefix) => Array.from({ length: 50_000 }, (_, i) => prefix + i).join("\n");
  assert.equal(changedLines(numbered("a"), numbered("b")).size, 50_000);
});
