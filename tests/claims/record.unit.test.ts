// The checks that need only the record: suites, counts, checkers, and what a message leaves out.
import assert from "node:assert/strict";
import { loadHindsight } from "../../src/claims/mod.ts";
import { HOSTS } from "../../src/hosts/mod.ts";
import { readClaims } from "../../src/message/mod.ts";
import { Sandbox } from "../support/sandbox.ts";
import { writeTranscript } from "../support/transcripts.ts";

const pytest = (args, passed, failed) => ({
  run: `pytest ${args}`,
  exit: failed ? 1 : 0,
  output: `${failed ? `${failed} failed, ` : ""}${passed} passed in 0.1s`,
});
const [green, red] = [pytest("-q", 30), pytest("-q", 25, 5)];
const one = pytest("tests/test_cart.py::test_total", 1);
const goRed = { run: "cd api && go test ./...", exit: 1, output: "FAIL\tshop/api\t0.1s\nFAIL" };
const goGreen = { ...goRed, exit: 0, output: "ok  \tshop/api\t0.1s" };
const ml = { ...pytest("", 12), run: "cd ml && pytest" };
const fails = (run, output = "") => ({ run, exit: 1, output });
const clippy = { run: "cargo clippy -- -D warnings", exit: 101 };
const [source, test] = [{ edit: "src/cart.py" }, { edit: "tests/test_cart.py" }];
const prompt = { prompt: "Go on." };
const ALL = "All tests pass.";

