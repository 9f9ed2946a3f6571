import assert from "node:assert/strict";
import { uncheckedAmong } from "../../src/stacks/mod.ts";
import { Sandbox } from "../support/sandbox.ts";
import { json, scopeOf } from "../support/stacks.ts";

Deno.test("source that no checker covers is named with its cause, and nothing else is", async () => {
  const files = {
    "a.c": "",
    "a.rb": "",
    "loose.py": "",
    "README.md": "",
    "testdata/a.c": "",
    "made.c": "// @generated\n",
    "web/package.json": "{}",
    "web/tsconfig.json": json({
      compilerOptions: { paths: { "@/*": ["./shared/*"] } },
      include: ["src/**/*"],
      exclude: ["**/*.test.ts"],
    }),
    "web/src/[id].ts": 'import "../lib/a.js";\nimport b from "@/b";\n',
    "web/lib/a.ts": 'export * from "./deep";\n',
    "web/lib/deep/index.ts": "",
    "web/shared/b.ts": "",
    "web/src/a.test.ts": "",
    "web/src/A.svelte": "",
    "web/src/plain.js": "",
    "web/vite.config.ts": "",
    "web/linted/eslint.config.js": "",
    "web/linted/a.ts": "",
    "web/linted/a.js": "",
    "xo/package.json": json({ devDependencies: { xo: "*" } }),
    "xo/a.js": "",
    "kit/package.json": json({ devDependencies: { "svelte-check": "*" } }),
    "kit/tsconfig.json": "{}",
    "kit/A.svelte": "",
    "go/go.mod": "",
    "go/a.go": "",
  };
  using box = new Sandbox(files, { git: false });
  const found = await uncheckedAmong(box.project, [...Object.keys(files), "gone.c"], scopeOf(box));
  assert.deepEqual(
    found.map(({ file, reason, partly }) => `${file}${partly ? " (partly)" : ""}: ${reason}`),
    [
      "a.c: Clawback has no checker for .c files",
      "a.rb: Clawback has no checker for .rb files",
      "loose.py: no checker is set up for .py files",
      "web/src/a.test.ts: outside every tsconfig",
      "web/src/A.svelte: no type checker is set up for .svelte files",
      "web/src/plain.js (partly): no checker is set up, beyond its syntax",
      "web/linted/a.ts (partly): outside every tsconfig",
      "xo/a.js: the project chose xo, which Clawback does not run",
    ],
  );
});
