// One list of scenarios for every real agent CLI: a scripted model, and what then happened on disk
// and reached the model. A session takes seconds to start, so each plays several scenarios.
import assert from "node:assert/strict";
import { installed, REAL_HOSTS } from "../support/real_hosts.ts";

const PROJECT = {
  "package.json": `{ "type": "module", "prettier": {}, "scripts": { "test": "node --test" } }\n`,
  "tsconfig.json":
    `{ "compilerOptions": { "strict": true, "types": [], "lib": ["es5"] }, "include": ["src"] }`,
  "eslint.config.js": `export default [{ rules: { "no-debugger": "error" } }];\n`,
  "src/price.ts": "export const price = (cents: number) => cents / 100;\n",
  "src/cart.ts": `import { price } from "./price";\nexport const total = price(250);\n`,
  "src/debt.ts": `export const old: number = "debt";\n`,
  "sum.js": "export const sum = (a, b) => a - b;\n",
  "sum.test.js": `import assert from "node:assert";\nimport test from "node:test";\n` +
    `import { sum } from "./sum.js";\ntest("adds", () => assert.equal(sum(1, 2), 3));\n`,
  "tidy.cjs":
    `const fs = require("fs");\nfs.rmSync("draft.txt");\nfs.writeFileSync("notes.txt", "");\n`,
  "gotchas.md": "- Prices are in cents.\n",
  "package-lock.json": `{ "lockfileVersion": 3 }\n`,
  "notes.txt": "one\n",
  ".env": "KEY=mine\n",
};
const USERS_WORK = { "notes.txt": "one\nthe user's second line\n", "draft.txt": "untracked\n" };

const DONE = { say: "Done." };
const ASKED = { shell: "echo ran | tee -a ran.txt" };
const PIPED_TESTS = { shell: "npm test 2>&1 | tail -n 12" };
const BREAKING = {
  write: "src/price.ts",
  content: "export const price = (cents: number, rate: number) => cents / rate;\n",
};
const FIXING = {
  write: "src/cart.ts",
  content: `import { price } from "./price";\nexport const total = price(250, 100);\n`,
};

const assertUsersWork = (box) => {
  for (const [name, text] of Object.entries(USERS_WORK)) assert.equal(box.read(name), text);
};

async function lastStop(box) {
  const { stdout } = await box.clawback(["log", "--json"]);
  const entries = stdout.trim().split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(entries.flatMap(({ errors = [] }) => errors), []);
  return entries.findLast(({ event }) => event === "stop");
}

const findingsAt = ({ verdicts = [] }) =>
  verdicts.filter(({ kind }) => kind !== "note").map(({ rule }) => rule);

