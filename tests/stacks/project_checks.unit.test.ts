// What is planned, given a project's own scripts and workflows. No checker runs here.
import assert from "node:assert/strict";
import { planChecks, uncheckedAmong } from "../../src/gate/plan.ts";
import { Sandbox } from "../support/sandbox.ts";
import { json, scopeOf } from "../support/stacks.ts";
import { inVirtualenv } from "../support/systems.ts";

const workflow = (steps, rest = "") => ({
  ".github/workflows/ci.yml": `on: [push]\n${rest}jobs:\n  a:\n    steps:\n${
    steps.map((step) => `      - ${step}\n`).join("")
  }`,
});
const scripts = (scripts, more = {}) => json({ scripts, ...more });
const ESLINT = { "eslint.config.js": "", "package.json": "{}", "src/a.js": "" };
const eslintBy = (script) => ({ ...ESLINT, "package.json": scripts({ lint: script }) });
const MYPY = { "mypy.ini": "", "src/a.py": "", "tests/b.py": "" };
const CRATE = { "Cargo.toml": '[package]\nname = "a"\n', "clippy.toml": "" };
const STRICT = ["eslint:eslint.config.js <=0"];
const PLAIN = ["eslint:eslint.config.js"];
const STRICT_MYPY = ["mypy:mypy.ini --strict"];

const INHERITS = json({ extends: "../../tsconfig.json" });
const MONOREPO = {
  "package.json": scripts({ types: "tsc --noEmit" }),
  "tsconfig.json": json({ include: ["packages/*/src"] }),
  "packages/core/package.json": scripts({ build: "unbuild" }, { name: "core" }),
  "packages/core/tsconfig.json": json({ extends: "../../tsconfig.json", include: ["src", "test"] }),
  "examples/basic/package.json": json({ dependencies: { core: "workspace:*" } }),
  "examples/basic/tsconfig.json": INHERITS,
  "play/package.json": json({ dependencies: { core: "workspace:*" } }),
  "play/tsconfig.json": "{}",
};
const CORE = "packages/core/src/a.ts";
const goModule = (rest) => `module example\n\nrequire lib v1.0.0\n${rest}`;
const GO = ["go build:go.mod", "go vet:go.mod"];

const LIMITED = "npx eslint . --max-warnings 0";
const step = (...lines) => `run: ${JSON.stringify(lines.join("\n"))}`;
const PRETTIER = { ".prettierrc": "", "package.json": "{}" };
const STYLE = ["style:prettier:.prettierrc"];
const hook = (fields) => ({
  ...PRETTIER,
  ".pre-commit-config.yaml": `repos:\n- hooks:\n  - { id: prettier, ${fields} }\n`,
});

/** Steps of a workflow, and whether warnings fail them. The script `lint` is a strict one. */
const FAILURES = [
  [step(`${LIMITED} || exit 0`), PLAIN],
  [step(`${LIMITED} || echo "see above"`, "true || exit 1"), PLAIN],
  [step(`(${LIMITED} && npx tsc) || true`), PLAIN],
  [step("set +e", LIMITED, "echo done"), PLAIN],
  [step("npm run lint || true"), PLAIN],
  ["{ run: npm run lint, continue-on-error: true }", PLAIN],
  ["{ run: npm run lint, if: false }", PLAIN],
  ['{ run: npm run lint, if: "${{ false }}" }', PLAIN],
  ['{ run: npm run lint, continue-on-error: "${{ matrix.nightly }}" }', STRICT],
  [step(`${LIMITED} || { echo a; echo b; exit 1; }`), STRICT],
  [step(`${LIMITED} || failed=1`, "exit $failed"), STRICT],
  [step("set +e", LIMITED, "exit $?"), STRICT],
];

/** What follows a formatter that writes, and whether a file out of style fails it. */
const AFTER_WRITING = [
  ["run: git status", []],
  [step("git diff --quiet || git commit -am style"), []],
  [
    step('git diff --quiet || echo "changed=1"') + "\n      - uses: a/git-auto-commit-action@v5",
    [],
  ],
  [step('test -z "$(git status --porcelain)"'), STYLE],
  [step('if [ -n "$(git status -s)" ]; then echo "Please commit"; exit 1; fi'), STYLE],
];

