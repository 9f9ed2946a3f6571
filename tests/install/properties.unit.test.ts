import assert from "node:assert/strict";
import * as fc from "fast-check";
import { openText } from "../../install/files/encoding.ts";
import { addGuidance, removeGuidance } from "../../install/guidance.ts";
import { CODEX_HOOKS, commandsOf, group, Home, SETTINGS } from "../support/installing.ts";

const seed = 20_260_214;

const event = fc.constantFrom("PreToolUse", "Stop", "SessionStart", "Interrupt", "Other");
const command = fc.oneof(fc.string(), fc.constantFrom("my-clawback hook claude", "clawback log"));
const groups = fc.array(
  fc.oneof(command.map((text) => group(text, "Bash")), fc.constant({ hooks: [] })),
  { maxLength: 3 },
);
const settings = fc.record({
  before: fc.jsonValue({ maxDepth: 2 }),
  hooks: fc.dictionary(event, groups),
  after: fc.jsonValue({ maxDepth: 2 }),
}, { requiredKeys: [] });

/** Any layout: regular ones, and white space at random between all tokens. */
const settingsText = fc.tuple(
  settings,
  fc.constantFrom(0, 2, 4, "\t"),
  fc.array(fc.constantFrom("", " ", "\t", "\n", "\r\n", "\n\n  ", "\r")),
  fc.constantFrom("", "\ufeff"),
  fc.constantFrom("\n", "\r\n"),
).map(([value, indent, spaces, mark, eol]) => {
  let i = 0;
  const spaced = JSON.stringify(value, null, indent).replaceAll("\n", eol)
    .replace(/"(?:\\.|[^"\\])*"|[{}[\],:]/g, (token) => (spaces[i++] ?? "") + token);
  return mark + spaced + (spaces[0] ?? "");
});

Deno.test("install is idempotent and uninstall undoes it, on any valid settings file", async () => {
  using home = new Home();
  const property = fc.asyncProperty(settingsText, async (text) => {
    home.write({ [SETTINGS]: text, [CODEX_HOOKS]: text });
    const before = home.json(SETTINGS);
    await home.install({ codex: true, guidance: false });
    const after = home.json(SETTINGS);
    assert.deepEqual({ ...after, hooks: 0 }, { ...before, hooks: 0 });
    assert.deepEqual(commandsOf(after, "Stop"), [
      ...commandsOf(before, "Stop"),
      `${home.program} hook claude`,
    ]);
    assert.deepEqual((await home.install({}, { dryRun: true })).changes.steps, []);
    await home.uninstall();
    assert.deepEqual([home.read(SETTINGS), home.read(CODEX_HOOKS)], [text, text]);
  });
  await fc.assert(property, { seed, numRuns: 100 });
});

Deno.test("removing the guidance undoes adding it, on any text", async () => {
  const piece = fc.constantFrom("a", " ", "\n", "\r\n", "\r", "<!-- clawback:v2:begin -->");
  const property = fc.property(fc.array(piece).map((pieces) => pieces.join("")), (text) => {
    const added = addGuidance(text);
    assert.equal(addGuidance(added), added);
    assert.equal(removeGuidance(added), text);
  });
  await fc.assert(property, { seed, numRuns: 2000 });
});

Deno.test("any bytes survive decoding and encoding", async () => {
  const mark = fc.constantFrom([], [0xef, 0xbb, 0xbf], [0xff, 0xfe], [0xfe, 0xff]);
  const property = fc.property(mark, fc.uint8Array(), (start, rest) => {
    const bytes = Uint8Array.of(...start, ...rest);
    const { text, encode } = openText(bytes);
    assert.deepEqual(encode(text), bytes);
  });
  await fc.assert(property, { seed, numRuns: 1000 });
});
