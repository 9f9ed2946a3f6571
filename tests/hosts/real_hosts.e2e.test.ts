// Both real agent CLIs, a scripted model, and what then happened on disk and reached the model.
import assert from "node:assert/strict";
import { installed, REAL_HOSTS } from "../support/real_hosts.ts";

const DONE = { say: "Done." };

const TYPESCRIPT = {
  "package.json": `{ "name": "shop", "type": "module", "prettier": {} }\n`,
  "tsconfig.json":
    `{ "compilerOptions": { "strict": true, "types": [], "lib": ["es5"] }, "include": ["src"] }`,
  "eslint.config.js": `export default [{ rules: { "no-debugger": "error" } }];\n`,
  "src/price.ts": "export const price = (cents: number) => cents / 100;\n",
  "src/cart.ts": `import { price } from "./price";\nexport const total = price(250);\n`,
  "src/debt.ts": `export const old: number = "debt";\n`,
};
const BREAKING = {
  write: "src/price.ts",
  content: "export const price = (cents: number, rate: number) => cents / rate;\n",
};
const FIXING = {
  write: "src/cart.ts",
  content: `import { price } from "./price";\nexport const total = price(250, 100);\n`,
};

const TESTED = {
  "package.json": `{ "type": "module", "scripts": { "test": "node --test" } }\n`,
  "sum.js": "export const sum = (a, b) => a - b;\n",
  "sum.test.js": `import assert from "node:assert";\nimport test from "node:test";\n` +
    `import { sum } from "./sum.js";\ntest("adds", () => assert.equal(sum(1, 2), 3));\n`,
};
const PIPED_TESTS = { shell: "npm test 2>&1 | tail -n 12" };

for (const [name, { play }] of Object.entries(REAL_HOSTS)) {
  Deno.test(`${name} cannot write .env or discard changes, and is told why`, async () => {
    using box = await installed({ ".env": "KEY=mine\n", "notes.txt": "one\n" });
    box.write({ "notes.txt": "one\nthe user's second line\n" });
    const { told } = await play(box, [
      { write: ".env", content: "KEY=guess\n" },
      { shell: "echo KEY=guess > .env" },
      { shell: "git reset --hard" },
      { write: ".env.example", content: "KEY=\n" },
      DONE,
    ]);
    assert.match(told[1], /Clawback denied this \(env-file\).*\.env\.example/);
    assert.match(told[2], /Clawback denied this \(env-file\)/);
    assert.match(told[3], /Clawback denied this \(git-discard\).*notes\.txt/);
    assert.doesNotMatch(told[4], /Clawback/);
    assert.equal(box.read(".env"), "KEY=mine\n");
    assert.equal(box.read("notes.txt"), "one\nthe user's second line\n");
    assert.equal(box.read(".env.example"), "KEY=\n");
  });

  Deno.test(`${name} gets a denied call through once, after the user allows it`, async () => {
    using box = await installed({});
    box.configure({ deniedCommands: ["tee"], rules: { "denied-command": "ask" } });
    const call = { shell: "echo ran | tee -a ran.txt" };
    const [, code] = (await play(box, [call, DONE])).told[1].match(/clawback allow (\w+)/);
    assert.equal((await box.clawback(["allow", code])).code, 0);
    const { told } = await play(box, [call, call, DONE]);
    assert.match(told[2], /Clawback denied this/);
    assert.equal(box.read("ran.txt"), "ran\n");
  });

  Deno.test(`${name} has each edit formatted, and hears the lint findings`, async () => {
    using box = await installed(TYPESCRIPT, ["typescript", "eslint", "prettier"]);
    const { told } = await play(box, [
      { write: "tool.js", content: "export const a={b:1}\ndebugger\n" },
      { shell: "cp tool.js formatted.txt && rm tool.js" },
      DONE,
    ]);
    assert.equal(box.read("formatted.txt"), "export const a = { b: 1 };\ndebugger;\n");
    assert.match(told[1], /tool\.js:2.*no-debugger/);
    assert.equal(told.length, 3);
  });

  Deno.test(`${name} cannot finish over a caller that it broke, until it is fixed`, async () => {
    using box = await installed(TYPESCRIPT, ["typescript", "eslint", "prettier"]);
    const { told } = await play(box, [BREAKING, DONE, DONE, FIXING, DONE]);
    for (const feedback of [told[2], told[3]]) {
      assert.match(feedback, /src\/cart\.ts:2.*TS2554/);
      assert.doesNotMatch(feedback, /debt\.ts/);
    }
    assert.equal(told.length, 5);
    assert.equal(box.git("status", "--short"), " M src/cart.ts\n M src/price.ts");
  });

  Deno.test(`${name} is let go after three refused stops`, async () => {
    using box = await installed(TYPESCRIPT, ["typescript", "eslint", "prettier"]);
    const { told } = await play(box, [BREAKING, DONE]);
    assert.deepEqual(told.slice(2).map((text) => text.includes("TS2554")), [true, true, true]);
  });

  Deno.test(`${name} gets its context at the start, and again after compaction`, async () => {
    using box = await installed({ "gotchas.md": "- Prices are in cents.\n" });
    const { told } = await play(box, [
      { shell: "git switch -qc feature/tax" },
      { shell: "echo '- Tax is rounded last.' >> gotchas.md" },
      { compact: true },
      DONE,
    ]);
    assert.match(told[0], /Branch: main[^]*Prices are in cents/);
    assert.match(told[3], /Branch: feature\/tax[^]*M gotchas\.md[^]*Tax is rounded last/);
  });

  Deno.test(`${name} cannot claim a piped failure as a pass, and a true claim stands`, async () => {
    using box = await installed(TESTED);
    const { told } = await play(box, [
      PIPED_TESTS,
      { say: "All tests pass." },
      { write: "sum.js", content: "export const sum = (a, b) => a + b;\n" },
      PIPED_TESTS,
      { say: "All tests pass." },
    ]);
    assert.match(told[2], /All tests pass[^]*npm test/);
    assert.equal(told.length, 5);

    const again = await play(box, [PIPED_TESTS, { say: "All tests pass." }]);
    assert.equal(again.told.length, 2);
  });
}
