// A seeded property, on the real ruff: shifting lines introduces no diagnostic, and hides none.
import * as fc from "fast-check";
import { assertBlocked, assertSilent, prompted, pythonProject } from "../support/gate.ts";

// F811's message holds a line number, which shifts too.
const RULES = `[lint]\nselect = ["F821", "F811"]\n`;
const STATEMENTS = ["print(x)", "print(y)", "print(x, x)", "import os", "n = 1"];

const filler = fc.array(fc.constantFrom("", "# Note.", "pass"), { maxLength: 3 });
const statement = fc.record({
  text: fc.constantFrom(...STATEMENTS),
  before: filler,
  after: filler,
});
const files = fc.array(fc.array(statement, { minLength: 1, maxLength: 12 }), {
  minLength: 30,
  maxLength: 30,
});

/** Each statement comes after the filler that it has on that `side` of the edit. */
const linesOf = (statements, side) => statements.flatMap((each) => [...each[side], each.text]);
const textOf = (lines, lineEnd) => lines.map((line) => line + lineEnd).join("");

Deno.test("shifted lines never block, and one new error among them blocks alone", async () => {
  const property = fc.asyncProperty(files, fc.constantFrom("\n", "\r\n"), async (all, lineEnd) => {
    const project = (side, end) =>
      Object.fromEntries(all.map((file, i) => [`m${i}.py`, textOf(linesOf(file, side), end)]));
    using box = pythonProject({ "ruff.toml": RULES, ...project("before", "\n") });
    const agent = await prompted(box);
    box.write(project("after", lineEnd));
    assertSilent(await agent.stop());

    await agent.prompt();
    const lines = [...linesOf(all[0], "before"), "str(x)"];
    box.write({ ...project("before", "\n"), "m0.py": textOf(lines, "\n") });
    assertBlocked(await agent.stop(), `m0.py:${lines.length}`);
  });
  await fc.assert(property, { seed: 1, numRuns: 4, endOnFailure: true });
});
