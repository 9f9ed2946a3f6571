// Which checks a change calls for. No checker runs here.
import assert from "node:assert/strict";
import { planChecks } from "../../src/stacks/plan.ts";
import { Sandbox } from "../support/sandbox.ts";
import { json, scopeOf } from "../support/stacks.ts";
import { CMD } from "../support/systems.ts";

const CLIENT_AND_SERVER = {
  "shared/math.ts": "",
  "shared/unused.ts": "",
  "typings/all.d.ts": "",
  "client/tsconfig.json": json({ include: ["src", "../typings"] }),
  "client/src/a.ts":
    'import "../../shared/math.js";\nimport "../../server/types";\nimport "./admin/x";\n',
  "server/tsconfig.json": json({ compilerOptions: { paths: { "@shared/*": ["../shared/*"] } } }),
  "server/a.ts": 'import "@shared/math";\n',
  "server/types.ts": "",
  "admin/tsconfig.json": "{}",
  "admin/a.ts": "",
};
const GO_WORKSPACE = {
  "go.work": 'go 1.22\r\n\r\nuse (\r\n\t./a // the library\r\n\t"./b c"\r\n)\r\n',
  "a/go.mod": "module a\n",
  "b c/go.mod": "module b\n",
  "left-out/go.mod": "module c\n",
};

for (
  const [name, files, changed, expected] of [
    ["a shared folder reaches its importers", CLIENT_AND_SERVER, "shared/math.ts", [
      "tsc client",
      "tsc server",
    ]],
    ["an included folder reaches its project", CLIENT_AND_SERVER, "typings/all.d.ts", [
      "tsc client",
    ]],
    ["a relative import reaches across projects", CLIENT_AND_SERVER, "server/types.ts", [
      "tsc client",
      "tsc server",
    ]],
    ["a folder of the same name is no import", CLIENT_AND_SERVER, "admin/a.ts", ["tsc admin"]],
    ["prose calls for nothing", CLIENT_AND_SERVER, "client/README.md", []],
    ["a Go workspace reaches the modules that it lists", GO_WORKSPACE, "a/a.go", [
      "go build a",
      "go build b c",
      "go vet a",
    ]],
    [
      "vendored code calls for nothing",
      { "go.mod": "", "vendor/x/go.mod": "" },
      "vendor/x/a.go",
      [],
    ],
    [
      "a deno.json beside a Node lockfile only publishes",
      { "deno.json": "{}", "package.json": "{}", "pnpm-lock.yaml": "", "eslint.config.js": "" },
      "a.js",
      ["eslint "],
    ],
    [
      "old-style eslint runs where its ignore file is",
      { "package.json": "{}", ".eslintignore": "", "src/.eslintrc.json": "{}" },
      "src/a.js",
      ["eslint "],
    ],
    [
      "a BOM and CRLF hide no dependency",
      { "package.json": '\ufeff{\r\n"devDependencies": {"oxlint": "1"}}\r\n' },
      "a.js",
      ["oxlint "],
    ],
    [
      "a BOM and CRLF hide no table",
      { "pyproject.toml": "\ufeff[tool.mypy]\r\n", "tox.ini": "\ufeff[flake8]\r\n" },
      "a.py",
      ["flake8 ", "mypy "],
    ],
    ["old Mac line ends hide no section", { "setup.cfg": "[flake8]\r[mypy]\r" }, "a.py", [
      "flake8 ",
      "mypy ",
    ]],
    ["a Python project that chose no tool has none", { "pyproject.toml": "" }, "a.py", []],
    [
      "a Python package reaches its dependents",
      {
        "a/pyproject.toml": '[project]\nname = "My_Lib"\n',
        "b/pyproject.toml": '[project]\ndependencies = ["my-lib>=1"]\n[tool.pyright]\n',
      },
      "a/a.py",
      ["pyright b"],
    ],
  ]
) {
  Deno.test(`plan: ${name}`, async () => {
    using box = new Sandbox({ [changed]: "", ...files });
    const { checks, problems } = await planChecks(box.project, [changed], scopeOf(box));
    const tools = checks.filter(({ tool }) => tool !== "syntax");
    assert.deepEqual(tools.map(({ tool, project }) => `${tool} ${project}`).sort(), expected);
    assert.deepEqual(problems, []);
  });
}

Deno.test("plan: a worktree inside its checkout uses that checkout's packages", async () => {
  const tsc = `node_modules/.bin/tsc${CMD}`;
  using box = new Sandbox({
    ".gitignore": "node_modules",
    "tsconfig.json": "{}",
    [tsc]: "#!/bin/sh\n",
  });
  box.git("worktree", "add", "-q", ".worktrees/a");
  const { checks } = await planChecks(box.path(".worktrees/a"), ["a.ts"], scopeOf(box));
  assert.deepEqual(checks.map((check) => check.program), [box.path(tsc)]);
});

Deno.test("plan: on Windows, tools are found as shims and under Scripts", async () => {
  const [shim, program] = ["node_modules/.bin/tsc.cmd", ".venv/Scripts/mypy.exe"];
  using box = new Sandbox({ "tsconfig.json": "{}", "mypy.ini": "", [shim]: "", [program]: "" });
  const { checks } = await planChecks(box.project, ["a.ts", "a.py"], scopeOf(box, "windows"));
  assert.deepEqual(checks.map((check) => check.program), [box.path(shim), box.path(program)]);
});
