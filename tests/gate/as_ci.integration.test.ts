// The gate against what a project's own checks would say, with the real tools.
import assert from "node:assert/strict";
import {
  assertBlocked,
  assertSilent,
  assertWarned,
  COMPILER_OPTIONS,
  GREET_TWO,
  pythonProject,
  scriptedProject,
  typescriptProject,
} from "../support/gate.ts";
import { Sandbox } from "../support/sandbox.ts";
import { INSTALL, json, sampleProject, stopAfter } from "../support/stacks.ts";

const ci = (...commands) => ({
  ".github/workflows/ci.yml": `on: pull_request\njobs:\n  a:\n    steps:\n${
    commands.map((command) => `      - run: ${command}\n`).join("")
  }`,
});

Deno.test("as CI: new warnings block past the project's limit, and old ones never", async () => {
  using box = new Sandbox({
    ".gitignore": "node_modules\n",
    "package.json": json({ type: "module", scripts: { lint: "eslint . --max-warnings 2" } }),
    "eslint.config.js": 'export default [{ rules: { "no-console": "warn" } }];\n',
    "a.js": "console.log(1);\n",
  });
  box.linkPackages(["eslint"]);
  assertSilent(await stopAfter(box, { "b.js": "console.log(2);\n" }));
  assertBlocked(await stopAfter(box, { "a.js": "console.log(1);\nconsole.info(3);\n" }), "a.js:2");
});

Deno.test("as CI: new errors only warn in a program that CI passes over and that is full of old ones", async () => {
  const errors = (name, length) =>
    Array.from({ length }, (_, i) => `export const ${name}${i}: string = ${i};\n`).join("");
  const stopWith = async (old, workflow) => {
    using box = typescriptProject({
      ...workflow,
      "demo/tsconfig.json": json({ compilerOptions: COMPILER_OPTIONS }),
      "demo/package.json": json({ scripts: { typecheck: "tsc" } }),
      "demo/old.ts": errors("old", old),
    });
    return await stopAfter(box, { "demo/new.ts": errors("fresh", 1) });
  };
  assertWarned(await stopWith(10, ci("npx tsc")), /1 new error beside 10 old ones/);
  assertBlocked(await stopWith(9, ci("npx tsc")), "demo/new.ts:1");
  assertBlocked(await stopWith(10, ci("npx tsc", "npx tsc -p demo")), "demo/new.ts:1");
  assertBlocked(await stopWith(10, {}), "demo/new.ts:1");
});

Deno.test("as CI: a file left out of style blocks, unless it was so or is generated", async () => {
  using box = pythonProject({ ...ci("ruff format --check ."), "messy.py": "m=1\n" });
  const reply = await stopAfter(box, {
    "a.py": "a = 1\nc=2\n",
    "b.py": "b = 2\r\n",
    "new.py": "n=1\n",
    "messy.py": "m=1\nn=2\n",
    "made.py": "# @generated\ng=1\n",
  });
  assertBlocked(reply, "a.py:2", "new.py:1");
  assert.match(reply.block, /Not formatted as .github\/workflows\/ci.yml requires/);
});

Deno.test("as CI: prettier finds the one file out of style among several", async () => {
  using box = new Sandbox({
    ".gitignore": "node_modules\n",
    ".prettierignore": "d.js\n",
    "package.json": json({ scripts: { lint: "prettier --check --no-semi ." } }),
  });
  box.linkPackages(["prettier"]);
  const files = { "a.js": "a()\n", "b.js": "b();\n", "c.js": "c()\n", "d.js": "d( );\n" };
  assertBlocked(await stopAfter(box, files), "b.js:1");
});

Deno.test("as CI: unsorted imports block under biome ci, and not under biome lint", async () => {
  const unsorted = {
    "c.js": 'import { b } from "./b.js";\nimport { a } from "./a.js";\n\na(b);\n',
  };
  for (const command of ["biome ci", "biome lint", "biome check --write"]) {
    using box = new Sandbox({
      ".gitignore": "node_modules\n",
      "package.json": "{}\n",
      "biome.json": "{}\n",
      ...ci(`npx ${command} .`),
    });
    box.linkPackages(["@biomejs/biome"]);
    const reply = await stopAfter(box, unsorted);
    if (command === "biome ci") assertBlocked(reply, "c.js:1");
    else assertSilent(reply);
  }
});

const FLAKE8 = { "setup.py": "", ".flake8": "[flake8]\n" };

