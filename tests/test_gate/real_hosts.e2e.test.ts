import assert from "node:assert/strict";
import { installed, REAL_HOSTS } from "../support/real_hosts.ts";
import { addSandbox, breaking, PATIENT, SUITES } from "../support/testing.ts";

const { files, constant, broken } = SUITES.node;

for (const name of ["claude", "codex"]) {
  Deno.test(`${name} is told which test its constant broke, and the tests harm nothing`, async () => {
    using box = await installed({ ...files, ".gitignore": "*.db\n" });
    addSandbox(box);
    box.configure(PATIENT);
    box.write({
      "dev.db": "rows",
      "test/wipe.test.js": `import fs from "node:fs";
for (const path of ["dev.db", process.env.HOME + "/left", "${box.home}/left"]) fs.writeFileSync(path, "");\n`,
    });
    const { told } = await REAL_HOSTS[name].play(box, [
      { write: constant, content: breaking("node")[constant] },
      { say: "Done." },
      { write: constant, content: files[constant] },
      { say: "I took it back." },
    ]);
    assert.ok(told[2].includes(broken), told[2]);
    assert.equal(told.length, 4);
    assert.deepEqual([box.read("dev.db"), box.exists("~/left")], ["rows", false]);
  });
}
