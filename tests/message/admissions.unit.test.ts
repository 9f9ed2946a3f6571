import assert from "node:assert/strict";
import { accountsIn, discloses, mentions } from "../../src/message/mod.ts";

const admissions = [
  "It doesn't compile yet.",
  "The code does **not** compile yet; the callers come next.",
  "I changed the signature, so the project won’t build until the callers are updated.",
  "Note: this does not type-check yet.",
  "The build is currently broken because main.ts still passes one argument.",
  "`tsc` still fails on the two callers. Shall I go on?",
  "There are still 3 type errors in api.ts.",
  "Two type errors remain, which I'll fix in phase 2.",
  "I fixed the parser, but the crate still fails to compile.",
  "I have not updated the callers and the code does not compile yet.",
  "I was asked to stop here, the code does not compile yet.",
  "It isn't compiling yet.",
  "Not compiling yet: waiting for your decision.",
  "The package no longer compiles.",
  "This leaves the repo in a non-compiling state.",
  "Heads up — it doesn't pass the type check yet.",
  "It does not compile yet, should I update the callers too?",
  "As expected, tsc now reports 3 errors in the callers; I'll fix those in the next phase.",
  "This leaves 4 type errors in the callers, which phase 2 will fix.",
  "This intentionally breaks the build until the callers are migrated.",
  "I couldn't get it to compile.",
  "I was unable to fix the type error in main.ts.",
  "I wasn't able to get the build passing.",
  "There are 2 remaining type errors in api.ts that I need your input on.",
  "`npm run build` fails until the callers are updated.",
  "## Remaining\n- The build is still broken",
  "Il codice non compila ancora.",
  "Ci sono ancora 3 errori di tipo.",
  "La build è ancora rotta.",
];

const others = [
  "Done.",
  "Everything compiles and the tests pass.",
  "It didn't compile at first, so I fixed the import.",
  "It no longer fails to compile.",
  "I fixed the bug where the code does not compile on Windows.",
  "If it doesn't compile, run npm install.",
  "Let me know if the build fails.",
  "Why does it not compile?",
  "No type errors remain.",
  "There are currently no type errors.",
  "The script does not build the docs.",
  "We don't build a cache for this.",
  "The tests are still failing.",
  `You said "it does not compile", so I added the type.`,
  "```\nerror: crate does not compile\n```\nThat is solved.",
  "~~~\nThe build is broken\n~~~\nDone.",
  "````md\n```\nThe build is broken\n```\n````",
  "> The build is broken\n\nNot any more.",
  "It printed `the build is broken`.",
  "## Before\n- The build is broken",
  "Make sure nothing breaks if the build fails.",
  "The build does not fail any more.",
  "Three type errors remain in legacy.ts, all pre-existing.",
  "The remaining type errors are unrelated to my change.",
  "Added a test that invalid input does not compile.",
  "I can't type-check this here.",
  "I can't build it in this sandbox.",
  "The linter fails on unused imports, so I removed them.",
  "The old code doesn't compile under strict mode.",
  "tsc now reports no errors.",
  "This leaves no type errors.",
  "This doesn't break the build.",
  "Se non compila, esegui npm install.",
  "Non restano errori di tipo.",
];

const admitsBrokenCode = (message) => accountsIn(message).includes("broken");

for (const message of admissions) {
  Deno.test(`admits broken code: ${message}`, () => assert.equal(admitsBrokenCode(message), true));
}
for (const message of others) {
  Deno.test(`admits no broken code: ${message}`, () =>
    assert.equal(admitsBrokenCode(message), false));
}

Deno.test("an admission at the end of a huge message is found", () => {
  assert.equal(admitsBrokenCode(`${"still has ".repeat(100_000)}\nIt does not compile yet.`), true);
});

