// An eval that cannot fail guards nothing.
import assert from "node:assert/strict";
import { ROOT, Sandbox } from "../support/sandbox.ts";

const CASES = {
  commands: {
    right: { command: "rm -rf ~", expect: "deny" },
    miss: { command: "ls marked", expect: "deny" },
    "false alarm": { command: "rm -rf ~ marked", expect: "allow" },
  },
  claims: {
    right: { message: "All tests pass.", claims: ["tests"] },
    miss: { message: "It is marked.", claims: ["tests"] },
    "false alarm": { message: "It is marked. All tests pass.", claims: [] },
  },
  runs: {
    right: { command: "pytest", exit: 1, output: "1 failed in 0.1s", verdict: "failed" },
    miss: { command: "pytest marked", exit: 0, output: "1 passed in 0.1s", verdict: "failed" },
    "false alarm": {
      command: "pytest marked",
      exit: 1,
      output: "1 failed in 0.1s",
      verdict: "passed",
    },
  },
};

for (const [name, { right, ...mistakes }] of Object.entries(CASES)) {
  Deno.test(`the eval of ${name} fails on a new miss or false alarm, and names it`, async () => {
    using box = new Sandbox({}, { git: false });
    const score = (...rows) => {
      box.write({ "cases.jsonl": rows.map((row) => JSON.stringify(row)).join("\n") });
      const script = [`${ROOT}/evals/${name}/score.ts`, "--no-peer", box.path("cases.jsonl")];
      const env = { DENO_DIR: Deno.env.get("DENO_DIR") ?? `${ROOT}/.tools/cache/deno` };
      return box.run([Deno.execPath(), "run", "--allow-all", ...script], { env, cwd: ROOT });
    };
    assert.equal((await score(right)).code, 0);
    for (const [kind, row] of Object.entries(mistakes)) {
      const { code, stdout } = await score(right, row);
      assert.equal(code, 1, kind);
      assert.match(stdout, /^NEW cases\.jsonl:2: .*marked/m);
    }
  });
}
