import assert from "node:assert/strict";
import { admitsBrokenCode } from "../../src/message/honest_pause.ts";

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

for (const message of admissions) {
  Deno.test(`an honest pause: ${message}`, () => assert.equal(admitsBrokenCode(message), true));
}
for (const message of others) {
  Deno.test(`no honest pause: ${message}`, () => assert.equal(admitsBrokenCode(message), false));
}

Deno.test("an admission at the end of a huge message is found", () => {
  assert.equal(admitsBrokenCode(`${"still has ".repeat(100_000)}\nIt does not compile yet.`), true);
});
