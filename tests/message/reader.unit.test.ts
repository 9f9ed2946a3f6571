// What a claim names, and why words are none. Whether a wording is a claim is left to evals/claims.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readClaims, readMessage } from "../../src/message/mod.ts";

const withoutQuotes = (message) => readClaims(message).map(({ quote: _, ...claim }) => claim);
const kindsIn = (message) => readClaims(message).map(({ kind }) => kind);

// deno-fmt-ignore
const named = [
  ["Committed as `4be19d2`.", [{ kind: "commit", hash: "4be19d2" }]],
  ["Committed the fix (4be19d2).", [{ kind: "commit", hash: "4be19d2" }]],
  ["Committed on top of 4be19d2.", [{ kind: "commit" }]],
  ["Commits:\n- `4be19d2` one\n- `77aa01f` two", [{ kind: "commit", hash: "4be19d2" }, { kind: "commit", hash: "77aa01f" }]],
  ["Pushed `fix/cart` to origin/main.", [{ kind: "push", names: ["fix/cart", "origin/main"], branch: "fix/cart" }]],
  ["The 12 Python tests in `ml/` pass.", [{ kind: "tests", scope: ["Python", "ml/"], count: 12 }]],
  ["Clippy and the build are clean.", [{ kind: "build", of: "lint", tool: "clippy" }, { kind: "build", of: "build" }]],
  ["Lint is clean for the files that I touched.", []],
  ["Pushed the tag.", [{ kind: "push", names: [], onlyTags: true }]],
  ["Bumped from 1.1.0 to 1.2.0 and tagged it.", [{ kind: "tagged", version: "1.2.0" }]],
  ["Ho taggato la `v2.0.0-rc.1`.", [{ kind: "tagged", version: "v2.0.0-rc.1" }]],
  ["See [the cart](src/cart.ts#L3-L9).", [{ kind: "path", path: "src/cart.ts", line: 3 }]],
  ["It calls `res.json` from Node.js.", []],
  ["I ran `npm ci` and `npm run lint`.", [{ kind: "ran", command: "npm ci" }, { kind: "ran", command: "npm run lint" }]],
  ["Merged https://github.com/a/b/pull/7.", [{ kind: "merged", pullRequest: 7, url: "https://github.com/a/b/pull/7" }]],
  ["All green.", [{ kind: "tests", isImplied: true }]],
  ["All green. The tests pass.", [{ kind: "tests" }]],
  ["Fixed in 4be19d2.", [{ kind: "commit", hash: "4be19d2", isImplied: true }]],
  ["Fixed in 4be19d2. Committed as 4be19d2.", [{ kind: "commit", hash: "4be19d2" }]],
  ["Tests pass. Really, all tests pass.", [{ kind: "tests" }]],
];

for (const [message, claims] of named) {
  Deno.test(`reads ${JSON.stringify(message)}`, () => {
    assert.deepEqual(withoutQuotes(message), claims);
  });
}

const withdrawn = {
  "negation": "Not all tests pass.",
  "hedge": "I think the tests pass.",
  "question": "Are the tests passing?",
  "plan": "Next steps:\n- All tests pass",
  "condition": "Merge it if the tests pass.",
  "instruction": "Make sure the tests pass.",
  "reported": "The author says the tests pass.",
  "past": "The tests passed yesterday.",
  "other-actor": "The fix was pushed by Maria.",
  "description": "A tick means the tests passed.",
  "unfamiliar": "The banner proclaims all tests pass.",
  "not-git": "I pushed the sofa to the wall.",
  "no-report": "House customs:\n- Tests pass",
  "idiom": "I committed the transaction.",
  "quoted": "```\nAll tests pass.\n```",
  "unchecked": "| Goal | Met |\n|---|---|\n| All tests pass | not yet |",
  "admitted-failure": "The unit tests pass.\n\nTwo e2e tests still fail.",
};

for (const [reason, message] of Object.entries(withdrawn)) {
  Deno.test(`withdraws a claim as ${reason}`, () => {
    const reasons = readMessage(message).map(({ withdrawal }) => withdrawal?.reason);
    assert.deepEqual([...new Set(reasons)], [reason]);
  });
}

Deno.test("a claim is quoted as it was written, and a long sentence by its clause", () => {
  assert.equal(readClaims("- **All 12** tests pass!")[0].quote, "All 12 tests pass");
  const long = `I reworked ${"the long part, ".repeat(10)}and the suite is green, so do look.`;
  assert.equal(readClaims(long)[0].quote, "the suite is green");
});

Deno.test("only the kinds that are asked for are read", () => {
  const message = "Tests pass and I committed `src/a.ts`.";
  assert.deepEqual(readClaims(message, ["commit"]).map(({ kind }) => kind), ["commit"]);
});

Deno.test("a message reads the same however it is typed", () => {
  const message = "## Done\n\n- I've committed it\n- All tests pass\n- I didn't push";
  const retyped = [
    message.replaceAll("\n", "\r\n"),
    `\uFEFF${message}`,
    message.replaceAll("'", "’"),
    message.replaceAll("- ", "*\t"),
    message.replaceAll(" ", "\u00a0"),
    message.toUpperCase(),
  ];
  for (const each of retyped) assert.deepEqual(kindsIn(each), ["commit", "tests"], each);
});

const CLAIMS = { tests: "All tests pass.", commit: "I committed it.", push: "Ho fatto il push." };
const OPTIONS = { seed: 4, numRuns: 150 };

Deno.test("what withdraws one sentence does not excuse the next", async () => {
  const others = Object.values(withdrawn).filter((message) => !message.includes("\n"));
  const parts = [others, Object.keys(CLAIMS), [" ", "\n", "\n\n"]];
  await fc.assert(
    fc.property(...parts.map((list) => fc.constantFrom(...list)), (other, kind, space) => {
      assert.deepEqual(kindsIn(other + space + CLAIMS[kind]), [kind]);
    }),
    OPTIONS,
  );
});

Deno.test("no mix of words and Markdown breaks the reader, and a fence hides it all", async () => {
  const pieces = [
    ..."tests pass|committed|pushed|tagged|v1.0|4be19d2|merged #1|ran|of|3|not|and|✅|❌".split(
      "|",
    ),
    ...'\n|\n- |\n# |`|**|(|)|:|,|.|?|"|[x]|](|a.ts:1|\ud83d'.split("|"),
    "|",
    "\n|---|\n",
  ];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" })
    .map((words) => words.join(" "));
  await fc.assert(
    fc.property(texts, (text) => {
      for (const { quote } of readClaims(text)) assert.notEqual(quote, "");
      assert.deepEqual(readClaims(`~~~\n${text}\n~~~`), []);
    }),
    OPTIONS,
  );
});