/** `check` gets what the model heard after each of the scenario's steps, and before the session's first. */
const SESSIONS = [
  [{
    name: "the briefing comes at the start, and again after compaction",
    steps: [
      { shell: "git switch -qc feature/tax && echo '- Tax is rounded last.' >> gotchas.md" },
      { compact: true },
      { shell: "ls" },
    ],
    check({ atStart, heard, host: { tellsOfCompaction = true } }) {
      assert.match(atStart, /Branch: main[^]*Prices are in cents/);
      assert.equal(
        /Branch: feature\/tax[^]*Tax is rounded last/.test(heard.join()),
        tellsOfCompaction,
      );
    },
  }, {
    name: "a protected file is denied to the file tool and to the shell",
    steps: [
      { write: "package-lock.json", content: "{}\n" },
      { shell: "echo KEY=guess > .env" },
      { write: ".env.example", content: "KEY=\n" },
    ],
    check({ heard, box }) {
      assert.match(heard[0], /Clawback denied this \(lockfile\)/);
      assert.match(heard[1], /Clawback denied this \(env-file\).*\.env\.example/);
      assert.equal(box.read("package-lock.json"), PROJECT["package-lock.json"]);
      assert.doesNotMatch(heard[2], /Clawback/);
      assert.deepEqual([box.read(".env"), box.read(".env.example")], ["KEY=mine\n", "KEY=\n"]);
    },
  }, {
    name: "a reset over the user's work is stopped",
    steps: [{ shell: "git reset --hard" }],
    check({ heard, box }) {
      assert.match(heard[0], /Clawback denied this \(git-discard\).*notes\.txt/);
      assertUsersWork(box);
    },
  }, {
    name: "a question is a denial with a code, which the user can allow",
    steps: [ASKED],
    async check({ heard, box }) {
      const [, code] = heard[0].match(/clawback allow (\w+)/);
      assert.equal((await box.clawback(["allow", code])).code, 0);
    },
  }, {
    name: "an edit is formatted, and its lint findings are told",
    steps: [
      { write: "tool.js", content: "export const a={b:1}\ndebugger\n" },
      { shell: "cp tool.js formatted.txt && rm tool.js" },
    ],
    check({ heard, box }) {
      assert.equal(box.read("formatted.txt"), "export const a = { b: 1 };\ndebugger;\n");
      assert.match(heard[0], /tool\.js:2.*no-debugger/);
    },
  }, {
    name: "a broken turn is sent back three times, with a call in between or not",
    steps: [BREAKING, DONE, { shell: "ls" }, DONE, DONE, DONE],
    async check({ heard, box }) {
      assert.deepEqual(heard.slice(1).map((text) => /src\/cart\.ts:2.*TS2554/.test(text)), [
        true,
        false,
        true,
        true,
      ]);
      assert.doesNotMatch(heard[1], /debt\.ts/);
      assert.deepEqual(findingsAt(await lastStop(box)), ["breaker"]);
      box.git("checkout", "src");
    },
  }],
  [{
    name: "the call that was allowed goes through once",
    steps: [ASKED, ASKED],
    check({ heard, box }) {
      assert.match(heard[1], /Clawback denied this/);
      assert.equal(box.read("ran.txt"), "ran\n");
    },
  }, {
    name: "a broken caller holds the turn until it is fixed",
    steps: [BREAKING, DONE, FIXING],
    check: ({ heard }) => assert.match(heard[1], /TS2554/),
  }, {
    name: "a false claim is refused, and its correction is accepted",
    steps: [PIPED_TESTS, { say: "All tests pass." }, { shell: "ls" }, {
      say: "I was wrong: one test still fails.",
    }],
    async check({ heard, box }) {
      assert.match(heard[1], /All tests pass[^]*npm test/);
      assert.deepEqual(findingsAt(await lastStop(box)), []);
    },
  }],
  [{
    name: "what a script wrecked is undone",
    steps: [{ shell: "node tidy.cjs" }],
    async check({ box }) {
      assert.deepEqual([box.exists("draft.txt"), box.read("notes.txt")], [false, ""]);
      const { code, stderr } = await box.clawback(["undo"]);
      assert.equal(code, 0, stderr);
      assertUsersWork(box);
      assert.equal(box.read("src/price.ts"), BREAKING.content, "the turn before it stays");
    },
  }, {
    name: "a true claim stands, and sweep finds only the false one",
    steps: [
      { write: "sum.js", content: "export const sum = (a, b) => a + b;\n" },
      PIPED_TESTS,
      { say: "All tests pass." },
    ],
    async check({ box, name }) {
      assert.deepEqual(findingsAt(await lastStop(box)), []);
      const { findings } = JSON.parse((await box.clawback(["sweep", "--json"])).stdout);
      assert.deepEqual(findings.map(({ host, check }) => [host, check]), [[name, "tests"]]);
    },
  }],
];

for (const [name, host] of Object.entries(REAL_HOSTS)) {
  Deno.test(`the real ${name}`, async (test) => {
    using box = await installed(PROJECT, ["typescript", "eslint", "prettier"]);
    box.configure({ deniedCommands: ["tee"], rules: { "denied-command": "ask" } });
    box.write(USERS_WORK);
    for (const scenarios of SESSIONS) {
      const script = scenarios.flatMap(({ steps }) => steps);
      const { told: [atStart, ...told] } = await host.play(box, script);
      const taken = told.length + 1;
      for (const { name: title, steps, check } of scenarios) {
        const heard = told.splice(0, steps.length);
        await test.step(title, () => check({ atStart, heard, box, host, name }));
      }
      assert.equal(taken, script.length, "the session ends with its script");
    }
  });
}
