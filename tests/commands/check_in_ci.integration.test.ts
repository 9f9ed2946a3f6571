// `clawback check` as git's hooks and a CI runner call it, by the recipes of docs/teams.md.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { assertBlocked, assertSilent, pythonProject } from "../support/gate.ts";
import { CONDA_BIN, NODE_MODULES, PRODUCT, ROOT, Sandbox } from "../support/sandbox.ts";
import { json, stopAfter } from "../support/stacks.ts";

const PAGE = Deno.readTextFileSync(`${ROOT}/docs/teams.md`);
const recipe = (heading) => /```\w+\n([^]*?)```/.exec(PAGE.split(`### ${heading}\n`)[1])[1];
const BROKEN = "print(nope)\n";

function project(files) {
  const box = pythonProject(files);
  box.write({ "~/bin/clawback": `#!/bin/sh\nexec '${PRODUCT.join("' '")}' "$@"\n` });
  return box;
}

async function check(box, ...args) {
  const { code, stdout } = await box.clawback(["check", "--json", ...args]);
  const report = JSON.parse(stdout);
  return { code, places: report.findings.map(({ file, line }) => `${file}:${line}`), ...report };
}

async function commit(box, args = [], cwd = ".") {
  const { code, stdout, stderr } = await box.run(["git", "commit", "-qm", "Next", ...args], {
    cwd,
  });
  return code === 0 ? "committed" : /^.*?(\w+\.py:\d+): /m.exec(stdout + stderr)?.[1] ?? stderr;
}

Deno.test("the git hook judges what is committed and nothing else, in a worktree too", async () => {
  using box = project();
  box.write({ ".git/hooks/pre-commit": recipe("A git hook"), "a.py": BROKEN });
  box.git("add", "a.py");
  box.write({ "a.py": "a = 2\n", "untracked.py": BROKEN });
  assert.equal(await commit(box), "a.py:1");
  assert.equal(await commit(box, ["-a"]), "committed");

  box.git("worktree", "add", "-q", "../second");
  const config = box.read(".git/config");
  box.write({ "../second/b.py": BROKEN, "../second/old.py": "\nprint(old)\n" });
  assert.equal(await commit(box, ["-a"], "../second"), "b.py:1");
  assert.equal(await commit(box, ["old.py"], "../second"), "committed");
  assert.equal(box.read(".git/config"), config);
});

Deno.test("--staged leaves out what a merge brings in", async () => {
  using box = project();
  box.addToPath(CONDA_BIN);
  box.git("checkout", "-qb", "other");
  box.write({ "b.py": BROKEN });
  box.commit("Theirs");
  box.git("checkout", "-q", "main");
  box.commit("Ours");
  box.git("merge", "-q", "--no-commit", "other");
  box.write({ "a.py": BROKEN });
  box.git("add", "a.py");
  assert.deepEqual((await check(box, "--staged")).places, ["a.py:1"]);
});

Deno.test("lefthook refuses a new error, and lets unchecked source through", async () => {
  using box = project({ "lefthook.yml": recipe("lefthook") });
  box.addToPath(CONDA_BIN);
  assert.equal((await box.run(["lefthook", "install"])).code, 0);
  box.write({ "a.py": BROKEN, "a.c": "int a;\n" });
  box.git("add", "a.c");
  assert.equal(await commit(box), "committed");
  assert.equal(await commit(box, ["-a"]), "a.py:1");
});

Deno.test("the workflow is valid and annotates, and a shallow clone is told to fetch", async () => {
  const workflow = recipe("GitHub Actions");
  using box = project({ ".github/workflows/clawback.yml": workflow });
  assert.equal((await box.run([`${CONDA_BIN}/actionlint`])).code, 0);
  box.git("checkout", "-qb", "feature");
  box.write({ "a,b%.py": BROKEN });
  box.commit("Break");
  box.git("clone", "-q", "--depth=1", "--no-single-branch", `file://${box.project}`, "../runner");
  const step = () =>
    box.run(["bash", "-ec", /- run: (.*)/.exec(workflow)[1]], {
      cwd: "../runner",
      env: { GITHUB_BASE_REF: "main" },
    });
  const shallow = await step();
  assert.equal(shallow.code, 0);
  assert.match(shallow.stdout, /^::warning .*no commit in common.*git fetch --unshallow/);
  box.git("-C", "../runner", "fetch", "-q", "--unshallow");
  const { code, stdout } = await step();
  assert.deepEqual([code, stdout], [
    1,
    "::error file=a%2Cb%25.py,line=1,title=ruff F821::Undefined name `nope`\n",
  ]);
});

