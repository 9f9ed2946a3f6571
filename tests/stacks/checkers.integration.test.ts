// Each checker, for real, behind the gate of the built binary.
import assert from "node:assert/strict";
import { NODE_MODULES, Sandbox } from "../support/sandbox.ts";
import {
  INSTALL,
  json,
  sampleProject,
  SAMPLES,
  stopAfter,
  TS_OPTIONS,
  untracked,
} from "../support/stacks.ts";

const SILENCE = { raw: undefined, block: undefined, advise: undefined, warn: undefined };

function assertBlocks(reply, ...patterns) {
  assert.equal(reply.warn, undefined);
  for (const pattern of patterns) assert.match(reply.block ?? "no block", pattern);
}

for (const [stack, { library, caller, breaking }] of Object.entries(SAMPLES)) {
  Deno.test(`${stack}: a changed signature names its caller once, and leaves no file`, async () => {
    using box = sampleProject(stack);
    const before = untracked(box);
    const reply = await stopAfter(box, { [library]: breaking });
    assertBlocks(reply, new RegExp(`${caller}:\\d+`));
    assert.equal(reply.block.split(`${caller}:`).length, 2, reply.block);
    assert.deepEqual(untracked(box), before);
  });

  Deno.test(`${stack}: an old error that has moved down is let through`, async () => {
    using box = sampleProject(stack, { [library]: breaking });
    const comment = stack === "python" ? "# A note.\n" : "// A note.\n";
    assert.deepEqual(await stopAfter(box, { [caller]: comment + box.read(caller) }), SILENCE);
  });
}

