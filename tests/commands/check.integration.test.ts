import assert from "node:assert/strict";
import { GREET_TWO, pythonProject, scriptedProject, typescriptProject } from "../support/gate.ts";
import { PRODUCT } from "../support/sandbox.ts";

async function checkAsJson(box, ...args) {
  const { code, stdout } = await box.clawback(["check", "--json", ...args]);
  return { code, ...JSON.parse(stdout) };
}

Deno.test("check shows the tools, their times and the new errors, from any folder", async () => {
  using box = typescriptProject();
  box.write({ "src/greet.ts": GREET_TWO });
  const { code, stdout, stderr } = await box.clawback(["check"], { cwd: "src" });
  assert.deepEqual([code, stderr], [1, ""]);
  assert.match(stdout, /^tsc +\d+\.\d s +1 new error \(1 old\)$/m);
  assert.match(stdout, /^main.ts:2: TS2554 /m);
});

Deno.test("check exits 0 for no change, and for a change that adds no error", async () => {
  using box = pythonProject();
  assert.match((await box.clawback(["check"])).stdout, /Nothing has changed since HEAD/);
  box.write({ "old.py": "a = 1\nprint(old)\n" });
  const { code, status, checks } = await checkAsJson(box);
  assert.deepEqual([code, status, checks[0].tool, checks[0].oldErrors], [0, "clean", "ruff", 1]);
});

Deno.test("check --since covers commits, and does not blame what the other branch has fixed", async () => {
  using box = pythonProject();
  box.git("checkout", "-qb", "feature");
  box.write({ "a.py": "print(own)\n" });
  box.commit("Break");
  box.git("checkout", "-q", "main");
  box.write({ "old.py": "print(1)\n" });
  box.commit("Fix");
  box.git("checkout", "-q", "feature");
  assert.equal((await checkAsJson(box)).code, 0);
  const { code, status, findings } = await checkAsJson(box, "--since", "main");
  assert.deepEqual([code, status], [1, "findings"]);
  assert.deepEqual(findings, [{
    file: "a.py",
    line: 1,
    code: "F821",
    message: "Undefined name `own`",
    tool: "ruff",
  }]);
});

Deno.test("check serves as git's pre-commit hook", async () => {
  using box = pythonProject();
  const command = PRODUCT.map((word) => `'${word}'`).join(" ");
  box.write({
    ".git/hooks/pre-commit": `#!/bin/sh\n${command} check\n`,
    "old.py": "print(old)\nprint(own)\n",
  });
  assert.match((await box.run(["git", "commit", "-am", "Break"])).stderr, /^old.py:2: F821/m);
  box.write({ "old.py": "print(old)\nprint(1)\n" });
  box.git("commit", "-am", "Fine");
});

const obstacles = [
  ["a missing tool", (box) => Deno.removeSync(box.path("~/bin/ruff")), [], /ruff/],
  [
    "no repository",
    (box) => Deno.removeSync(box.path(".git"), { recursive: true }),
    [],
    /not a git repository/,
  ],
  ["an unknown ref", () => {}, ["--since", "nowhere"], /"nowhere" names no commit/],
  ["a ref that looks like an option", () => {}, ["--since=--all"], /names no commit/],
];

for (const [name, prepare, args, problem] of obstacles) {
  Deno.test(`check exits 3 for ${name}`, async () => {
    using box = pythonProject();
    box.write({ "a.py": "a = 2\n" });
    prepare(box);
    const { code, status, problems } = await checkAsJson(box, ...args);
    assert.deepEqual([code, status], [3, "could-not-check"]);
    assert.match(problems[0], problem);
    const plain = await box.clawback(["check", ...args]);
    assert.equal(plain.code, 3);
    assert.match(plain.stdout + plain.stderr, problem);
  });
}

Deno.test("check --plan says what was detected and why, with or without changes", async () => {
  using box = pythonProject();
  assert.match(
    (await box.clawback(["check", "--plan"])).stdout,
    /^ruff +lint +\. .*ruff\.toml +~\/bin\/ruff$/m,
  );
  box.write({ "a.py": "print(own)\n" });
  const { code, checks } = await checkAsJson(box, "--plan");
  assert.deepEqual([code, checks.map(({ tool, files }) => [tool, files])], [0, [["ruff", [
    "a.py",
  ]]]]);
});

Deno.test({
  name: "check shows progress on a terminal",
  ignore: Deno.build.os !== "linux", // the options of `script` differ elsewhere
  async fn() {
    using box = pythonProject();
    box.write({ "a.py": "a = 2\n" });
    const command = [...PRODUCT, "check"].map((word) => `'${word}'`).join(" ");
    const { stdout } = await box.run(["script", "-qec", command, "/dev/null"], {
      env: { TERM: "xterm" },
    });
    assert.match(stdout, /\[0\/1\] ruff/);
  },
});

Deno.test("line ends that git converts are the same before and after a change", async () => {
  using box = scriptedProject(
    `! grep -Hn "$(printf '\\r')" a.txt | sed 's/:[^:]*$/: has CR/' | grep .`,
  );
  box.git("config", "core.autocrlf", "true");
  box.write({ "a.txt": "a\r\nb\r\nc\r\n" });
  box.commit("Convert");
  box.write({ "a.txt": "a\r\nb\r\n" });
  assert.match((await box.clawback(["check"])).stdout, /no new errors \(2 old\)/);

  box.git("config", "core.autocrlf", "false");
  assert.match((await box.clawback(["check"])).stdout, /2 new errors/);
});