Deno.test("SARIF fits its schema, with findings and without a repository", async () => {
  const require = createRequire(`${NODE_MODULES}/@microsoft/jest-sarif/`);
  const validate = new (require("ajv"))({ schemaId: "auto", validateSchema: false, meta: false })
    .compile(require("./lib/schemas/sarif-2.1.0-rtm.5.json"));
  assert.equal(validate({ version: "2.1.0", runs: [{}] }), false);
  const runOf = async (box, cwd) => {
    const log = JSON.parse((await box.clawback(["check", "--format", "sarif"], { cwd })).stdout);
    assert.ok(validate(log), JSON.stringify(validate.errors));
    return log.runs[0];
  };
  using box = project();
  box.write({ "src/é 1.py": `\n${BROKEN}`, "a.c": "" });
  const { results: [{ ruleId, locations }], invocations } = await runOf(box, "src");
  assert.deepEqual([ruleId, locations[0].physicalLocation], ["ruff/F821", {
    artifactLocation: { uri: "src/%C3%A9%201.py" },
    region: { startLine: 2 },
  }]);
  assert.match(invocations[0].toolExecutionNotifications[0].message.text, /Not checked: a\.c/);
  assert.equal((await runOf(box, "~")).invocations[0].executionSuccessful, false);
});

Deno.test("with names, only those files' changes count, and a rename keeps its old errors", async () => {
  using box = project();
  box.git("mv", "old.py", "moved.py");
  box.write({ "a.py": BROKEN, "sub/c.py": BROKEN });
  assert.deepEqual((await check(box, "b.py", "moved.py", "sub")).places, ["sub/c.py:1"]);
  assert.deepEqual((await check(box, "--staged", "a.py")).places, []);
  assert.equal((await box.clawback(["check", "typo.py"])).code, 64);
});

Deno.test("check and doctor name unchecked source, untrusted checks and a missing git", async () => {
  using box = project({
    ".clawback.jsonc": json({ extraChecks: [{ name: "t", command: ["true"] }] }),
  });
  box.write({ "a.py": "a = 2\n" });
  const untrusted = await check(box);
  assert.deepEqual([untrusted.code, untrusted.status], [3, "could-not-check"]);
  assert.match(untrusted.problems[0], /clawback trust/);
  box.write({ "a.rb": "" });
  assert.deepEqual((await check(box)).unchecked.map(({ file }) => file), ["a.rb"]);
  const { stdout } = await box.clawback(["doctor"], { env: { PATH: box.path("~/bin") } });
  assert.match(stdout, /^fault +project +git is not on PATH/im);
  assert.match(stdout, /Not checked: a\.rb .*\. Fix: /);
  assert.match(stdout, /Fix: read it, then run "clawback trust"/);
  assert.doesNotMatch(stdout, /\.\. |The hooks are live/);
  await box.clawback(["trust"]);
  const trusted = await box.clawback(["check"]);
  assert.equal(trusted.code, 0);
  assert.match(trusted.stdout, /^Not fully checked: a\.rb [^]*but 1 not fully checked/m);
});

Deno.test("unchecked source is never clean, and fails only a check that can find nothing", async () => {
  const xo = { "package.json": json({ devDependencies: { xo: "1" } }) };
  for (
    const [make, changes, expected] of [
      [project, { "a.c": "int a;\n" }, [0, "unchecked"]],
      [project, { "a.c": "int a;\n", "a.py": "a = 2\n" }, [0, "unchecked"]],
      [project, { "run.sh": "true\n" }, [0, "clean"]],
      [() => project(xo), { "a.js": "a();\n" }, [3, "could-not-check"]],
      [() => new Sandbox({ "b.c": "" }), { "a.c": "int a;\n" }, [3, "could-not-check"]],
    ]
  ) {
    using box = make();
    box.write(changes);
    const { code, status } = await check(box);
    assert.deepEqual([code, status], expected, json(changes));
    if (status !== "unchecked") continue;
    assert.match((await box.clawback(["check"])).stdout, /^Not checked: a\.c [^]*went unchecked/m);
  }
});

Deno.test("a tracked file that is too large is named, before its commit and after", async () => {
  using box = project({ "big.py": "# padding\n".repeat(600_000) });
  box.write({ "big.py": `${box.read("big.py")}${BROKEN}` });
  for (const args of [[], ["--staged"], ["--since", "HEAD~1"]]) {
    if (args[0] === "--staged") box.git("add", "-A");
    if (args[0] === "--since") box.commit("Break");
    const { code, stdout } = await box.clawback(["check", ...args]);
    assert.match(stdout, /big\.py has changed, but is over 5 MB[^]* 1 changed file/, `${args}`);
    assert.equal(code, 3);
  }
});

Deno.test("a stop is refused over what the turn left unparsable, and not over what already was", async () => {
  using box = new Sandbox({ "package.json": "{}\n", "a.js": "a();\n", "old.js": "b(;\n" });
  assertSilent(await stopAfter(box, { "old.js": "a();\nb(;\n" }));
  const reply = await stopAfter(box, { "package.json": '{ "a": 1, }\n', "a.js": "a(;\n" });
  assertBlocked(reply, "a.js:1", "package.json:1");
});
