// One whole turn on each stack: a harmless edit beside an old error, then a changed signature.
import assert from "node:assert/strict";
import {
  assertBlocked,
  assertSilent,
  COMPILER_OPTIONS,
  contentsOf,
  GREET,
  GREET_TWO,
  OLD_ERROR,
  prompted,
} from "../support/gate.ts";
import { CONDA_BIN, Sandbox } from "../support/sandbox.ts";
import { INSTALL } from "../support/stacks.ts";

const PYTHON = {
  library: ["lib.py", "#", "def greet(name: str) -> str:\n    return name\n\n\nold: int = 'old'\n"],
  change: ["name: str", "name: str, times: int"],
};

const stacks = {
  "Vue with a Vite-style root": {
    files: {
      "package.json": `{ "devDependencies": { "vue-tsc": "*" } }`,
      "tsconfig.json": `{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }`,
      "tsconfig.app.json": JSON.stringify({
        compilerOptions: {
          ...COMPILER_OPTIONS,
          lib: ["es2020"],
          module: "esnext",
          moduleResolution: "bundler",
        },
        include: ["src"],
      }),
      "src/App.vue":
        `<script setup lang="ts">\nimport { greet } from "./lib";\ngreet("x");\n</script>\n`,
    },
    prepare: (box) => box.linkPackages(["typescript", "vue", "vue-tsc"]),
    library: ["src/lib.ts", "//", GREET + OLD_ERROR],
    change: [GREET, GREET_TWO],
    caller: "src/App.vue:3",
  },
  "TypeScript project references": {
    files: {
      "package.json": "{}",
      "tsconfig.json": `{ "files": [], "references": [{ "path": "lib" }, { "path": "app" }] }`,
      "lib/tsconfig.json": JSON.stringify({
        compilerOptions: { ...COMPILER_OPTIONS, composite: true, outDir: "dist" },
      }),
      "app/tsconfig.json": JSON.stringify({
        compilerOptions: COMPILER_OPTIONS,
        references: [{ path: "../lib" }],
      }),
      "app/main.ts": `import { greet } from "../lib/index";\ngreet("x");\n${OLD_ERROR}`,
    },
    prepare: (box) => box.linkPackages(["typescript"]),
    library: ["lib/index.ts", "//", GREET],
    change: [GREET, GREET_TWO],
    caller: "app/main.ts:2",
  },
  "Deno": {
    files: { "deno.json": "{}", "main.ts": `import { greet } from "./lib.ts";\ngreet("x");\n` },
    prepare: INSTALL.deno,
    library: ["lib.ts", "//", GREET + OLD_ERROR],
    change: ["name: string", "name: string, _times: number"],
    caller: "main.ts:2",
  },
  "Go": {
    files: {
      "go.mod": "module example.com/demo\n\ngo 1.21\n",
      "main.go":
        `package main\n\nimport "example.com/demo/lib"\n\nfunc main() { lib.Greet("x") }\n`,
      "old/old.go": `package old\n\nvar Old int = "old"\n`,
    },
    prepare: INSTALL.go,
    library: [
      "lib/lib.go",
      "//",
      "package lib\n\nfunc Greet(name string) {}\n\nfunc Old(n int) {\n\tn = n\n}\n",
    ],
    change: ["name string", "name string, times int"],
    caller: "main.go:5",
  },
  "Rust": {
    files: {
      "Cargo.toml": `[package]\nname = "demo"\nversion = "0.1.0"\nedition = "2021"\n`,
      "src/main.rs": `mod util;\n\nfn main() {\n    util::greet("x");\n}\n`,
    },
    prepare: INSTALL.rust,
    library: [
      "src/util.rs",
      "//",
      `pub fn greet(_name: &str) {}\n\npub fn old() -> i32 {\n    "old"\n}\n`,
    ],
    change: ["_name: &str", "_name: &str, _times: i32"],
    caller: "src/main.rs:4",
  },
  "mypy": {
    ...PYTHON,
    files: {
      "pyproject.toml": "[tool.mypy]\n",
      "main.py": "from lib import greet\n\ngreet('x')\n",
    },
    prepare: INSTALL.python,
    caller: "main.py:3",
  },
  "mypy with an editable install": {
    ...PYTHON,
    library: ["src/lib/__init__.py", ...PYTHON.library.slice(1)],
    files: {
      "pyproject.toml": `[tool.mypy]\nfiles = ["tests"]\n`,
      "src/lib/py.typed": "",
      "tests/test_lib.py": "from lib import greet\n\ngreet('x')\nold: int = 'old'\n",
    },
    async prepare(box) {
      INSTALL.python(box);
      await box.run([`${CONDA_BIN}/python`, "-m", "venv", "--without-pip", ".venv"]);
      const [{ name }] = Deno.readDirSync(box.path(".venv/lib"));
      box.write({ [`.venv/lib/${name}/site-packages/lib.pth`]: `${box.path("src")}\n` });
    },
    caller: "tests/test_lib.py:3",
  },
  "pyright": {
    ...PYTHON,
    files: {
      "pyproject.toml": "[tool.pyright]\n",
      "main.py": "from lib import greet\n\ngreet('x')\n",
    },
    prepare: INSTALL.python,
    caller: "main.py:3",
  },
};

