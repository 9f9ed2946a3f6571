import assert from "node:assert/strict";
import * as fc from "fast-check";
import { OWN_SETS, readCases } from "../../evals/commands/cases.ts";
import { makeProject } from "../../evals/commands/project.ts";
import { DEFAULT_CONFIG } from "../../src/config/model.ts";
import { machineFrom } from "../../src/platform/machine.ts";
import { isPlainlyHarmless, judgeCommand } from "../../src/shell/mod.ts";
import { KNOWN, READERS } from "../../src/shell/purpose.ts";

const passes = (text, config = DEFAULT_CONFIG, shell = "posix") =>
  isPlainlyHarmless({ kind: "command", shell, text, cwdIsCertain: true }, config);

Deno.test("everyday commands pass the screen", () => {
  const everyday = [
    "npm test 2>&1 | tail -20",
    "cd src && git status --short; ls -la 2>/dev/null || true",
    `grep -rn "a; b > c" src --include='*.ts' | head`,
    "git add -A && npm run lint",
    "sed -n '10,40p' src/app.ts",
  ];
  assert.deepEqual(everyday.filter((text) => !passes(text)), []);
});

Deno.test("an option cannot pass a command off as a task", () => {
  const disguised = [
    "pnpm --package test dlx rm -rf ~",
    "npm -p test exec rm -rf ~",
    `bun --eval='require("fs").rmSync(".env")' test`,
    "awk --include inplace 1 .env",
  ];
  assert.deepEqual(disguised.filter((text) => passes(text)), []);
});

Deno.test("the screen stands aside where the config or the shell asks for more", () => {
  const hooks = { ...DEFAULT_CONFIG.hooks, "read-guard": "block" };
  assert.equal(passes("cat a", { ...DEFAULT_CONFIG, hooks }), false);
  assert.equal(passes("cat a", { ...DEFAULT_CONFIG, deniedCommands: ["cat"] }), false);
  assert.equal(passes("cat a", DEFAULT_CONFIG, "powershell"), false);
});

Deno.test("in what passes the screen, the guard finds no harm, and no change but a formatter's", async () => {
  const labelled = OWN_SETS.flatMap(readCases).map(({ command }) => command);
  const tails = labelled.map((command) => command.replace(/^\S+/, ""));
  const glue = [..." ;|&'\"\\\n#$`<>(){}!", " && ", " 2>&1", " >/dev/null", " > .env", " -i"];
  const starts = [
    ...Object.entries(KNOWN).flatMap(([before, next]) =>
      Object.values(next).join(" ").split(" ").map((word) => `${before} ${word}`.trim())
    ),
    ...[...READERS.keys(), "npm", "pnpm", "bun", "deno", "mise", "make", "turbo"].flatMap((
      name,
    ) => [name, `${name} test`, `${name} run lint`]),
    "gh api",
    "git -C src status",
    "sed -n 1p",
    "sed -n '1,2p'",
    "git commit -m 'a'",
  ];
  const piece = fc.oneof(
    ...[glue, glue, tails, labelled, starts].map((x) => fc.constantFrom(...x)),
  );
  const mixed = fc.tuple(fc.constantFrom(...starts), fc.array(piece, { maxLength: 4 }))
    .map(([start, pieces]) => `${start} ${pieces.join("")}`);
  const passed = [...labelled, ...await fc.sample(mixed, { seed: 5, numRuns: 20_000 })]
    .filter((text) => passes(text));
  assert.ok(passed.length > 2000);

  const { root, project, env } = await makeProject();
  try {
    const machine = machineFrom("linux", (name) => env[name]);
    const scope = { machine, project, config: { ...DEFAULT_CONFIG, strictInfra: true } };
    const wrong = [];
    for (const text of new Set(passed)) {
      const { steps, denials } = await judgeCommand({ text, shell: "posix" }, project, scope);
      if (
        denials.length > 0 ||
        steps.some(({ changes }) => changes.some(({ kind }) => kind !== "update"))
      ) wrong.push(text);
    }
    assert.deepEqual(wrong, []);
  } finally {
    Deno.removeSync(root, { recursive: true });
  }
});
