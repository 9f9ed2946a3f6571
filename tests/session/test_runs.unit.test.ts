import assert from "node:assert/strict";
import { describeFate, describeStanding } from "../../src/claims/checks/runs.ts";
import { describeEdits } from "../../src/claims/checks/stale.ts";
import { HOSTS } from "../../src/hosts/mod.ts";
import { readSession } from "../../src/session/mod.ts";
import { Sandbox } from "../support/sandbox.ts";
import { writeTranscript } from "../support/transcripts.ts";

const pass = { run: "pytest -q", output: "9 passed in 0.1s" };
const fail = { run: "pytest -q | tail -1", output: "1 failed, 8 passed in 0.1s" };
const empty = { run: "pytest -q -k nope", exit: 5, output: "9 deselected in 0.1s" };
const edit = { edit: "src/cart.py" };
const prompt = { prompt: "Go." };
const logged = { run: "pytest -q > t.log 2>&1; echo done" };
const showLog = { ...fail, run: "tail -1 ./t.log" };
const underStash = { ...fail, run: "git stash && pytest -q; git stash pop" };

async function ask(host, steps, files, question) {
  using box = new Sandbox(files, { git: false });
  box.write({ ".git/HEAD": "" });
  const path = writeTranscript(host, box.path("~/session.jsonl"), [prompt, ...steps], {
    cwd: box.project,
  });
  const format = await HOSTS.find(({ name }) => name === host).transcripts();
  return question(await readSession(format.open(path, box.project), box.machine()), box);
}

/** What is said against a claim that the tests pass, and what only git could judge. */
function judgeTests(facts) {
  const standing = facts.runs.tests();
  const { edited = [], disturbed = [], command } = standing;
  const tests = describeStanding(standing, { kind: "tests" });
  const stale = describeEdits(edited, command);
  return tests
    ? { tests }
    : stale
    ? { stale }
    : disturbed.length
    ? { disturbed: `${disturbed}` }
    : {};
}

const NONE = { tests: /^No test was run/ };
const FAILED = { tests: /^The last test run, `.*`, failed/ };
const NO_TEST = { tests: /did not get as far as/ };
const STALE = { stale: /^src\/cart.py was edited after the last test run, `pytest -q`\.$/ };
const scripts = (scripts) => ({ "package.json": JSON.stringify({ scripts }) });