const CASES = [
  [
    "go: a test file that no longer compiles",
    "go",
    {
      "calc/calc_test.go": "package calc\n\nvar _ = half(2)\n",
      "calc/half.go": "package calc\n\nfunc half(n int) int { return n / 2 }\n",
    },
    { "calc/half.go": null },
    /calc\/calc_test\.go:3.*undefined: half/,
  ],
  ["go vet: a wrong format verb", "go", {}, {
    "calc/é [1].go": 'package calc\n\nimport "fmt"\n\nvar S = fmt.Sprintf("%d", "x")\n',
  }, /calc\/é \[1\]\.go:5.*Sprintf/],
  ["go: an import that nothing provides", "go", {}, {
    "calc/more.go": 'package calc\n\nimport _ "example.com/sample/nowhere"\n',
  }, /calc\/more\.go:3/],
  [
    "go: another module of the workspace",
    "go",
    {
      "go.work": "go 1.22\n\nuse (\n\t.\n\t./tool\n)\n",
      "tool/go.mod": "module example.com/tool\n\ngo 1.22\n",
      "tool/main.go": SAMPLES.go.files["main.go"],
    },
    { "calc/calc.go": SAMPLES.go.breaking },
    /tool\/main\.go:5/,
  ],
  [
    "go: a module that the workspace does not list",
    "go",
    { "go.work": "go 1.22\n\nuse .\n", "tool/go.mod": "module example.com/tool\n\ngo 1.22\n" },
    { "tool/a.go": 'package tool\n\nvar A int = ""\n' },
    /^tool\/a\.go:3/m,
  ],
  [
    "go: a broken go.mod",
    "go",
    {},
    { "go.mod": "module example.com/sample\nrequir x\n" },
    /^go\.mod:2/m,
  ],
  ["go: a test of the wrong signature", "go", {}, {
    "calc/a_test.go": "package calc\n\nfunc TestA(n int) {}\n",
  }, /^calc\/a_test\.go:3.*\(go build\)/m],
  ["cargo: a broken manifest", "rust", {}, { "Cargo.toml": "[package\n" }, /^Cargo\.toml:1/m],
  [
    "cargo: a crate with no target left",
    "rust",
    {},
    { "src/main.rs": null },
    /^Cargo\.toml: no targets/m,
  ],
  ["clippy: a lint that is denied", "rust", {}, {
    "src/math.rs": "pub fn double(n: i32) -> i32 {\n    if n == n { 2 } else { 0 }\n}\n",
  }, /src\/math\.rs:2.*eq_op/],
  [
    "cargo: another crate of the workspace",
    "rust",
    {
      "Cargo.toml": '[workspace]\nmembers = ["lib", "app"]\nresolver = "2"\n',
      "lib/Cargo.toml": '[package]\nname = "lib"\nversion = "0.1.0"\nedition = "2021"\n',
      "lib/src/lib.rs": SAMPLES.rust.files["src/math.rs"],
      "app/Cargo.toml":
        '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n[dependencies]\nlib = { path = "../lib" }\n',
      "app/src/main.rs": "fn main() {\n    lib::double(2);\n}\n",
      "Cargo.lock": "version = 4\n",
    },
    { "lib/src/lib.rs": SAMPLES.rust.breaking },
    /app\/src\/main\.rs:2.*E0061/,
  ],
  ["pyright: a broken caller", "python", { "pyproject.toml": "[tool.pyright]\n" }, {
    "calc.py": SAMPLES.python.breaking,
  }, /main\.py:3.*reportCallIssue/],
  [
    "mypy: both of two scripts of one name, beside a folder that is no package",
    "python",
    { "my-app/__init__.py": "" },
    { "a/conftest.py": 'a: int = ""\n', "b/conftest.py": "b: str = 1\n" },
    /a\/conftest\.py:1[^]*b\/conftest\.py:1/,
  ],
  [
    "mypy: a caller in one of two test packages, and on no script that imports its neighbour",
    "python",
    {
      "pyproject.toml": '[tool.mypy]\nexclude = ["old"]\n',
      "a/src/kit/__init__.py": SAMPLES.python.files["calc.py"],
      "a/tests/__init__.py": "",
      "b/tests/__init__.py": "",
      "b/tests/test_b.py": "from kit import double\n\ndouble(1)\n",
      "x/util.py": "X = 1\n",
      "y/util.py": "Y = 1\n",
    },
    {
      "a/src/kit/__init__.py": SAMPLES.python.breaking,
      "y/more.py": "from util import Y\n",
      "y/old.py": 'a: int = ""\n',
      "old/a.py": 'a: int = ""\n',
    },
    /1 new error:\nb\/tests\/test_b\.py:3/,
  ],
  ["mypy: a syntax error", "python", {}, { "calc.py": "def double(:\n" }, /calc\.py:1/],
  [
    "mypy: a missing package, unless it is declared and no environment is in sight",
    "python",
    { "requirements.txt": "PyYAML==6\nsome_kit\n" },
    {
      "a.py": "import invented\nimport some_kit\nimport yaml\n\nprint(invented, some_kit, yaml)\n",
    },
    /1 new error:\na\.py:1/,
  ],
  ["ruff: an unused import", "python", {}, { "é [1].py": "import os\n" }, /é \[1\]\.py:1.*F401/],
  ["flake8: an undefined name", "python", { "pyproject.toml": "", "tox.ini": "[flake8]\n" }, {
    "é [1].py": "print(x)\n",
  }, /é \[1\]\.py:1.*F821/],
  ["deno lint: a rule", "deno", {}, { "é [1].ts": "debugger;\n" }, /é \[1\]\.ts:1.*no-debugger/],
  ["deno check: a deleted module", "deno", {}, { "math.ts": null }, /main\.ts:1/],
  ["deno check: a syntax error", "deno", {}, { "math.ts": "export function (\n" }, /math\.ts:1/],
  [
    "eslint: a rule",
    "typescript",
    {},
    { "src/(é) [id].ts": "debugger;\n" },
    /\(é\) \[id\]\.ts:1.*no-debugger/,
  ],
  [
    "tsc: a stricter option",
    "typescript",
    { "src/lax.ts": "export const f = (unused: 1) => 1;\n" },
    {
      "tsconfig.json": json({
        compilerOptions: { ...TS_OPTIONS, noUnusedParameters: true },
        include: ["src"],
      }),
    },
    /src\/lax\.ts:1.*TS6133/,
  ],
  [
    "tsc: a stricter option in a shared base",
    "typescript",
    {
      "tsconfig.base.json": json({ compilerOptions: TS_OPTIONS }),
      "app/tsconfig.json": json({ extends: "../tsconfig.base.json" }),
      "app/lax.ts": "export const f = (unused: 1) => 1;\n",
    },
    {
      "tsconfig.base.json": json({ compilerOptions: { ...TS_OPTIONS, noUnusedParameters: true } }),
    },
    /app\/lax\.ts:1.*TS6133/,
  ],
  ["tsc: the project's own folder named vendor", "typescript", {}, {
    "src/vendor/page.ts": 'export const a: number = "";\n',
  }, /src\/vendor\/page\.ts:1/],
  [
    "tsc: a Vite root that only lists projects",
    "typescript",
    {
      "tsconfig.json": `// Vite\n${
        json({ files: [], references: [{ path: "./tsconfig.app.json" }] })
      }`,
      "tsconfig.app.json": json({
        compilerOptions: { ...TS_OPTIONS, noEmit: true },
        include: ["src"],
      }),
    },
    { "src/math.ts": SAMPLES.typescript.breaking },
    /src\/main\.ts:3.*TS2554/,
  ],
];