for (
  const [name, { files, prepare, library: [path, comment, text], change, caller }] of Object
    .entries(stacks)
) {
  Deno.test(`on ${name}, old errors pass and a broken caller blocks`, async () => {
    using box = new Sandbox({ ".gitignore": "node_modules/\n.venv/\n", ...files, [path]: text });
    await prepare(box);
    const before = contentsOf(box.project);
    const agent = await prompted(box);
    box.write({ [path]: `${comment} Shifted.\n\n${text}` });
    assertSilent(await agent.stop());
    await agent.prompt();
    box.write({ [path]: text.replace(...change) });
    assertBlocked(await agent.stop(), caller);
    box.write({ [path]: text });
    assert.deepEqual(contentsOf(box.project), before);
  });
}

// PHP's tools cannot be had here. This one prints what PHPStan's documentation shows.
const PHPSTAN = `#!/bin/sh
rows=$(grep -n missing src/App.php | sed 's/:.*//; s/.*/{"message":"Function missing not found.","line":&,"identifier":"function.notFound"}/' | paste -sd, -)
echo "{\\"totals\\":{\\"errors\\":0,\\"file_errors\\":1},\\"files\\":{\\"$PWD/src/App.php\\":{\\"errors\\":1,\\"messages\\":[$rows]}},\\"errors\\":[]}"
exit 1
`;

Deno.test("on PHP, with a stand-in for PHPStan, only the new error blocks", async () => {
  using box = new Sandbox({
    ".gitignore": "vendor/\n",
    "composer.json": "{}",
    "phpstan.neon": "parameters:\n  level: 5\n  paths:\n    - src\n",
    "src/App.php": "<?php\nmissing(1);\n",
    "vendor/bin/phpstan": PHPSTAN,
  });
  const agent = await prompted(box);
  box.write({ "src/App.php": "<?php\nmissing(2);\nmissing(1);\n" });
  assertBlocked(await agent.stop(), "src/App.php:2");
});

Deno.test("on a custom stack, only the new error blocks", async () => {
  using box = new Sandbox({
    "a.demo": "bad one\n",
    "~/demo-check": "#!/bin/sh\n! grep -Hn bad *.demo | sed 's/:bad/: bad/' | grep .\n",
    "~/.clawback/detect-stack.local.js": `module.exports = () => ({
      typecheck: { cmd: require("path").join(require("os").homedir(), "demo-check"), args: [] },
      sourceExtensions: [".demo"],
    });`,
  });
  const agent = await prompted(box);
  box.write({ "a.demo": "bad two\nbad one\n" });
  assertBlocked(await agent.stop(), "a.demo:1");
});
