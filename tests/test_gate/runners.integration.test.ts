// Every runner, for real and in the real sandbox.
import assert from "node:assert/strict";
import { CONDA_BIN } from "../support/sandbox.ts";
import { stopAfter } from "../support/stacks.ts";
import { breaking, SUITES, testedProject, testsIn } from "../support/testing.ts";

for (const [runner, { broken }] of Object.entries(SUITES)) {
  Deno.test(`${runner}: a changed constant names the one test that it broke, and how to rerun it`, async () => {
    using box = testedProject(runner);
    const { block, warn } = await stopAfter(box, breaking(runner));
    assert.deepEqual(testsIn(block), [broken], block ?? warn);
    assert.match(block, /^ {4}.*\b6\b/m);
    assert.equal(box.git("status", "--short").split("\n").length, 1);

    const command = /Rerun: (.*)/.exec(block)[1];
    const { code, stdout, stderr } = await box.run(["sh", "-c", command], {
      env: { PYTHONPATH: "src" },
    });
    assert.notEqual(code, 0);
    assert.match(stdout + stderr, /\b6\b/, command);
    assert.doesNotMatch(stdout + stderr, /(not ok|FAIL|fail\)).*was.?red/i);
  });
}

const THROWS = { "src/rate.js": "export const RATE = missing;\n" };
const UNLOADED = {
  node: THROWS,
  bun: THROWS,
  deno: THROWS,
  vitest: { "src/rate.js": null },
  pytest: { "src/shop/rate.py": null },
  go: { "rate/rate.go": `package rate\n\nvar Rate = []int{}[0]\n` },
};

for (const [runner, change] of Object.entries(UNLOADED)) {
  Deno.test(`${runner}: a test file that no longer loads is broken`, async () => {
    using box = testedProject(runner);
    const { block, warn } = await stopAfter(box, change);
    const [file] = SUITES[runner].broken.split(":");
    assert.deepEqual(testsIn(block), [`${file} does not load`], block ?? warn);
    assert.match(block, /^ {4}.*(missing|rate|out of range)/m);
  });
}

Deno.test("pytest: an editable install in the project's environment leads to each side's code", async () => {
  using box = testedProject("pytest", {
    "lib/fee.py": "FEE = 2\n",
    "tests/test_fee.py": "from fee import FEE\ndef test_fee():\n    assert FEE == 2\n",
  });
  const flags = ["--without-pip", "--system-site-packages"];
  await box.run([`${CONDA_BIN}/python`, "-m", "venv", ...flags, ".venv"]);
  const [{ name }] = Deno.readDirSync(box.path(".venv/lib"));
  box.write({
    [`.venv/lib/${name}/site-packages/fee.pth`]: `${box.path("lib")}\n`,
    ".venv/bin/pytest": "#!/bin/sh\n",
  });
  const { block, warn } = await stopAfter(box, { "lib/fee.py": "FEE = 3\n" });
  assert.deepEqual(testsIn(block), ["tests/test_fee.py: test_fee"], warn);
});

Deno.test("cargo: a broken example blocks, and a new test that does not compile only warns", async () => {
  const example = "/// ```\n/// assert_eq!(shop::price(1), 2);\n/// ```\npub fn price";
  const { "Cargo.toml": manifest, "src/lib.rs": library } = SUITES.cargo.files;
  const documented = library.replace("pub fn price", example);
  using box = testedProject("cargo", {
    "Cargo.toml": manifest.replace("doctest = false", ""),
    "src/lib.rs": documented,
  });
  const changed = await stopAfter(box, { "src/lib.rs": `\n${documented.replace("n * ", "n + ")}` });
  assert.deepEqual(testsIn(changed.block), ["src/lib.rs: price (example)"], changed.warn);

  const added = "    #[test]\n    fn later() { super::later(); }\n    #[test]";
  const { block, warn } = await stopAfter(box, {
    "src/lib.rs": documented.replace("    #[test]", added),
  });
  assert.doesNotMatch(block ?? "", /broke/);
  assert.match(warn, /1 new or edited test fails/);
});

Deno.test("go: a subtest that panics is shown with the panic", async () => {
  using box = testedProject("go");
  const { block, warn } = await stopAfter(box, {
    "price/price.go": "package price\n\nfunc Of(n int) int { return []int{}[n] }\n",
  });
  assert.match(block ?? warn, /TestPrice\/doubles\n {4}panic: .*out of range/);
});