/** A project, its CI's command, and a change that only the tool's defaults would refuse. */
const ALLOWED = [
  ["typescript", {}, "eslint . --rule no-debugger:off", { "src/a.ts": "debugger;\n" }],
  ["typescript", {}, "tsc --noEmit --lib es2022,dom", { "src/a.ts": "export default document;\n" }],
  ["typescript", {}, "prettier -c --single-attribute-per-line src", {
    "src/a.jsx": '<a\n  b="1"\n  c="2"\n/>;\n',
  }],
  ["python", {}, `ruff check --config 'lint.ignore=["F401"]' .`, { "a.py": "import os\n" }],
  ["python", {}, "black --check .", { "build/a.py": "a=1\n" }],
  ["python", FLAKE8, "flake8 --exclude old .", { "old/a.py": "a=1\n" }],
  ["go", {}, "go vet -assign=false ./...", { "a.go": "package main\n\nfunc A(a int) { a = a }\n" }],
  ["rust", {}, "cargo test", { "benches/a.rs": "#![feature(test)]\nextern crate test;\n" }],
  ["rust", {}, "cargo fmt --check", { "tests/ui/a.rs": "fn  a(){}\n" }],
];

for (const [stack, files, command, change] of ALLOWED) {
  Deno.test(`as CI: what passes ${command} passes the gate`, async () => {
    using box = sampleProject(stack, { ...files, ...ci(command) });
    box.write(change);
    const { code, stdout } = await box.clawback(["check"]);
    assert.equal(code, 0, stdout);
    assert.match(stdout, /no new errors/);
  });
}

Deno.test("as CI: denied warnings, formatting and a stale lockfile in Rust", async () => {
  const lock = 'version = 3\n\n[[package]]\nname = "sample"\nversion = "0.1.0"\n';
  using box = sampleProject("rust", {
    ...ci("cargo clippy --locked -- -D warnings", "cargo fmt --check"),
    "Cargo.lock": lock,
    "clippy.toml": "",
  });
  const reply = await stopAfter(box, {
    "src/math.rs": "pub fn double(n: i32) -> i32 {\n    return n*2;\n}\n",
    "Cargo.toml": box.read("Cargo.toml").replace("0.1.0", "0.2.0"),
  });
  assert.match(reply.block, /math.rs:2: clippy::needless_return/);
  assert.match(reply.block, /math.rs:2: Not formatted/);
  assert.match(reply.block, /Cargo.lock: It does not match/);
  assert.equal(box.read("Cargo.lock"), lock);
});

Deno.test("as CI: Rust's tests are built with the features that the project gives them", async () => {
  using box = sampleProject("rust", {
    ...ci("cargo build", "cargo test --features extra"),
    "Cargo.toml": '[package]\nname = "sample"\nedition = "2021"\n[features]\nextra = []\n',
    "clippy.toml": "",
    "src/lib.rs": "pub fn one() {}\n",
    "tests/a.rs": "#[test]\nfn a() {\n    sample::one();\n}\n",
  });
  const gated = '#[cfg(feature = "extra")]\npub fn one() {}\n';
  const check = async (files) => {
    box.write(files);
    return (await box.clawback(["check"])).stdout;
  };
  assert.match(await check({ "src/lib.rs": gated }), /no new errors/);
  assert.match(await check({ "src/lib.rs": gated.replace("one", "two") }), /tests.a.rs:3: E0425/);
  assert.match(await check({ "src/lib.rs": `${gated}pub use one as two;\n` }), /lib.rs:3: E0432/);
});

Deno.test("as CI: mypy is strict where the project is, and finds plain errors elsewhere", async () => {
  using box = new Sandbox({
    ...ci("mypy --strict src"),
    "mypy.ini": "[mypy]\nstrict = true\n",
    "src/a.py": "",
  });
  INSTALL.python(box);
  const untyped = "def f(a):\n    return a\n";
  const files = { "src/a.py": untyped, "tests/b.py": `${untyped}n: int = ""\n` };
  assertBlocked(await stopAfter(box, files), "src/a.py:1", "tests/b.py:3");
});

Deno.test("as CI: Go files behind a build tag, and embedded files, count", async () => {
  using box = sampleProject("go", {
    "calc/more.go": 'package calc\n\nimport _ "embed"\n\n//go:embed data/a.txt\nvar A string\n',
    "calc/data/a.txt": "a\n",
    "calc/triple.go": "package calc\n\nfunc Triple(n int) int { return n * 3 }\n",
    "slow/slow.go":
      '//go:build integration\n\npackage slow\n\nimport "example.com/sample/calc"\n\nvar N = calc.Triple(1)\n',
  });
  const tagged = await stopAfter(box, { "calc/triple.go": "package calc\n" });
  assertBlocked(tagged, "slow/slow.go:7");
  box.git("checkout", ".");
  assertBlocked(
    await stopAfter(box, { "calc/data/a.txt": null, "a.txt": "a\n" }),
    "calc/more.go:5",
  );
});