const sessions = [
  ["a pass stands", [edit, pass], {}],
  ["a session without a run is found out", [edit, { run: "ls tests" }], NONE],
  ["a piped failure is a failure", [pass, edit, fail], {
    tests: /`pytest -q \| tail -1`, failed: its output says "1 failed, 8 passed in 0.1s"\.$/,
  }],
  ["a run between stray quotes is seen", [{
    ...pass,
    run: `echo it\\'s "$x it's"; pytest -q; echo 'a' it\\'s`,
  }], {}],
  ["a long row of flags is no run", [{ run: `node ${"--flag ".repeat(200)}a.js` }], NONE],
  ["a later pass mends a failure", [fail, edit, pass], {}],
  ["a later failure undoes a pass", [pass, fail], FAILED],
  ["a run in an earlier turn counts", [pass, { say: "Done." }, prompt], {}],
  ["a denied call did not run", [{ ...pass, denied: true }], NONE],
  ["a denied call excuses no failure", [fail, { ...pass, denied: true }], FAILED],
  ["a run with no result yet is unknown", [fail, { ...pass, pending: true }], {}],
  [
    "a hidden status without a summary is unknown",
    [fail, { run: "pytest >/dev/null; echo done" }],
    {},
  ],
  ["a look at CI makes the outcome unknown", [fail, { run: "gh pr checks" }], {}],
  ["a tool that runs tests makes the outcome unknown", [fail, { tool: "mcp__ide__runTests" }], {}],
  ["any other tool does not", [fail, { tool: "mcp__docs__get_latest" }], FAILED],
  ["an unread script may have run tests", [{ run: "./go.sh" }], {}],
  ["an unread script excuses no failure", [fail, { run: "./go.sh" }], FAILED],
  [
    "a commit hook's run counts",
    [fail, { run: "git commit -m x", output: "9 passed in 0.1s" }],
    {},
  ],
  ["a failure under a stash leaves a pass standing", [pass, underStash], {}],
  ["so it does over three calls", [pass, { run: "git stash" }, fail, { run: "git stash pop" }], {}],
  ["so does a failure on another branch", [pass, { run: "git switch main" }, fail, {
    run: "git switch -",
  }], {}],
  ["so does a failure on a mutant", [pass, {
    ...fail,
    run: "sed -i s/a/b/ a.py; pytest -q; git checkout a.py",
  }], {}],
  ["a pass and a stashed failure on one line stand", [{
    run: "pytest -q && git stash && pytest -q; git stash pop",
    output: `${pass.output}\n${fail.output}`,
  }], {}],
  ["but not with an edit in between", [pass, edit, underStash], { tests: /on other code/ }],
  ["a pass under a stash mends nothing", [fail, { ...underStash, output: pass.output }], FAILED],
  ["a failure after the stash is back counts", [pass, { run: "git stash" }, {
    run: "git stash pop",
  }, fail], FAILED],
  [
    "a failure before one change of branch counts",
    [pass, fail, { run: "git switch main" }],
    FAILED,
  ],
  ["a run of no test leaves a pass standing", [pass, empty], {}],
  ["a missing runner leaves a pass standing", [pass, {
    run: "tox",
    exit: 127,
    output: "bash: tox: command not found",
  }], {}],
  ["a run of no test after an edit does not", [pass, edit, empty], NO_TEST],
  ["a run in which every test fails is no empty run", [pass, {
    run: "node --test | tail -2",
    output: "# pass 0\n# fail 1",
  }], FAILED],
  ["a run of no test alone is a failure", [empty], NO_TEST],
  ["an edit of source makes a pass stale", [pass, edit], STALE],
  ["so does an edit by a command", [pass, { run: "cd src && sed -i 's/a/b/' cart.py" }], STALE],
  ["so does a heredoc", [pass, { run: "cat > src/cart.py <<'EOF'\nx = 1\nEOF" }], STALE],
  ["an edit before the run on its line does not", [{
    ...pass,
    run: "sed -i s/a/b/ a.py && pytest -q",
  }], {}],
  ["docs, logs and files elsewhere do not", [pass, { edit: "README.md" }, { edit: "/opt/x.py" }, {
    run: "echo x > a.log",
  }], {}],
  ["a denied edit does not", [pass, { ...edit, denied: true }], {}],
  ["a secret in the command is not repeated", [{
    ...fail,
    run: "API_TOKEN=hunter2hunter2 pytest -q | tail",
  }], { tests: /^(?!.*hunter2).*failed/ }],
  [
    "a package script is read",
    [{ run: "npm run all-good", exit: 1 }],
    FAILED,
    scripts({ "all-good": "npm run u", u: "vitest run" }),
  ],
  [
    "a script that only lints is no run",
    [{ run: "npm run check" }],
    NONE,
    scripts({ check: "eslint ." }),
  ],
  [
    "a test script that only talks is no run",
    [{ run: "npm test", output: "ok" }],
    NONE,
    scripts({ test: "echo ok" }),
  ],
  [
    "a script that lints after its tests may have failed on either",
    [{ run: "npm test", exit: 1 }],
    {},
    scripts({ test: "jest && eslint ." }),
  ],
  ["a Deno task is read", [{ run: "deno task go", exit: 1 }], FAILED, {
    "deno.jsonc": '{"tasks":{"go":{"command":"deno test"},}} // x',
  }],
  ["a Composer script is read", [{ run: "composer go", exit: 1 }], FAILED, {
    "composer.json": '{"scripts":{"go":["@u"],"u":"@php vendor/bin/phpunit"}}',
  }],
  ["a Makefile is read", [{ run: "make", exit: 2 }], FAILED, {
    Makefile: "GO ?= go\n.PHONY: u\nall: u ## All\n\nu:\n\t@$(GO) test \\\n\t  ./...\n",
  }],
  ["a Makefile target without tests is no run", [{ run: "make check" }], NONE, {
    Makefile: "check:\n\truff check .\ntest:\n\tpytest\n",
  }],
  ["a justfile is read", [{ run: "just go", exit: 1 }], FAILED, {
    justfile: "go args='':\n    cargo test {{args}}\n",
  }],
  ["a shell script is read", [{ run: "./go.sh", exit: 1 }], FAILED, {
    "go.sh": '#!/bin/sh\nset -e\npytest "$@"\n',
  }],
  ["a shell script without tests is no run", [{ run: "./go.sh" }], NONE, {
    "go.sh": "#!/bin/sh\nmkdir -p out\n",
  }],
  [
    "scripts that call each other end",
    [{ run: "npm run a" }],
    NONE,
    scripts({ a: "npm run b && npm run b", b: "npm run a" }),
  ],
  ["a log that is shown later speaks for its run", [logged, showLog], FAILED],
  [
    "noise picked from it does not",
    [logged, { run: "grep Error t.log", output: "ImportError: x" }],
    {},
  ],
  ["another log does not", [logged, { ...showLog, run: "tail old.log" }], {}],
  ["nor does a log that a later run overwrote", [logged, {
    run: "git stash; pytest > t.log; git stash pop",
  }, showLog], {}],
  [
    "a long output is read to its end",
    [{ ...fail, output: `${"é\n".repeat(2e5)}${fail.output}` }],
    FAILED,
  ],
  ...[
    ["& '.\\.venv\\Scripts\\python.exe' -m pytest", {}],
    [".\\scripts\\test.ps1", {}],
    ["$out = npm test 2>&1; $out | Select-Object -Last 1", {}],
    ["try { Push-Location api; dotnet test } finally { Pop-Location }", {}],
    ["Write-Host '9 passed in 0.1s'; Get-Content .\\old.log", NONE, { output: pass.output }],
    [".\\gradlew.bat test", FAILED, { exit: 1 }],
    ['cmd /c "npm test & dir nope"', {}, { exit: 1 }],
    ['cmd /c "npm test"', FAILED, { exit: 1 }],
    ["$env:CI='1'; Set-Location C:\\shop\\; npm.cmd test | select -Last 1", FAILED, {
      output: fail.output,
    }],
  ].map((
    [run, expected, result],
  ) => [`PowerShell: ${run}`, [{ run, shell: "PowerShell", ...result }], expected]),
  ...[
    "truncate -s 0 src/cart.py",
    "sd a b src/cart.py",
    "yq -i .a=1 src/cart.py",
    "gsed -ni p src/cart.py",
  ]
    .map((run) => [`\`${run}\` makes a pass stale`, [pass, { run }], STALE]),
  ...[
    "curl -sLo src/cart.py https://example.com/cart.py",
    "wget -O src/cart.py https://example.com/cart.py",
    "dd if=new.py of=src/cart.py",
    "npx prettier --config p.json --write src/cart.py",
    "ruff format src/cart.py",
    "git -C src --git-dir ../.git --work-tree . rm cart.py",
    `python3 -c "import os; os.chdir('src'); open('cart.py', 'w')"`,
  ].map((run) => [`\`${run}\` disturbs a file`, [pass, { run }], { disturbed: /^src\/cart.py$/ }]),
  ...["prettier --check src/cart.py", "black --diff src/cart.py", "prettier -w src", "npm install"]
    .map((run) => [`\`${run}\` names no file that it changes`, [pass, { run }], {}]),
  ["a stash is seen past git's options", [pass, {
    ...fail,
    run: "git --work-tree . stash; pytest -q; git --git-dir .git stash pop",
  }], {}],
  ["a build that is tried out excuses no failure", [fail, { run: "./shop-test orders" }], FAILED],
  ["a compiled test is a run", [pass, { run: "/tmp/cart_test", exit: 1 }], FAILED],
  ["a failed linter keeps the tests from running", [pass, {
    run: "npm run lint && npm test",
    exit: 1,
    output: "npm error Lifecycle script `lint` failed with error:",
  }], {}],
  ["a script handed to PowerShell is read", [{ run: "pwsh -c 'pytest -q'", exit: 1 }], FAILED],
  ["a silent commit hook may have run tests", [{ run: "git commit -m x" }], {}, {
    ".husky/pre-commit": "npm test >/dev/null\n",
  }],
];