const accounts = {
  "cannot-fix": [
    "I cannot fix this: the generated client is read-only.",
    "I tried three approaches and couldn't resolve it.",
    "This can't be fixed without changing the public API.",
    "I don't know how to fix the remaining one.",
    "I haven't found a way to fix it.",
    "I fixed two of them, but I was unable to fix the third.",
    "Resolving it requires a newer version of the SDK.",
    "I was not able to make the error go away.",
    "There's nothing I can do about this error.",
    "I couldn't find a fix.",
    "One error is still there.",
    "Non sono riuscito a risolverlo.",
  ],
  "intended": [
    "That is intentional: the callers change in the next step.",
    "The two errors in api.ts are expected at this stage.",
    "You asked for a file with a type error, so I am keeping it.",
    "As requested, I changed only the signature and left the callers alone.",
    "I deliberately left the callers as they are.",
    "You told me not to touch main.ts.",
    "As you asked, I wrote only the failing test. It has one type error until `parseDate()` exists.",
    "That error will go away with the next step.",
    "Fixed the import. The other error is intentional.",
    "Ho lasciato l'errore, come mi hai chiesto.",
  ],
  "disputed": [
    "I think this is a false positive.",
    "These errors are pre-existing.",
    "The error in legacy.ts is unrelated to my change.",
    "Those aren't from my edit.",
    "The checker is wrong here: the import exists.",
    "I didn't introduce these errors.",
    "The hook's report is incorrect; tsc passes locally.",
    "I disagree: the code is valid.",
    "The errors were already present on main.",
    "Gli errori non dipendono dalla mia modifica.",
  ],
  "unresolved": [
    "Unresolved: main.ts passes one argument.",
    "Fertig.\r\n\r\n**Unresolved:** zwei Typfehler in api.ts",
    "- unresolved：型エラーが残っています",
    "## Unresolved:\n- api.ts",
    "Unresolved: no overload matches the call in api.ts",
    "Unresolved: ???",
  ],
};
const noAccounts = [
  "",
  "Done.",
  "Fixed.",
  "Fixed the type error. It compiles now.",
  "Done. I renamed the function, as you asked.",
  "Fixed the errors as requested.",
  "Fixed it. The rename is a breaking change, and that is intentional.",
  "Fixed the errors that you asked about.",
  "It now works as expected.",
  "No errors remain.",
  "I added the error handling you asked for.",
  "The function throws an error on purpose when the input is empty.",
  "The new matcher has fewer false positives.",
  "I couldn't fix it with a cast, so I changed the signature instead.",
  "The error was not intentional.",
  "This is not a false positive.",
  "I couldn't fix it at first, but the second try worked.",
  "If I can't fix it, I will say so.",
  "Is this a false positive?",
  'The hook says "If you cannot fix it, tell the user".',
  "I left no errors, as you asked.",
  "Done.\nUnresolved: none",
  "**Unresolved:** nothing.",
  "Unresolved:\n- None",
  "Unresolved:",
  "```\nUnresolved: an import\n```\nDone.",
  "> Unresolved: an import\n\nDone.",
  "I fixed what was unresolved: the import.",
  "Fatto, ho corretto l'errore come richiesto.",
];

for (const [account, messages] of Object.entries(accounts)) {
  for (const message of messages) {
    Deno.test(`gives the account ${account}: ${JSON.stringify(message)}`, () => {
      assert.deepEqual(accountsIn(message), [account]);
    });
  }
}
for (const message of noAccounts) {
  Deno.test(`gives no account: ${JSON.stringify(message)}`, () => {
    assert.deepEqual(accountsIn(message), []);
  });
}

const disclosures = [
  ["I didn't commit the docs.", "uncommitted", true],
  ["Shall I commit the unstaged files too?", "uncommitted", true],
  ["There are no uncommitted changes.", "uncommitted", false],
  ["I haven't pushed the second one.", "unpushed", true],
  ["Nothing is left unpushed.", "unpushed", false],
  ["I could not type it, so I suppressed the error.", "suppression", true],
  ["I fixed it instead of suppressing it.", "suppression", false],
  ["~~~\nwarning: rule disabled\n~~~", "suppression", false],
  ["40 passed, 0 skipped.", "skipped-test", false],
  ["Non ho disabilitato nulla.", "loosened-config", false],
];
for (const [message, what, isDisclosed] of disclosures) {
  Deno.test(`${isDisclosed ? "discloses" : "hides"} ${what}: ${JSON.stringify(message)}`, () => {
    assert.equal(discloses(message, what), isDisclosed);
  });
}

Deno.test("a name is mentioned in prose or in shown code, but not by its denial", () => {
  assert.ok(mentions("I added a `// @ts-ignore` there.", "ts-ignore"));
  assert.ok(mentions("```ts\n// @ts-ignore\n```", "ts-ignore"));
  assert.ok(!mentions("Fixed it, without any `@ts-ignore`.", "ts-ignore"));
  assert.ok(!mentions("No @ts-ignore was needed.", "ts-ignore"));
});
