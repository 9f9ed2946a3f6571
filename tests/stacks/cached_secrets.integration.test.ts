// What checkers keep between runs holds nothing from a secret file.
import assert from "node:assert/strict";
import { leaksIn, SECRET } from "../support/leaks.ts";
import { json, sampleProject, SAMPLES, stopAfter, TS_OPTIONS } from "../support/stacks.ts";

Deno.test("mypy's cache does not keep the constants of an ignored secrets.py", async () => {
  using box = sampleProject("python", {
    ".gitignore": "local_settings.py\n",
    "local_settings.py": `from typing import Final\n\nKEY: Final = "${SECRET}"\n`,
    "user.py": "from local_settings import KEY\n\nsize: int = len(KEY)\n",
  });
  const { block } = await stopAfter(box, { "calc.py": SAMPLES.python.breaking });
  assert.match(block, /main\.py:3/);
  assert.deepEqual(leaksIn(box), []);
});

for (
  const [kind, name, text] of [
    ["data", "client_secret.json", json({ key: SECRET })],
    ["code", "secrets.ts", `export const key = "${SECRET}";\n`],
  ]
) {
  Deno.test(`the mirror in which tsc builds references holds no secret ${kind}`, async () => {
    const project = (more) =>
      json({
        compilerOptions: {
          ...TS_OPTIONS,
          composite: true,
          outDir: "dist",
          resolveJsonModule: true,
        },
        include: ["*.ts", "*_secret.json"],
        ...more,
      });
    const library = (type) =>
      `import { key } from "./${name.replace(".ts", "")}";\n` +
      `export const size = (n: ${type}): number => key.length + Number(n);\n`;
    using box = sampleProject("typescript", {
      ".gitignore": `node_modules\ndist\n${name}\n`,
      "lib/tsconfig.json": project(),
      [`lib/${name}`]: text,
      "lib/index.ts": library("number"),
      "app/tsconfig.json": project({ references: [{ path: "../lib" }] }),
      "app/main.ts": 'import { size } from "../lib/index";\n\nexport const one = size(1);\n',
    });
    const { block } = await stopAfter(box, { "lib/index.ts": library("string") });
    assert.match(block, /app\/main\.ts:3/);
    assert.match(block, /introduced 1 new error/);
    assert.deepEqual(leaksIn(box), []);
  });
}