const CASES = [
  ...FAILURES.map((
    [text, ids],
  ) => [
    text,
    { ...text.includes("npm run") ? eslintBy(LIMITED) : ESLINT, ...workflow([text]) },
    "src/a.js",
    ids,
  ]),
  ...AFTER_WRITING.map(([text, ids]) => [
    `after a formatter, ${text}`,
    { ...PRETTIER, ...workflow(["run: npx prettier -w .", text]) },
    "a.md",
    ids,
  ]),
  ...[{ test: "run-s 'x:*'", "x:a": LIMITED }, { pretest: LIMITED, test: "true" }].map((own) => [
    `scripts that ${Object.keys(own)} imply`,
    {
      ...ESLINT,
      "package.json": scripts(own),
      ...workflow(["run: npm test", "run: npx eslint ."]),
    },
    "src/a.js",
    STRICT,
  ]),
  [
    "the options of a step that may fail",
    { ...MYPY, ...workflow(["run: mypy --strict . || true"]) },
    "src/a.py",
    ["mypy:mypy.ini"],
  ],
  ["a hook's pattern with a flag", hook("files: '(?i)^A\\.md\\Z'"), "a.md", STYLE],
  ["a hook's pattern that cannot be read", hook("exclude: '(?P<x>b)'"), "a.md", []],
  [
    "black's action, which only checks",
    { "pyproject.toml": "[tool.black]\n", ...workflow(["uses: psf/black@stable"]) },
    "a.py",
    ["style:black:pyproject.toml"],
  ],
  ...[
    [[], "prettier -w .", "prettier -c ."],
    [[], "prettier -w . && prettier -c '**/*.md'"],
    [STYLE, "prettier -c .", "prettier -w ."],
    [STYLE, "prettier -w package.json", "prettier -c ."],
    [STYLE, "prettier -w .", "prettier -c .", "git diff --exit-code"],
    [[], "prettier -c gone"],
    [[], "prettier -w gone && git diff --exit-code"],
    [STYLE, "prettier -c gone a.md"],
  ].map(([ids, ...lines]) => [
    `the steps ${lines.join(", ")}`,
    { ...PRETTIER, ...workflow(lines.map((line) => step(line))) },
    "a.md",
    ids,
  ]),
  [
    "a formatter that writes in another job",
    { ...PRETTIER, ...workflow(["run: prettier -w .\n  b:\n    steps:", "run: prettier -c ."]) },
    "a.md",
    STYLE,
  ],
  [
    "a limit for a folder that is gone",
    eslintBy("eslint gone --max-warnings 0"),
    "src/a.js",
    PLAIN,
  ],
  ...[
    ["go fmt ./...", "_old/a.go", GO],
    ["go fmt ./...", "tool/a.go", ["go build:tool/go.mod", "go vet:tool/go.mod"]],
    ["go fmt ./...", "new/a.go", [...GO, "style:gofmt:go.mod"]],
    ["gofmt -w .", "_old/a.go", [...GO, "style:gofmt:go.mod"]],
  ].map(([command, file, ids]) => [
    `${command}, seen from ${file}`,
    {
      "go.mod": "module lib\n",
      "tool/go.mod": "module tool\n",
      ...workflow([`run: ${command} && git diff --exit-code`]),
    },
    file,
    ids,
  ]),
  [
    "go fmt for other packages",
    {
      "go.mod": "module lib\n",
      "cmd/b.go": "",
      ...workflow(["run: go fmt ./cmd/... && git diff --exit-code"]),
    },
    "a.go",
    GO,
  ],
  ...Object.entries({
    app: ["clippy:app/Cargo.toml -D warnings <=0", "style:rustfmt:app/Cargo.toml"],
    tool: ["clippy:tool/Cargo.toml"],
  }).map(([crate, ids]) => [
    `a manifest's path, seen from ${crate}`,
    {
      ...Object.fromEntries(
        ["app", "tool"].flatMap((at) =>
          Object.entries(CRATE).map(([name, text]) => [`${at}/${name}`, text])
        ),
      ),
      ...workflow([
        "run: cargo clippy --manifest-path app/Cargo.toml -- -D warnings",
        "run: cargo fmt --manifest-path=app/Cargo.toml --check",
      ]),
    },
    `${crate}/src/lib.rs`,
    [`cargo check:${crate}/Cargo.toml`, ...ids],
  ]),
  [
    "phpstan's level",
    { "composer.json": scripts({ analyse: "phpstan analyse src --level 8" }), "phpstan.neon": "" },
    "src/a.php",
    ["phpstan:phpstan.neon --level 8"],
  ],
  ["a limit on warnings", eslintBy("eslint . --max-warnings 0"), "src/a.js", STRICT],
  ["a limit for other files", eslintBy("eslint src --max-warnings=0"), "tools/a.js", PLAIN],
  [
    "a limit for a glob",
    eslintBy("eslint 'src/**/*.[jt]s?(x)' --max-warnings=0"),
    "src/a.js",
    STRICT,
  ],
  ["a failure that is swallowed", eslintBy("eslint . --max-warnings 0 || true"), "src/a.js", PLAIN],
  [
    "no flag that writes or runs code",
    eslintBy("eslint --fix -o x --rulesdir src -c src/a.js ."),
    "src/a.js",
    PLAIN,
  ],
  [
    "a script as saved on Windows",
    {
      ...ESLINT,
      "package.json": '\ufeff{\r\n"scripts": {"lint": "eslint . --max-warnings 0"}}\r\n',
    },
    "src/a.js",
    STRICT,
  ],
  [
    "flags that CI hands to a script",
    {
      ...eslintBy("eslint ."),
      ...workflow(["run: npm run lint -- --max-warnings 0"]),
    },
    "src/a.js",
    STRICT,
  ],
  [
    "a stricter script that CI does not call",
    {
      ...ESLINT,
      "package.json": scripts({ a: "eslint .", lint: "eslint . --max-warnings 0" }),
      ...workflow(["run: pnpm a"]),
    },
    "src/a.js",
    PLAIN,
  ],
  [
    "a step that may fail",
    {
      ...ESLINT,
      ...workflow(["{ run: npx eslint . --max-warnings 0, continue-on-error: true }"]),
    },
    "src/a.js",
    PLAIN,
  ],
  ["scripts that call each other", eslintBy("npm run lint && npm run lint"), "src/a.js", PLAIN],
  [
    "a workflow that does not parse",
    { ...ESLINT, ".github/workflows/a.yml": "a: [" },
    "src/a.js",
    PLAIN,
  ],
  [
    "GitLab",
    {
      ...ESLINT,
      ".gitlab-ci.yml":
        ".b: &b\n  script:\n    - !reference [.c, script]\n    - yarn eslint --max-warnings 0 .\nlint:\n  <<: *b\n",
    },
    "src/a.js",
    STRICT,
  ],
  [
    "deno.json",
    {
      "deno.json": json({
        tasks: { check: "deno fmt --check && deno lint --rules-exclude=no-var" },
      }),
    },
    "a.ts",
    [
      "deno check:deno.json",
      "deno lint:deno.json --rules-exclude=no-var",
      "style:deno fmt:deno.json",
    ],
  ],
  ...Object.entries({
    Makefile: "PY := python3\nlint:\n\t@$(PY) -m mypy --strict src\n",
    justfile: "check:\n    uv run mypy --strict src\n",
    "Taskfile.yml": "tasks:\n  lint:\n    cmds:\n      - cmd: mypy --strict src {{.CLI_ARGS}}\n",
    "tox.ini": "[testenv:typing]\r\ncommands =\r\n\tmypy --strict {posargs:src}\r\ndeps = a\r\n",
    "noxfile.py":
      'def lint(session):\n    session.run(\n        "mypy", "--strict", "src", *session.posargs\n    )\n',
    "pyproject.toml": '[tool.tox.env.typing]\ncommands = [["mypy", "--strict", "src"]]\n',
    ".pre-commit-config.yaml":
      "repos:\n- hooks:\n  - { id: mypy, args: [--strict, --install-types] }\n",
  }).map(([name, text]) => [name, { ...MYPY, [name]: text }, "src/a.py", STRICT_MYPY]),
  [
    "a shell script that CI calls",
    {
      ...MYPY,
      "scripts/check": '#!/bin/sh -e\nFILES="src"\n${PREFIX}mypy --strict $FILES\n',
      ...workflow(["run: scripts/check"]),
    },
    "src/a.py",
    STRICT_MYPY,
  ],
  [
    "an edited file that the project leaves out",
    {
      ...MYPY,
      "pyproject.toml": '[tool.poe.tasks]\ntypes = "mypy --strict src"\n',
    },
    "tests/b.py",
    [...STRICT_MYPY, "mypy:mypy.ini unasked"],
  ],
  [
    "Cargo",
    {
      ...CRATE,
      ...workflow([
        "run: cargo clippy -- -Dwarnings",
        "run: cargo fmt --check",
        "run: cargo test --locked",
      ]),
    },
    "src/lib.rs",
    [
      "cargo check:Cargo.toml --locked",
      "clippy:Cargo.toml -D warnings <=0",
      "style:rustfmt:Cargo.toml",
    ],
  ],
  [
    "RUSTFLAGS",
    {
      ...CRATE,
      ...workflow(["run: cargo build"], "env:\n  RUSTFLAGS: -D warnings\n"),
    },
    "src/lib.rs",
    ["cargo check:Cargo.toml <=0", "clippy:Cargo.toml"],
  ],
  [
    "a formatter that only writes",
    { ".prettierrc": "", "package.json": scripts({ format: "prettier -w ." }) },
    "a.md",
    [],
  ],
  [
    "a formatter for other files",
    { ".prettierrc": "", "package.json": scripts({ lint: "prettier -c '*.js'" }) },
    "a.md",
    [],
  ],
  [
    "a formatter before a diff",
    {
      ".prettierrc": "",
      "package.json": "{}",
      ...workflow(["run: npx prettier -w .", "run: git diff --exit-code"]),
    },
    "a.md",
    ["style:prettier:.prettierrc"],
  ],
  [
    "a hook for other types of file",
    {
      ".prettierrc": "",
      "package.json": "{}",
      ".pre-commit-config.yaml":
        "repos:\n- hooks:\n  - { id: prettier, types_or: [css, javascript] }\n",
    },
    "a.md",
    [],
  ],
  ["one program for a monorepo", MONOREPO, CORE, ["tsc:tsconfig.json"]],
  ["an edited playground", MONOREPO, "play/a.ts", ["tsc:play/tsconfig.json"]],
  ["edited tests outside the checked program", MONOREPO, "packages/core/test/a.ts", [
    "tsc:packages/core/tsconfig.json",
    "tsc:tsconfig.json",
  ]],
  [
    "a dependent with a check of its own",
    {
      ...MONOREPO,
      "play/package.json": scripts({ build: "next build" }, {
        dependencies: { core: "workspace:*" },
      }),
    },
    CORE,
    ["tsc:play/tsconfig.json", "tsc:tsconfig.json"],
  ],
  [
    "checks that cannot be read",
    { ...MONOREPO, ...workflow(["run: npx nx affected -t typecheck"]) },
    CORE,
    ["tsc:packages/core/tsconfig.json", "tsc:play/tsconfig.json", "tsc:tsconfig.json"],
  ],
  [
    "a config that a script names",
    {
      "package.json": scripts({ types: "tsc && tsc -p tsconfig.test.json --strict" }),
      "tsconfig.json": json({ include: ["src"] }),
      "tsconfig.test.json": json({ include: ["test"] }),
    },
    "src/a.ts",
    ["tsc:tsconfig.json", "tsc:tsconfig.test.json --strict"],
  ],
  [
    "a package that pins a release",
    {
      "package.json": json({ name: "lib" }),
      "examples/a/package.json": json({ dependencies: { lib: "^1.0.0" } }),
      "examples/a/tsconfig.json": "{}",
    },
    "a.ts",
    [],
  ],
  [
    "modules that pin a release, or replace it",
    {
      "go.mod": "module lib\n",
      "a/go.mod": goModule(""),
      "b/go.mod": goModule("replace lib => ../\n"),
    },
    "a.go",
    ["go build:b/go.mod", ...GO],
  ],
  [
    "build tags",
    {
      "go.mod": "module lib\n",
      "a_test.go": "//go:build integration && !short\n",
      "b/b.go": "//go:build e2e\n",
      "c.go": "//go:build ignore\n",
      "d.go": "//go:build windows\n",
      Makefile: "test:\n\tgo test -tags e2e,helpers ./...\n",
    },
    "a.go",
    [GO[0], "go build:go.mod -tags=e2e,helpers", "go build:go.mod -tags=integration", GO[1]],
  ],
  ["a file for another system", { "go.mod": "module lib\n" }, "a_freebsd.go", [
    GO[0],
    "go build:go.mod GOOS=freebsd",
    GO[1],
  ]],
];

