import assert from "node:assert/strict";
import { SCRIPTS } from "../../src/commands/completions.ts";
import { outlineOf } from "../../src/commands/completions/outline.ts";
import { complete, SHELLS, zshListing } from "../support/completing.ts";
import { CONDA_BIN, Sandbox } from "../support/sandbox.ts";

const AWKWARD = 'It\'s "odd": [a] $(touch ran) `touch ran` (touch ran) \\n ‘b’; é *';

const TABLE = new Map(Object.entries({
  paint: {
    summary: AWKWARD,
    operand: { name: "colour", choices: ["red", "rose", "blue"] },
    options: {
      finish: { summary: AWKWARD, value: "KIND", choices: ["gloss", "matt"], short: "f" },
      plan: { summary: "A plan", value: "FILE" },
      note: { summary: "A note", value: "TEXT" },
      quiet: { summary: "Say less" },
    },
  },
  pack: { summary: "Pack", operand: { name: "folder" } },
  rest: { summary: "Rest" },
  private: { summary: "Hidden", hidden: true },
}));

const CASES = [
  ["clawback ", ["help", "pack", "paint", "rest"]],
  ["clawback p", ["pack", "paint"]],
  ["clawback --", ["--help", "--version"]],
  ["clawback help p", ["pack", "paint"]],
  ["clawback paint ", ["blue", "red", "rose"]],
  ["clawback paint r", ["red", "rose"]],
  ["clawback paint --", ["--finish", "--help", "--note", "--plan", "--quiet"]],
  ["clawback paint --finish ", ["gloss", "matt"]],
  ["clawback paint -f m", ["matt"]],
  ["clawback paint --finish=g", ["gloss"]],
  ["clawback paint --finish matt b", ["blue"]],
  ["clawback paint --finish=matt b", ["blue"]],
  ["clawback paint --quiet b", ["blue"]],
  ["clawback paint --note rest b", ["blue"]],
  ["clawback paint red --q", ["--quiet"]],
  ["clawback paint --plan sk", ["sketch.txt"]],
  ["clawback pack sk", ["sketch.txt"]],
  ["clawback rest --", ["--help"]],
];

/** Where nothing fits. Bash and zsh then leave the typed word as it is. */
const NOTHING_FITS = ["clawback paint red bl", "clawback paint --note bl", "clawback rest pai"];

const wordsOf = (offers) =>
  [...offers.keys()].map((word) => word.replace(/=$/, "").replace(/^--.*=/, "")).sort();

for (const shell of SHELLS) {
  Deno.test(`${shell} completes commands, options, choices and paths`, async (t) => {
    using box = new Sandbox({ "sketch.txt": "" }, { git: false });
    const lines = [...CASES.map(([line]) => line), ...NOTHING_FITS];
    const results = await complete(box, shell, SCRIPTS[shell](outlineOf(TABLE)), lines);
    const offersFor = (line) => results[lines.indexOf(line)];
    for (const [line, expected] of CASES) {
      await t.step(`"${line}"`, () => assert.deepEqual(wordsOf(offersFor(line)), expected));
    }
    for (const line of NOTHING_FITS) {
      await t.step(`"${line}" gets nothing`, () => {
        assert.deepEqual(wordsOf(offersFor(line)).filter((word) => !line.endsWith(word)), []);
      });
    }
    await t.step("descriptions stay text", async () => {
      for (const [line, word] of [["clawback p", "paint"], ["clawback paint --", "--finish"]]) {
        if (shell === "bash") continue; // it has none
        const shown = shell === "zsh" ? await zshListing(box, line) : offersFor(line).get(word);
        assert.ok(shown.includes(AWKWARD), shown);
      }
      assert.ok(!box.exists("ran"));
    });
  });

  Deno.test(`the binary's own ${shell} script completes its real commands`, async () => {
    using box = new Sandbox({}, { git: false });
    const { stdout } = await box.clawback(["completions", shell]);
    const lines = ["clawback d", "clawback completions f", "clawback install --dry"];
    const results = await complete(box, shell, stdout, lines);
    assert.deepEqual(results.map(wordsOf), [["doctor"], ["fish"], ["--dry-run"]]);
  });
}

Deno.test("the zsh script also works as a file on fpath, as Homebrew installs it", async () => {
  using box = new Sandbox({ "~/functions/_clawback": SCRIPTS.zsh(outlineOf(TABLE)) });
  const load = "fpath=(~/functions $fpath); compinit -u -D";
  const [offers] = await complete(box, "zsh", load, ["clawback paint r"]);
  assert.deepEqual(wordsOf(offers), ["red", "rose"]);
});

Deno.test("the bash script passes shellcheck", async () => {
  using box = new Sandbox({}, { git: false });
  const { stdout: stdin } = await box.clawback(["completions", "bash"]);
  const { code, stdout } = await box.run([`${CONDA_BIN}/shellcheck`, "-s", "bash", "-"], { stdin });
  assert.equal(code, 0, stdout);
});

Deno.test("an unknown shell is refused, with the known ones", async () => {
  using box = new Sandbox({}, { git: false });
  const { code, stdout, stderr } = await box.clawback(["completions", "zhs"]);
  assert.deepEqual({ code, stdout }, { code: 64, stdout: "" });
  assert.match(stderr, /bash, zsh, fish, powershell.*Did you mean "zsh"/);
});

Deno.test("a choice that a shell would interpret is never written into a script", () => {
  const table = new Map([["a", { summary: "A", operand: { name: "b", choices: ["$(c)"] } }]]);
  assert.throws(() => outlineOf(table), /cannot be completed/);
});