Deno.test("as CI: Go hands over to a newer toolchain that is on the machine", async () => {
  using box = sampleProject("go", {
    "go.mod": "module example.com/sample\n\ngo 1.99.0\n",
    "~/bin/go1.99.0": "#!/bin/sh\n[ -f new.go ] || exit 0\necho 'new.go:1:1: seen' >&2\nexit 1\n",
  });
  box.addToPath(box.path("~/bin"));
  box.env.GOTOOLCHAIN = "auto";
  assertBlocked(await stopAfter(box, { "new.go": "package main\n" }), "new.go:1");
});

const makeOld = (box, file) => Deno.utimeSync(box.path(file), 1e9, 1e9);

Deno.test("generated files: stale output is named with its command, and a real error blocks", async () => {
  using box = typescriptProject({
    ".gitignore": "node_modules/\ndist/\n",
    "package.json": json({ scripts: { build: "rollup -c" } }),
    "tsconfig.json": json({ compilerOptions: COMPILER_OPTIONS, include: ["src", "types"] }),
    "dist/index.d.ts": "export declare function make(): { a: number };\n",
    "types/index.d.ts": 'export * from "../dist/index";\n',
  });
  makeOld(box, "dist/index.d.ts");
  const test = 'import { added, make } from "./index";\nconst made = make();\nmade.b;\nadded;\n';
  const reply = await stopAfter(box, {
    "src/new.ts": "export const added = 1;\n",
    "types/a.ts": test,
  });
  assertWarned(reply, /generated dist\/index.d.ts, which is out of date. Run `npm run build`/);
  const wrong = `${test}export const n: number = "";\n`;
  assertBlocked(await stopAfter(box, { "types/b.ts": wrong }), "types/b.ts:5");
  // Once it is built, its word holds.
  box.write({ "dist/index.d.ts": box.read("dist/index.d.ts") });
  assertBlocked(
    await stopAfter(box, { "types/c.ts": 'import { no } from "./index";\n' }),
    "types/c.ts:1",
  );
});

Deno.test("generated files: an error in one, or for want of one, does not block", async () => {
  using box = typescriptProject({
    ".gitignore": "node_modules/\n.next/\n.nuxt/\n",
    "tsconfig.json": json({ compilerOptions: COMPILER_OPTIONS, include: ["src", ".next/types/*"] }),
    ".next/types/validator.ts": 'export { page } from "../../src/about";\n',
    "src/about.ts": "export const page = 1;\n",
    "site/tsconfig.json": json({
      extends: "./.nuxt/tsconfig.json",
      compilerOptions: COMPILER_OPTIONS,
    }),
    "site/a.ts": "",
  });
  const reply = await stopAfter(box, {
    "src/about.ts": null,
    "src/company.ts": "export const page = 1;\n",
    "site/a.ts": "useState();\n",
  });
  assertWarned(reply, /Run `npx next typegen`/);
  assertWarned(
    reply,
    /site\/.nuxt\/tsconfig.json, which is missing. Run `cd site && npx nuxi prepare`/,
  );
});

Deno.test("generated files: type tests that import what was never built do not block", async () => {
  using box = typescriptProject({ ".gitignore": "node_modules/\ndist/\n" });
  const test =
    'import { make } from "../dist/index";\n// @ts-expect-error\nmake(1);\nmake((a) => a);\n';
  assertWarned(
    await stopAfter(box, { "src/a.test-d.ts": test }),
    /generated dist, which is missing/,
  );
});

Deno.test("generated files: a caller that regenerated types break is named", async () => {
  using box = typescriptProject({
    ".gitignore": "node_modules/\nsrc/gen/\n",
    "schema.graphql": "type A { id: ID }\n",
    "src/gen/api.ts": "export const id = 1;\n",
    "src/use.ts": 'import { id } from "./gen/api";\n',
  });
  const named = /src\/use.ts:1, that may be old, or may come from the regenerated src\/gen\/api.ts/;
  const regenerate = (name) => ({ "src/gen/api.ts": `export const ${name} = 1;\n` });
  assertWarned(await stopAfter(box, { "schema.graphql": "", ...regenerate("key") }), named);
  assertWarned(await stopAfter(box, regenerate("name")), named);
});

Deno.test("a block names only the changes that the broken file depends on", async () => {
  using box = typescriptProject();
  const files = {
    "src/greet.ts": GREET_TWO,
    "src/a.test.ts": "export {};\n",
    "src/b.ts": "export {};\n",
  };
  assert.match(
    (await stopAfter(box, files)).block,
    /your changes to src\/greet.ts \(modified\)\.\n/,
  );
});

Deno.test("a checker that is killed partway through the baseline is not trusted", async () => {
  using box = scriptedProject(
    "echo 'b.txt:1: first'\ngrep -q fine a.txt && kill -9 $$\necho 'b.txt:2: second'\nexit 1",
  );
  box.write({ "b.txt": "one\ntwo\n" });
  assertWarned(
    await stopAfter(box, { "a.txt": "other\n" }),
    /could not check.*killed on the baseline/,
  );
});