for (const [name, files, changed, expected] of CASES) {
  Deno.test(`project's checks: ${name}`, async () => {
    using box = new Sandbox({ [changed]: "a\n", ...files });
    const { checks } = await planChecks(box.project, [changed], scopeOf(box));
    const ids = checks.map(({ id }) => id.replace(/ [0-9a-f]{16}$/, ""));
    assert.deepEqual(ids.filter((id) => !id.startsWith("syntax")).sort(), expected);
  });
}

Deno.test("project's checks: a tool that only a task names runs once it is installed", async () => {
  using box = new Sandbox({ "setup.py": "", "a.py": "", Makefile: "lint:\n\tflake8\n" });
  const tools = async () =>
    (await planChecks(box.project, ["a.py"], scopeOf(box))).checks.map(({ tool }) => tool);
  assert.ok(!(await tools()).includes("flake8"));
  box.write({ [inVirtualenv("flake8")]: "#!/bin/sh\n" });
  assert.ok((await tools()).includes("flake8"));
  assert.deepEqual(await uncheckedAmong(box.project, ["a.py"], scopeOf(box)), []);
});

Deno.test("project's checks: a worktree uses the environment of its main checkout", async () => {
  const mypy = inVirtualenv("mypy");
  using box = new Sandbox({ ".gitignore": ".venv", ...MYPY, [mypy]: "#!/bin/sh\n" });
  box.git("worktree", "add", "-q", ".claude/worktrees/a");
  const { checks } = await planChecks(box.path(".claude/worktrees/a"), ["src/a.py"], scopeOf(box));
  assert.deepEqual(checks.map(({ program }) => program), [box.path(mypy)]);
});