for (const [name, stack, files, changes, expected] of CASES) {
  Deno.test(`blocks on ${name}`, async () => {
    using box = sampleProject(stack, files);
    assertBlocks(await stopAfter(box, changes), expected);
    const touched = box.git("status", "--porcelain", "-uall", "-z").split("\0").filter(Boolean).map(
      (line) => line.slice(3),
    );
    assert.deepEqual(touched.sort(), Object.keys(changes).sort());
  });
}

for (
  const [tool, name, config, expected] of [
    ["biome", "@biomejs/biome", { "biome.json": "{}" }, /noDebugger/],
    [
      "oxlint",
      "oxlint",
      { ".oxlintrc.json": json({ rules: { "no-debugger": "error" } }) },
      /no-debugger/,
    ],
  ]
) {
  Deno.test(`${tool} blocks on a second copy of an old error`, async () => {
    const file = "src/(é), [id].js";
    using box = new Sandbox({
      ".gitignore": "node_modules",
      "package.json": "{}",
      ...config,
      [file]: "debugger;\n",
    });
    box.linkPackages([name]);
    assert.deepEqual(await stopAfter(box, { [file]: "\ndebugger;\n" }), SILENCE);
    assertBlocks(
      await stopAfter(box, { [file]: "\ndebugger;\ndebugger;\n" }),
      expected,
      /\[id\]\.js:3/,
    );
  });
}

for (
  const [name, files, changes] of [
    ["a nested project's file, under the options of the root", {
      "tsconfig.json": json({ compilerOptions: TS_OPTIONS }),
      "web/tsconfig.json": json({
        extends: "../tsconfig.json",
        compilerOptions: { lib: ["es2022", "webworker"] },
      }),
    }, { "a.ts": "export {};\n", "web/b.ts": "export const b = self;\n" }],
    ["route types that are not written yet", {}, {
      "src/page.ts": 'export type { PageLoad } from "./$types";\n',
    }],
  ]
) {
  Deno.test(`tsc does not block on ${name}`, async () => {
    using box = sampleProject("typescript", files);
    assert.deepEqual(await stopAfter(box, changes), SILENCE);
  });
}

Deno.test("before the first install, tsc blocks on a type error and not on a declared package", async () => {
  using box = new Sandbox({
    "package.json": json({ dependencies: { zod: "*" } }),
    "tsconfig.json": json({ compilerOptions: TS_OPTIONS }),
  });
  box.addToPath(`${NODE_MODULES}/.bin`);
  const text = 'import { z } from "zod/v4";\nz.map((x) => x);\nexport const n: number = "";\n';
  assertBlocks(await stopAfter(box, { "a.ts": text }), /1 new error:\na\.ts:3/);
});

Deno.test("under GOFLAGS=-mod=mod, go.mod stays as it is", async () => {
  using box = sampleProject("go", { "go.mod": "module example.com/sample\n" });
  box.env.GOFLAGS = "-mod=mod";
  assertBlocks(await stopAfter(box, { "calc/calc.go": SAMPLES.go.breaking }), /main\.go:5/);
  assert.equal(box.read("go.mod"), "module example.com/sample\n");
});

Deno.test("vue-tsc sees into components", async () => {
  using box = new Sandbox({
    ".gitignore": "node_modules",
    "package.json": json({ devDependencies: { "vue-tsc": "*" } }),
    "tsconfig.json": json({ compilerOptions: TS_OPTIONS, include: ["*.vue"] }),
  });
  box.linkPackages(["typescript", "vue", "vue-tsc"]);
  const component = '<script setup lang="ts">\nconst n: number = "x";\n</script>\n';
  assertBlocks(await stopAfter(box, { "App.vue": component }), /App\.vue:2.*TS2322/);
});

const BUILT = { ...TS_OPTIONS, declaration: true, outDir: "dist", rootDir: "src" };
const STALE = {
  "packages/lib/dist/index.d.ts": "export declare function double(n: number): number;\n",
};
const REFERENCED = { compilerOptions: TS_OPTIONS, references: [{ path: "../lib" }] };
const BY_ALIAS = { compilerOptions: { ...TS_OPTIONS, paths: { "@acme/lib": ["../lib/src"] } } };
const LIBRARY = "packages/lib/src/index.ts";

function workspace(types, libOptions, app, built) {
  const box = new Sandbox({
    ".gitignore": "node_modules\ndist\n",
    "package.json": json({ workspaces: ["packages/*"] }),
    "packages/lib/package.json": json({ name: "@acme/lib", types }),
    "packages/lib/tsconfig.json": json({ compilerOptions: libOptions, include: ["src"] }),
    [LIBRARY]: SAMPLES.typescript.files["src/math.ts"],
    "packages/app/package.json": json({
      name: "app",
      dependencies: types && { "@acme/lib": "*" },
    }),
    "packages/app/tsconfig.json": json(app),
    "packages/app/main.ts": 'import { double } from "@acme/lib";\ndouble(2);\n',
    ...built,
  });
  box.linkPackages(["typescript"]);
  Deno.mkdirSync(box.path("node_modules/@acme"));
  Deno.symlinkSync("../../packages/lib", box.path("node_modules/@acme/lib"));
  return box;
}