const commands = [
  ["as typed", "npm run lint", [{ run: "npm run lint" }], undefined],
  ["inside a longer line", "pytest tests/", [{
    run: "cd api && uv run pytest -q tests 2>&1 | tail",
  }], undefined],
  ["through a module", "pytest", [{ run: "python3 -m pytest" }], undefined],
  ["in parts", "npm ci && npm test", [{ run: "npm ci" }, { run: "npm run test" }], undefined],
  ["by a script that prints it", "tsc --noEmit", [{
    run: "npm run types",
    output: "> tsc --noEmit",
  }], undefined],
  [
    "never",
    "npm run lint",
    [{ run: "npm run build" }],
    "`npm run lint` was not run in this session.",
  ],
  [
    "only in an echo",
    "cargo clippy",
    [{ run: "echo cargo clippy", output: "cargo clippy" }],
    "`cargo clippy` was not run in this session.",
  ],
  [
    "in a denied call",
    "make deploy",
    [{ run: "make deploy", denied: true }],
    "`make deploy` was denied, and never ran.",
  ],
];

for (const host of ["claude", "codex"]) {
  for (const [name, steps, expected, files] of sessions) {
    Deno.test(`${host}: ${name}`, async () => {
      const found = await ask(host, steps, files, judgeTests);
      assert.deepEqual(Object.keys(found), Object.keys(expected), JSON.stringify(found));
      for (const check in expected) assert.match(found[check], expected[check]);
    });
  }

  for (const [name, command, steps, fact] of commands) {
    Deno.test(`${host}: a command that was run ${name}`, async () => {
      assert.equal(
        await ask(host, steps, {}, (facts) => describeFate(command, facts.fateOf(command))),
        fact,
      );
    });
  }

  Deno.test(`${host}: a turn's facts begin at its prompt`, async () => {
    const steps = [
      { run: "git tag v0" },
      fail,
      prompt,
      edit,
      { run: "git -C lib commit -am x | tail -1", output: "[main 3f2a1bc] x" },
      { run: "git tag -l; git push --dry-run" },
      { run: "git tag v2", denied: true },
      {
        run: "git tag -a v1 -m x; git push 2>&1 | tail",
        output: "error: failed to push some refs",
      },
    ];
    await ask(host, steps, {}, (facts, box) => {
      const { git, editedFiles, complete } = facts.turn();
      assert.deepEqual(git.map(({ kind, folder, outcome }) => [kind, folder, outcome]), [
        ["commit", box.path("lib"), "succeeded"],
        ["tag", box.project, "unknown"],
        ["push", box.project, "failed"],
      ]);
      assert.deepEqual([editedFiles, facts.runs.editsBeforeFailure(), complete], [
        [box.path(edit.edit)],
        undefined,
        true,
      ]);
    });
  });

  for (
    const [run, folder] of [
      ["git --git-dir .git commit -m x", "."],
      ["git --git-dir=lib/.git commit -m x", "lib"],
      ["git --work-tree lib commit -m x", "lib"],
      ["git --namespace n -C lib -c a.b=c commit -m x", "lib"],
      ["GIT_DIR=lib/.git git commit -m x", "lib"],
      ["git -c alias.ci=commit ci -m x", "."],
      ["git commit --help"],
    ]
  ) {
    Deno.test(`${host}: the commit of \`${run}\``, () =>
      ask(host, [{ run }], {}, (facts, box) => {
        assert.deepEqual(
          facts.turn().git.map(({ kind, folder }) => [kind, folder]),
          folder ? [["commit", folder === "." ? box.project : box.path(folder)]] : [],
        );
      }));
  }

  for (
    const step of [fail, { run: "npx tsc | head", output: "a.ts(1,1): error TS2322: no" }, {
      run: "ruff check",
      exit: 1,
    }]
  ) {
    Deno.test(`${host}: \`${step.run}\` is a failing run of the turn`, async () => {
      const steps = [edit, { edit: "/a.py" }, step, edit, { edit: "/b.py" }, pass];
      assert.deepEqual(await ask(host, steps, {}, (facts) => facts.runs.editsBeforeFailure()), [
        "/a.py",
      ]);
    });
  }
}
