import assert from "node:assert/strict";
import { machineFrom } from "../../src/platform/machine.ts";
import { findSandbox, NO_SANDBOX, probe, sandboxOf } from "../../src/platform/sandbox.ts";
import { planSuites } from "../../src/stacks/mod.ts";
import { compareTests, namesWithheld } from "../../src/test_gate/compare.ts";
import { onlyAddsTests, rewritesTest } from "../../src/test_gate/edited.ts";
import { OutOfTime } from "../../src/platform/time_limit.ts";
import { Sandbox } from "../support/sandbox.ts";
import { json } from "../support/stacks.ts";
import { testNeeding } from "../support/systems.ts";

/** Each letter is one run of one test: it Fails, Passes, is Absent, does not Load, or Time is up. */
async function kindOf(runs, failure = "expected 4") {
  const left = [...runs];
  const run = (side) => {
    assert.equal(side, (runs.length - left.length) % 2 ? "before" : "now");
    const test = { file: "a", name: "t" };
    const results = {
      F: [{ ...test, failure }],
      P: [test],
      A: [],
      L: [{ ...test, name: "", failure }],
    };
    return results[left.shift()] ?? Promise.reject(new OutOfTime());
  };
  const namesWithheld = (text) => text.includes(".env");
  const { findings } = await compareTests({ run, isEdited: () => false, namesWithheld }, {});
  assert.deepEqual(left, []);
  return findings[0]?.kind;
}

Deno.test("only fail, pass, fail, pass, fail is a broken test", async () => {
  const kinds = {
    FPFPF: "broken",
    LPLPL: "broken",
    FA: "edited",
    FPT: "unsure",
    LL: "unchecked",
    ...Object.fromEntries("P FF FL FPP FPA FPFF FPFA FPFPP".split(" ").map((runs) => [runs])),
  };
  for (const [runs, kind] of Object.entries(kinds)) assert.equal(await kindOf(runs), kind, runs);
  assert.equal(await kindOf("FP", "Test timed out in 5000ms."), "unsure");
  assert.equal(await kindOf("F", "connect ECONNREFUSED 127.0.0.1:5432"), "unchecked");
  assert.equal(await kindOf("F", "cannot open .env"), "unchecked");
});

Deno.test("a failure that names a withheld file, module or variable is the copy's fault", () => {
  const machine = machineFrom("linux", (name) => ({ API_TOKEN: "x" })[name]);
  const withheld = new Set([".env", "local_settings.py", "index.html", "DATABASE_URL"]);
  const failures = {
    "open '/app/.env'": true,
    "No module named 'app.local_settings'": true,
    "KeyError: 'DATABASE_URL'": true,
    "Set API_TOKEN.": true,
    "Cannot find module './rate' from src/index.js": false,
    "MAX_RATE is not defined": false,
  };
  for (const [text, is] of Object.entries(failures)) {
    assert.equal(namesWithheld(text, withheld, machine), is, text);
  }
});

Deno.test("a file's old tests count as unedited when whole tests were added, and only then", () => {
  const before = `import a from "a";\nconst N = 1;\ntest("old", () => {\n  check(N);\n});\n`;
  const added = `\ntest("new", () => {\n  check(2);\n});\n`;
  assert.ok(onlyAddsTests(before, `import b from "b";\n${before}${added}`));
  assert.ok(onlyAddsTests(before, before.replaceAll("\n", "\r\n")));
  for (
    const [from, to] of [["N = 1", "N = 2"], ["(N);", "(N);\n  check(3);"], ["  check(N);\n", ""]]
  ) {
    assert.ok(!onlyAddsTests(before, before.replace(from, to) + added), to);
  }
});

Deno.test("an edit of one test is no edit of the others in its file, unless they may share it", () => {
  const files = {
    "g > one":
      `const N = 0;\ndescribe("g", () => {\n  it("one", () => {\n    f(1);\n  });\n\n  it("two", () => {\n    f(2);\n  });\n});\n`,
    "T::test_one[a]":
      "N = 0\nclass T:\n  def test_one(s):\n    f(1)\n  def test_two(s):\n    f(2)\n",
    "TestOne/a": "const N = 0\nfunc TestOne(t) {\n\tf(1)\n}\n\nfunc TestTwo(t) {\n\tf(2)\n}\n",
  };
  for (const [name, text] of Object.entries(files)) {
    const edits = ["0", "1", "2"].map((digit) =>
      rewritesTest(text, text.replace(digit, "9"), name)
    );
    assert.deepEqual(edits, [true, true, false], name);
    assert.ok(rewritesTest(text, text.replace("2", "9"), "a title made at run time"), name);
  }
});

Deno.test("a change reaches the suites of its own language and project", async () => {
  using box = new Sandbox({
    "web/package.json": json({
      scripts: { test: "npm run lint && vitest run", "test:e2e": "jest" },
    }),
    "web/a.test.ts": "",
    "api/go.mod": "module api\n",
    "api/a_test.go": "",
    "untested/package.json": json({ scripts: { test: "jest" } }),
  });
  const reached = async (file) =>
    (await planSuites(box.project, [file])).map(({ runner }) => runner.name).join();
  const cases = {
    "web/src/a.ts": "vitest",
    "web/data.json": "vitest",
    "web/README.md": "",
    "web/tool.py": "",
    "api/testdata/want.md": "go test",
    "untested/a.js": "",
  };
  for (const [file, suites] of Object.entries(cases)) {
    assert.equal(await reached(file), suites, file);
  }
});

testNeeding(
  ["POSIX processes"],
  "the probe finds each leak of a sandbox that confines nothing",
  async () => {
    assert.match(await probe(NO_SANDBOX), /read a hidden file.*write outside.*reach the network/);
  },
);

Deno.test("Windows has no sandbox", async () => {
  assert.match((await findSandbox(machineFrom("windows", () => {}))).problem, /Windows/);
});

testNeeding(
  ["POSIX paths"],
  "the macOS profile denies all but the mounts, whose paths stay out of it",
  () => {
    const odd = `/no/such") (allow default) ("`;
    const mounts = [{ path: odd }, { path: "/no/copy", isWritable: true }];
    const args = sandboxOf("darwin", "sandbox-exec").wrap(["node", "a"], {
      mounts,
      cwd: "/",
      env: {},
    });
    const [profile] = args.splice(6, 1);
    assert.deepEqual(args, [
      "sandbox-exec",
      "-D",
      `P0=${odd}`,
      "-D",
      "P1=/no/copy",
      "-p",
      "node",
      "a",
    ]);
    assert.match(profile, /^\(version 1\)\n\(deny default\)/);
    assert.doesNotMatch(profile, /network|allow default|\/Users/);
    assert.deepEqual(profile.match(/.*file-write\*.*/g), [
      `(allow file-read* file-write* (subpath (param "P1")))`,
    ]);
  },
);
