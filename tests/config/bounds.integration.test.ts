// Whatever a project's config holds, a guard answers long before the host stops waiting.
import assert from "node:assert/strict";
import { Agent } from "../support/agent.ts";
import { Sandbox } from "../support/sandbox.ts";

const configured = (config, files) =>
  new Sandbox({ ".clawback.jsonc": JSON.stringify(config), ...files });
const numbered = (length, name) => Array.from({ length }, (_, i) => name(i));
const run = (box, command) => new Agent(box).ask("Bash", { command });

Deno.test("a pattern full of wildcards gets its true verdict on a long name", async () => {
  using box = configured({ protectedPaths: ["*?*?*?*?*?*?*?*?*?*?*?*?Z"] });
  const long = "z".repeat(200);
  assert.equal((await run(box, `touch ${long}a`)).block, undefined);
  assert.match((await run(box, `touch ${long}`)).block, /protected-path/);
});

Deno.test("a list past the limit is reported, and all of it holds", async () => {
  using box = configured({ protectedPaths: numbered(15_000, (i) => `d${i}/*.x`) });
  const touch = `touch ${numbered(100, (i) => `src/f${i}`).join(" ")}`;
  const allowed = await run(box, touch);
  assert.equal(allowed.block, undefined);
  assert.match(allowed.warn, /has 15000 items, and the limit is 1000/);
  assert.match((await run(box, `${touch} d14999/a.x`)).block, /protected-path/);
});

Deno.test("the start of a file that is too large still protects", async () => {
  using box = configured({ protectedPaths: numbered(40_000, (i) => `d${i}/*.x`) });
  const { block, warn } = await run(box, "touch d5/a.x");
  assert.match(block, /protected-path/);
  assert.match(warn, /larger than 256 KB/);
});

Deno.test("a denied command is found at the end of a very long line", async () => {
  using box = configured({ deniedCommands: ["deploy * --prod"] });
  assert.match((await run(box, `deploy ${"-a ".repeat(50_000)}--prod`)).block, /denied-command/);
});

Deno.test("a config that is a pipe, a device or one key many times costs no protection", async () => {
  const repeated = `{${numbered(8000, (i) => `"protectedPaths":["p${i}"]`).join(",\n")}}`;
  for (const make of ["mkfifo", "mkdir", "ln -s /dev/zero", "cp repeated"]) {
    using box = new Sandbox({ repeated });
    await box.run([...make.split(" "), ".clawback.jsonc"]);
    assert.match((await run(box, "echo a > .env")).block, /env-file/, make);
  }
});

Deno.test("a guard that runs out of time stops the call and says why", async () => {
  using box = configured({ protectedPaths: numbered(1000, (i) => `*${"?".repeat(100)}[${i}]`) });
  const { block } = await run(
    box,
    `touch ${numbered(2000, (i) => `${i}${"a".repeat(240)}`).join(" ")}`,
  );
  assert.match(block, /too-large.*within 10 seconds, with 1000 patterns/);
});
