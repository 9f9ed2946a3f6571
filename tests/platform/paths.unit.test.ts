import assert from "node:assert/strict";
import * as fc from "fast-check";
import * as library from "pathe";
import {
  basename,
  dirname,
  isAbsolute,
  isRoot,
  join,
  normalize,
  resolve,
} from "../../src/platform/paths.ts";
import { locate } from "../../src/stacks/diagnostics.ts";

const path = fc.array(fc.constantFrom("/", "/", "/a", "/.b", ".", "..", "\\", "c:", "é ", "x"), {
  maxLength: 6,
}).map((parts) => parts.join(""));

Deno.test("the short cut for clean paths gives what the library gives", async () => {
  const property = fc.property(path, fc.array(path, { maxLength: 2 }), (first, rest) => {
    assert.equal(join(first, ...rest), library.join(first, ...rest));
    assert.equal(basename(first), library.basename(first));
    assert.equal(dirname(first), library.dirname(first));
    assert.equal(isAbsolute(first), library.isAbsolute(first));
    const normal = library.normalize(first);
    assert.equal(normalize(first), isRoot(normal) ? normal : normal.replace(/\/$/, ""));
  });
  await fc.assert(property, { seed: 7, numRuns: 5000 });
});

Deno.test("a path on a network share keeps its server", () => {
  for (const base of ["//server/share/app", "\\\\server\\share\\app"]) {
    assert.equal(resolve(base, "."), "//server/share/app");
    assert.equal(resolve(base, "../lib/a.ts"), "//server/share/lib/a.ts");
  }
  assert.equal(locate("file://server/share/a%20b.ts", "//server/share"), "//server/share/a b.ts");
});
