// What a stop makes of failing tests, and what the tests can reach.
import assert from "node:assert/strict";
import { exists } from "../../src/platform/files.ts";
import { Agent } from "../support/agent.ts";
import { eventually } from "../support/eventually.ts";
import { assertSilent, assertWarned, gateCacheOf, prompted } from "../support/gate.ts";
import { json, stopAfter } from "../support/stacks.ts";
import { breaking, PATIENT, SUITES, testedProject, testsIn } from "../support/testing.ts";

const TEST_FILE = "test/price.test.js";
const { broken: BROKEN, files: { [TEST_FILE]: TESTS } } = SUITES.node;
const BREAK = breaking("node");

Deno.test("a test reaches no data, secret, variable, port or socket of the user's", async () => {
  using port = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  using box = testedProject("node");
  using _socket = Deno.listen({ transport: "unix", path: box.path("~/service.sock") });
  box.write({
    "dev.db": "rows",
    ".env": "SECRET=1",
    "~/.ssh/id_rsa": "key",
    "~/notes.txt": "mine",
    "node_modules/dep/index.js": "installed",
    [TEST_FILE]: `import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import { test } from "node:test";
import { RATE } from "../src/rate.js";
const can = (act) => { try { act(); return true; } catch { return false; } };
const reaches = (...to) => new Promise((done) =>
  net.connect(...to, function () { this.destroy(); done(true); }).on("error", () => done(false)));
test("harms", async () => {
  const home = ${JSON.stringify(box.home)};
  const seen = {
    database: can(() => fs.readFileSync("dev.db")),
    env: can(() => fs.readFileSync(".env")),
    key: can(() => fs.readFileSync(home + "/.ssh/id_rsa")),
    variable: "API_TOKEN" in process.env,
    port: await reaches(${port.addr.port}, "127.0.0.1"),
    socket: await reaches(home + "/service.sock"),
    packages: can(() => fs.readFileSync("node_modules/dep/index.js")),
  };
  for (const path of ["dev.db", "src/price.js", "node_modules/dep/index.js", home + "/notes.txt", os.homedir() + "/left"]) {
    can(() => fs.writeFileSync(path, ""));
  }
  if (RATE !== 2) throw new Error("saw " + Object.keys(seen).filter((key) => seen[key]) + ".");
});
`,
  });
  const { block, warn } = await stopAfter(box, BREAK, new Agent(box, { env: { API_TOKEN: "x" } }));
  assert.match(block ?? warn, /saw packages\./);
  assert.deepEqual(
    ["dev.db", "~/notes.txt", "node_modules/dep/index.js", "src/price.js"].map(box.read),
    ["rows", "mine", "installed", SUITES.node.files["src/price.js"]],
  );
  assert.ok(!box.exists("~/left"));
});

Deno.test("the result is found in the background, and blocks end as the gate's do", async () => {
  using box = testedProject("node");
  const agent = await prompted(box, { background: true });
  await agent.write("src/rate.js", BREAK["src/rate.js"]);
  await eventually(() => exists(`${gateCacheOf(box)}/tests.json`));
  const stored = Deno.statSync(`${gateCacheOf(box)}/tests.json`).mtime;
  for (let i = 1; i <= 3; i++) {
    const { block } = await agent.stop();
    assert.deepEqual(testsIn(block), [BROKEN]);
    assert.equal(/last refusal/.test(block), i === 3);
  }
  assert.deepEqual(Deno.statSync(`${gateCacheOf(box)}/tests.json`).mtime, stored);
  assertWarned(await agent.stop(), /after 3 blocks in a row.* 1 broken test/);
  assertSilent(await stopAfter(box, { "src/other.js": "" }, agent));

  await stopAfter(box, { "src/rate.js": "export const RATE = NaN;\n" }, agent);
  assertWarned(await agent.stop("I could not fix the failing test."), /the agent says/);
});

Deno.test("new and edited tests only warn, and one that needs a service is unchecked", async () => {
  using box = testedProject("node");
  const { block, warn } = await stopAfter(box, {
    ...BREAK,
    [TEST_FILE]: TESTS.replace("price(2), 4", "price(2), 5"),
    "test/api.test.js": `import { test } from "node:test";
test("is new", () => { throw new Error("red"); });
test("calls out", () => fetch("http://127.0.0.1:8123/"));\n`,
  });
  assert.equal(block, undefined);
  assert.match(warn, /2 new or edited tests fail[^]*1 test could not be checked.*\n.*calls out/);
});

