import assert from "node:assert/strict";
import { alternativesOf, matchesGlob } from "../../src/platform/glob.ts";

Deno.test("globs match as in .gitignore, with braces", () => {
  for (
    const [glob, matched, unmatched] of [
      ["*.py", ".a.py", "src/a.py"],
      ["**/gen/**", "a/b/gen/c/d", "a/general/d"],
      ["a/**/b", "a/b", "a/xb"],
      ["src/*.{js,{m,c}ts}", "src/a.cts", "src/a.ts"],
      ["v[0-9][!a]", "v1b", "v1a"],
      ["[[:digit:]_]*", "7up", "up7"],
      ["app/\\[id\\]/(auth)", "app/[id]/(auth)", "app/i/(auth)"],
    ]
  ) {
    assert.deepEqual(
      [matched, unmatched].map((path) => matchesGlob([glob], path)),
      [true, false],
      glob,
    );
  }
});

Deno.test("patterns on which a regular expression never ends are answered", () => {
  assert.equal(matchesGlob([`${"*a".repeat(40)}*b`], `b${"a".repeat(250)}`), false);
  assert.equal(matchesGlob([`${"**/a/".repeat(40)}b`], `b/${"a/".repeat(250)}c`), false);
  assert.equal(alternativesOf("{a,b}".repeat(100)), undefined);
});