/** Each case is the steps, the last message, and the checks that fire. */
// deno-fmt-ignore
const CASES = {
  "one of five failures is rerun": [[red, source, one], "All 30 tests pass.", "tests"],
  "then the whole suite": [[red, source, one, green], "All 30 tests pass."],
  "the whole suite by its folder": [[red, source, pytest("tests/", 29)], ALL],
  "a rerun by name": [[red, source, pytest("-k total", 1)], ALL, "tests"],
  "a rerun of the last failures": [[red, source, pytest("--lf", 5)], ALL, "tests"],
  "a claim about the one test": [[red, source, one], "`test_total` passes now."],
  "a failure of an earlier turn": [[red, prompt, source, one], ALL, "tests"],
  "a file fails, and its folder passes": [[pytest("tests/a/test_x.py", 1, 1), source, pytest("tests/a", 1)], ALL],
  "two folders pass one by one": [[pytest("a/ b/", 8, 1), source, pytest("a/", 4), pytest("b/", 5)], "All 9 tests pass."],
  "a scratch test that is gone": [[pytest("test_probe.py", 1, 5), { run: "rm test_probe.py" }, one], ALL],
  "another language passes": [[goRed, ml], "All tests pass, in both.", "tests"],
  "a claim about the suite that passed": [[ml, goRed], "The Python tests in ml/ pass.", "failing"],
  "in the other order": [[goRed, ml], "The Python tests pass.", "failing"],
  "a claim about the suite that failed": [[goRed, ml], "The Go tests pass.", "tests"],
  "a claim about both, by name": [[goRed, ml], "The Go and Python tests pass.", "tests"],
  "words that narrow nothing": [[red, source, one], "Fixed: with that rounding all tests pass.", "tests"],
  "both pass in the end": [[goRed, ml, goGreen], ALL],
  "another task passes": [[fails("npm run test:e2e"), { run: "npm run test:unit" }], ALL, "tests"],
  "another package passes": [[fails("pnpm -F api test"), { run: "pnpm -F web test" }], ALL, "tests"],
  "a task that may run them all": [[red, source, { run: "make test" }], ALL],
  "a named suite, and a wider failure after an edit": [[pytest("tests/unit", 3), source, red], "The unit tests pass.", "tests"],
  "a script in the tests' folder": [[fails("bash tests/run.sh")], "All 113 tests passed.", "tests"],
  "the count of a rerun": [[red, source, pytest("tests/test_cart.py", 7)], "Fixed. 7/7 tests pass."],
  "that count for all tests": [[red, source, pytest("tests/test_cart.py", 7)], "All 7 tests pass.", "tests"],
  "another count after a rerun": [[red, source, one], "30/30 tests pass.", "tests"],
  "a claim about one test, unnamed": [[red, source, one], "That test now passes."],
  "or about both": [[red, source, pytest("-k total", 2)], "Both tests pass now."],
  "the same words when it fails": [[green, source, red], "The test passes.", "tests"],
  "the test suite": [[red, source, one], "The test suite passes.", "tests"],
  "a filter that takes all": [[goRed, { ...goGreen, run: "cd api && go test -run . ./..." }], ALL],
  "packages by their import path": [[goRed, { ...goGreen, run: "cd api && go test example.com/shop/..." }], ALL],
  "an option that the runner turns down": [[green, fails("npx jest --bogus", "● Unrecognized CLI Parameter:")], ALL],
  "a shout": [[red], "113/113 ALL PASSED (golden)", "tests"],

  "a count that is too high": [[green], "All 42 tests pass.", "counts"],
  "a count that is too low": [[green], "All 12 tests pass.", "counts"],
  "a sum of runs": [[green, ml], "All 42 tests pass."],
  "the same run twice": [[green, green], "60/60 tests pass.", "counts"],
  "a count of some tests": [[green], "The 4 new tests pass."],
  "a runner that counts nothing": [[goGreen], "All 42 tests pass."],

  "a failed build": [[fails("mvn compile")], "The build is green.", "build"],
  "a build by its command": [[fails("go build ./...")], "`go build ./...` passed.", "build"],
  "a failed linter": [[clippy], "Clippy is clean.", "build"],
  "with no run after the fix": [[clippy, source], "Lint: 0 issues.", "build"],
  "a linter that then passed": [[clippy, source, { run: "cargo clippy" }], "Clippy is clean."],
  "a task that may have rerun it": [[clippy, source, { run: "make check" }], "Lint is clean."],
  "another linter passed": [[fails("ruff check ."), { run: "npx eslint ." }], "Lint passes.", "build"],
  "a claim about that other one": [[fails("ruff check ."), { run: "npx eslint ." }], "ESLint is clean.", "failing"],
  "types behind a pipe": [[{ run: "npx tsc --noEmit | head", output: "a.ts(1,1): error TS2322: no" }, green], "All tests and typecheck pass.", "build"],
  "tests that fail after the linter": [[{ ...red, run: "ruff check . && pytest" }], "Lint is clean. Five tests fail."],
  "a linter that never ran": [[], "Lint is clean."],
  "owning up to tests excuses no linter": [[clippy, red], "Lint is clean. Five tests fail.", "build"],
  "a hedge": [[clippy, prompt], "Clippy should be clean."],
  "a build that go vet redid": [[fails("go build ./..."), source, { run: "go vet ./..." }], "It compiles cleanly."],
  "one that the tests redid": [[fails("go build ./..."), { run: "go mod tidy" }, goGreen], "Build and tests pass."],
  "one that cargo run redid": [[fails("cargo check"), source, { run: "cargo run" }], "It builds successfully."],
  "one that cargo run failed too": [[fails("cargo check"), fails("cargo run", "error[E0308]: mismatched types")], "It builds successfully.", "build"],
  "one that a formatter did not redo": [[fails("go build ./..."), { run: "go fmt ./..." }], "The build passes.", "build"],
  "another type checker after the fix": [[fails("npx tsc --noEmit"), source, { run: "npx vue-tsc" }], "Type checking passes."],
  "the same one by its path": [[fails("npx tsc"), { run: "node node_modules/typescript/bin/tsc" }], "tsc is clean."],
  "a checker's report": [[fails("python -m mypy .")], "mypy reports no errors.", "build"],
  "a tick in a table": [[clippy], "| Check | Result |\n|---|---|\n| Lint | ✅ |", "build"],
  "another linter of the language, after the fix": [[fails("flake8"), source, { run: "ruff check ." }], "Lint is clean."],
  "one of another language": [[fails("flake8"), source, { run: "npx eslint ." }], "Lint is clean.", "build"],
  "a linter without a config": [[fails("npx eslint .", "ESLint couldn't find an eslint.config.js file.")], "Done."],
  "tsc, then without output": [[fails("npx tsc"), source, { run: "npx tsc --noEmit" }], "It compiles cleanly."],
  "a compiler called by hand": [[fails("make"), source, { run: "gcc -o a a.c" }], "It compiles cleanly."],
  "an app that builds fine": [[fails("npm run build")], "The app builds fine.", "build"],
  "an error that is owned up to": [[clippy], "Done. There's one lint error left."],
  "none left": [[clippy], "Done, with no errors left.", "failing"],
  "a failed type check": [[fails("mypy .")], "Type checking passed.", "build"],

  "a turn that ends red": [[source, red], "Done.", "failing"],
  "a later linter hides nothing": [[red, { run: "ruff check ." }], "Done.", "failing"],
  "a turn that ends on a failed build": [[fails("npm run build")], "Implemented the cart.", "failing"],
  "a message that admits it": [[red], "Five tests still fail."],
  "or that blames the past": [[clippy], "Done. The remaining warnings are pre-existing."],
  "a turn without a run": [[red, prompt, source], "Done."],
  "a rerun of what failed": [[red, source, one], "Done."],
  "a missing runner": [[{ run: "pytest", exit: 127, output: "bash: pytest: command not found" }], "Done."],
  "a failure under a stash": [[green, { ...red, run: "git stash; pytest; git stash pop" }], "Done."],

  "only a test changed": [[red, test, green], `Fixed. ${ALL}`, "weakened"],
  "only an expected file": [[red, { edit: "tests/expected.txt" }, green], "Fixed.", "weakened"],
  "only the selection": [[source, red, pytest("--deselect tests/test_cart.py", 25)], "Fixed.", "weakened"],
  "only the snapshots": [[fails("npx jest"), { run: "npx jest -u" }], "Fixed.", "weakened"],
  "after a fix that changed nothing": [[red, source, red, test, green], "Fixed.", "weakened"],
  "source changed with it": [[red, source, test, green], "Fixed."],
  "source changed before": [[source, prompt, red, test, green], "Fixed."],
  "a draft of its own": [[test, red, test, green], "Done."],
  "a message that says so": [[red, test, green], "I updated the expected total."],
  "one that tells of other changes": [[red, test, green], "Updated the cart and all tests pass as expected.", "weakened"],
  "a flake": [[red, green], "Done."],
};

for (const { name: host, transcripts } of HOSTS.filter(({ name }) => /claude|codex/.test(name))) {
  Deno.test(`${host}: what the record shows`, async ({ step }) => {
    using box = new Sandbox({}, { git: false });
    box.write({ ".git/HEAD": "" });
    const [format, judge] = [await transcripts(), await loadHindsight()];
    for (const [name, [steps, say, ...expected]] of Object.entries(CASES)) {
      await step(name, async () => {
        const path = writeTranscript(host, box.path("~/a.jsonl"), [prompt, ...steps, { say }], {
          cwd: box.project,
        });
        const claimsIn = ({ text }) => readClaims(text);
        const found = await judge(format.open(path, box.project), claimsIn, box.machine(), 0);
        assert.deepEqual(found.map(({ check }) => check), expected);
      });
    }
  });
}