for (
  const [name, types, libOptions, app, built] of [
    ["from its sources", "src/index.ts", TS_OPTIONS, { compilerOptions: TS_OPTIONS }, {}],
    ["through an alias", undefined, TS_OPTIONS, BY_ALIAS, {}],
    [
      "by a reference that was never built",
      "dist/index.d.ts",
      { ...BUILT, composite: true },
      REFERENCED,
      {},
    ],
    [
      "by a reference with stale declarations",
      "dist/index.d.ts",
      { ...BUILT, composite: true },
      REFERENCED,
      STALE,
    ],
    ["from stale declarations, with no reference", "dist/index.d.ts", BUILT, {
      compilerOptions: TS_OPTIONS,
    }, STALE],
  ]
) {
  Deno.test(`a workspace package that uses a changed one ${name} is checked`, async () => {
    using box = workspace(types, libOptions, app, built);
    const before = untracked(box);
    assertBlocks(
      await stopAfter(box, { [LIBRARY]: SAMPLES.typescript.breaking }),
      /packages\/app\/main\.ts:2.*TS2554/,
    );
    assert.deepEqual(untracked(box), before);
    for (const [file, text] of Object.entries(built)) assert.equal(box.read(file), text);
  });
}

Deno.test("a library's built declarations neither blame a new export nor excuse a broken caller", async () => {
  using box = workspace("dist/index.d.ts", TS_OPTIONS, { compilerOptions: TS_OPTIONS }, STALE);
  const newExport = {
    [LIBRARY]: `${box.read(LIBRARY)}export const one = 1;\n`,
    "packages/app/more.ts": 'export { one } from "@acme/lib";\n',
  };
  assert.deepEqual(await stopAfter(box, newExport), SILENCE);
  const rebuilt = {
    [LIBRARY]: SAMPLES.typescript.breaking,
    "packages/app/more.ts": null,
    "packages/lib/dist/index.d.ts":
      "export declare function double(n: number, by: number): number;\n",
  };
  assertBlocks(await stopAfter(box, rebuilt), /packages\/app\/main\.ts:2.*TS2554/);
});

Deno.test("an editable install does not lead the baseline into the working tree", async () => {
  using box = new Sandbox({
    ".gitignore": ".venv\n",
    "pyproject.toml": '[tool.mypy]\nfiles = ["tests"]\n',
    "src/calc/__init__.py": SAMPLES.python.files["calc.py"],
    "src/calc/py.typed": "",
    "tests/test_calc.py": SAMPLES.python.files["main.py"],
  });
  INSTALL.python(box);
  await box.run(["python", "-m", "venv", "--without-pip", ".venv"]);
  const [{ name }] = Deno.readDirSync(box.path(".venv/lib"));
  box.write({ [`.venv/lib/${name}/site-packages/calc.pth`]: `${box.path("src")}\n` });
  assertBlocks(
    await stopAfter(box, { "src/calc/__init__.py": SAMPLES.python.breaking }),
    /test_calc\.py:3/,
  );
});

for (const [stack, from, to] of [["python", "n: int", "n: str"], ["rust", "n: i32", "n: f32"]]) {
  Deno.test(`${stack}: an edit that keeps the file's size and second is not hidden by the cache`, async () => {
    using box = sampleProject(stack);
    const { library } = SAMPLES[stack];
    const check = async (text, time) => {
      box.write({ [library]: text });
      Deno.utimeSync(box.path(library), time, time);
      return (await box.clawback(["check"])).code;
    };
    const sound = `${box.read(library)}\n`;
    assert.equal(await check(sound, new Date(1e12)), 0);
    assert.equal(await check(sound.replace(from, to), new Date(1e12 + 500)), 1);
  });
}

for (
  const [stack, file, text] of [
    ["deno", "more.ts", '// deno-lint-ignore-file\nimport "npm:left-pad@1.3.0";\n'],
    ["go", "go.mod", "module example.com/sample\n\ngo 1.99\n"],
    ["python", "pyproject.toml", "[tool.ruff.lint]\nno-such-option = 1\n"],
    ["typescript", "eslint.config.js", "throw new Error('broken');\n"],
  ]
) {
  Deno.test(`${stack}: a tool that cannot do its work is told to the user, and blocks nothing`, async () => {
    using box = sampleProject(stack);
    const { block, warn } = await stopAfter(box, { [file]: text });
    assert.equal(block, undefined);
    assert.match(warn, /could not check/);
  });
}