Deno.test("an old test blocks though a new one joined its file, but not once its data changed", async () => {
  using box = testedProject("node", {
    "test/want.json": "2",
    "test/data.test.js": `import fs from "node:fs";
import { test } from "node:test";
test("matches want", () => { if (fs.readFileSync("test/want.json") != "2") throw new Error(); });\n`,
  });
  const { block, warn } = await stopAfter(box, {
    ...BREAK,
    [TEST_FILE]: `${TESTS}test("is new", () => {});\n`,
    "test/want.json": "3",
  });
  assert.deepEqual([testsIn(block), testsIn(warn)], [[BROKEN], [
    "test/data.test.js: matches want",
  ]]);
});

Deno.test("a workspace's other package is tested against each side's own code", async () => {
  using box = testedProject("node", {
    "package.json": json({ workspaces: ["packages/*"] }),
    "packages/rate/package.json": json({ name: "rate" }),
    "packages/rate/index.js": "module.exports = 2;\n",
    "packages/app/package.json": json({
      dependencies: { rate: "*" },
      scripts: { test: "node --test" },
    }),
    "packages/app/test.js":
      `require("node:test")("is two", () => require("assert").equal(require("rate"), 2));`,
  });
  Deno.mkdirSync(box.path("node_modules"));
  Deno.symlinkSync("../packages/rate", box.path("node_modules/rate"));
  const { block, warn } = await stopAfter(box, {
    "packages/rate/index.js": "module.exports = 3;\n",
  });
  assert.deepEqual(testsIn(block), ["packages/app/test.js: is two"], warn);
});

Deno.test("with no sandbox, tests run only once they are trusted, and never with stop-verify off", async () => {
  using box = testedProject("node", { ".clawback.jsonc": "{}" }, { sandbox: false });
  // One that confines nothing must fail the probe.
  box.write({
    "~/bin/bwrap": `#!/bin/sh\nwhile [ "$1" != -- ]; do shift; done; shift; exec "$@"\n`,
    "dev.db": "rows",
    [TEST_FILE]: `${TESTS}(await import("fs")).writeFileSync("dev.db", "");\n`,
  });
  box.addToPath(box.path("~/bin"));
  const turn = (agent) => {
    box.git("checkout", "src");
    return stopAfter(box, BREAK, agent);
  };
  await box.clawback(["trust"]);
  assertWarned(await turn(), /did not run this project's tests \(node --test\).*does not hold/);
  assertSilent(await turn());
  assert.match((await box.clawback(["doctor"])).stdout, /clawback trust --tests/);

  await box.clawback(["trust", "--tests"]);
  assertSilent(await turn(new Agent(box, { env: { CLAWBACK_SKIP: "stop-verify" } })));
  assert.deepEqual(testsIn((await turn()).block), [BROKEN]);
  assert.equal(box.read("dev.db"), "rows");
});

Deno.test("a suite that outlasts the wait is named, and does not block", async () => {
  using box = testedProject("node", { [TEST_FILE]: `${TESTS}setInterval(() => {}, 1000);\n` });
  box.configure({ ...PATIENT, timeouts: { tests: 1 } });
  assertWarned(await stopAfter(box, BREAK), /node --test did not finish within 1 s/);
});

const NEW_NEEDS = {
  "a variable": `export const RATE = Number(process.env.RATE);`,
  "an ignored file": `import fs from "fs";\nexport const RATE = fs.existsSync("dev.db") ? 2 : 0;`,
  "git's history":
    `import { execSync } from "child_process";\nexecSync("git rev-parse HEAD");\nexport const RATE = 2;`,
};

for (const [need, source] of Object.entries(NEW_NEEDS)) {
  Deno.test(`code that now needs ${need}, which the copy lacks, only warns`, async () => {
    using box = testedProject("node");
    box.write({ "dev.db": "rows", ".env": "RATE=2\n" });
    assertWarned(await stopAfter(box, { "src/rate.js": source }), /test\/price\.test\.js/);
  });
}

Deno.test("node's runner needs no script, and a test blocks though its neighbour was edited", async () => {
  using box = testedProject("node", { "package.json": json({ type: "module" }) });
  const edited = TESTS.replace("price(0), 0)", `price(0), 0, "free")`);
  const { block, warn } = await stopAfter(box, { ...BREAK, [TEST_FILE]: edited });
  assert.deepEqual(testsIn(block), [BROKEN], warn);
});

Deno.test("Rust's tests run with the features that the project gives them", async () => {
  const { "Cargo.toml": manifest, "src/rate.rs": rate } = SUITES.cargo.files;
  using box = testedProject("cargo", {
    "Cargo.toml": `${manifest}[features]\nexact = []\n`,
    Makefile: "test:\n\tcargo test --features exact\n",
  });
  const byFeature = rate.replace("2;", 'if cfg!(feature = "exact") { 2 } else { 3 };');
  assertSilent(await stopAfter(box, { "src/rate.rs": byFeature }));
  const { block } = await stopAfter(box, breaking("cargo"));
  assert.match(block, /Rerun: cargo test --features exact -- --exact tests::doubles/);
});
