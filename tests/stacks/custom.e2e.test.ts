import assert from "node:assert/strict";
import { Agent } from "../support/agent.ts";
import { Sandbox } from "../support/sandbox.ts";
import { stopAfter } from "../support/stacks.ts";
import { findProgram } from "../../src/platform/process.ts";

const FILE = "~/.clawback/detect-stack.local.js";

const ZED_STACK = `
const fs = require("fs");
const path = require("node:path");
console.log("noise");
module.exports = function (startDir, projectRoot) {
  process.stdout.write("more noise");
  require("child_process").spawnSync("sh", ["-c", "echo noise"], { stdio: "inherit" });
  if (!fs.existsSync(path.join(projectRoot, "zed.cfg")) || !process.env.HOME) return null;
  return {
    typecheck: { cmd: "sh", args: [path.join(projectRoot, "find.sh"), "BAD", "src"] },
    lint: { cmd: "sh", args: ["-c", "! grep -rq UGLY src"] },
    lintFile: { cmd: "./find.sh", args: ["TODO"] },
    format: { cmd: "sed", args: ["-i.bak", "s/  */ /g"] },
    sourceExtensions: [".zed"],
    lockfiles: ["zed.pins"],
  };
};`;

/** A project of an invented language, on a PATH with no Node. */
function zedProject(files) {
  const box = new Sandbox({
    [FILE]: ZED_STACK,
    "zed.cfg": "",
    "find.sh": '#!/bin/sh\n! grep -rHn "$@"\n',
    "src/old.zed": "BAD one\nTODO one\n",
    ...files,
  });
  Deno.mkdirSync(box.path("~/bin"));
  for (const name of ["git", "sh", "grep", "sed"]) {
    Deno.symlinkSync(findProgram(name, box.machine()), box.path(`~/bin/${name}`));
  }
  box.env.PATH = box.path("~/bin");
  return box;
}

for (
  const [form, source] of [["plain", ZED_STACK], [
    "BOM and CRLF",
    `\ufeff#!/usr/bin/env node${ZED_STACK.replaceAll("\n", "\r\n")}`,
  ]]
) {
  Deno.test(`a custom stack (${form}) formats and lints an edit`, async () => {
    using box = zedProject({ [FILE]: source });
    const agent = new Agent(box);
    const { advise } = await agent.write("src/old.zed", "TODO   two\nBAD one\nTODO one\n");
    assert.match(advise, /introduced 1 lint finding.*\nsrc\/old\.zed:1: error: TODO two/);
    assert.equal((await agent.write("src/a.txt", "TODO   two\n")).raw, undefined);
  });
}

Deno.test("a custom stack's lockfiles are protected from file tools and the shell", async () => {
  using box = zedProject({ "zed.pins": "1\n" });
  const agent = new Agent(box);
  const shell = (command) => agent.ask("Bash", { command });
  for (
    const { block } of [
      await agent.write("zed.pins", "2\n"),
      await new Agent(box, { host: "codex" }).write("src/Zed.pins", "2\n"),
      await shell("echo 2 > zed.pins"),
      await shell("cd src && sed -i s/1/2/ ../zed.pins"),
    ]
  ) assert.match(block, /zed\.pins is a lockfile/i);
  assert.equal((await shell("cat zed.pins > not-zed.pins")).raw, undefined);
  Deno.removeSync(box.path("zed.cfg"));
  assert.equal((await agent.write("zed.pins", "2\n")).raw, undefined);
});

Deno.test("a custom stack gets the file's folder and the nearest project, and wins there", async () => {
  using box = zedProject({
    "~/.clawback/script.json": JSON.stringify('echo "$2:1: $0 $1 $(pwd)"; exit 1'),
    [FILE]: `module.exports = (start, root) =>
      ({ lintFile: { cmd: "sh", args: ["-c", require("./script.json"), start, root] } });`,
    "web/package.json": "{}",
    "web/.prettierrc": "{}",
  });
  const agent = new Agent(box);
  const { advise, warn } = await agent.write("web/src/a.js", "1;\n");
  assert.match(advise, /web\/src\/a\.js:1: error: web\/src web web \(sh\)/);
  assert.equal(warn, undefined);
  assert.match(
    (await agent.write("src/a.js", "1;\n")).advise,
    /src\/a\.js:1: error: src \. \. \(sh\)/,
  );
});

Deno.test("a custom stack's errors are compared by line, or else by exit status", async () => {
  using box = zedProject();
  assert.equal((await stopAfter(box, { "src/old.zed": "\nBAD one\n" })).raw, undefined);
  const { block } = await stopAfter(box, { "src/é [1].zed": "BAD two\n" });
  assert.match(block, /src\/é \[1\]\.zed:1.*BAD two/);
  assert.doesNotMatch(block, /BAD one/);
  assert.ok((await stopAfter(box, { "src/b.zed": "UGLY\n" })).block);
  assert.equal((await stopAfter(box, { "src/c.zed": "UGLY\n" })).block, undefined);
});

Deno.test("a broken custom stack file is reported once, by the edit or the stop", async () => {
  using box = zedProject({ [FILE]: "module.exports = (" });
  const agent = new Agent(box);
  await agent.prompt();
  assert.match((await agent.write("a.zed", "1\n")).warn, /is broken/);
  assert.equal((await agent.write("a.zed", "2\n")).raw, undefined);
  assert.equal((await agent.stop()).raw, undefined);
});

for (
  const [name, source, cause] of [
    ["does not parse", "module.exports = (", /Unexpected/],
    ["exports no function", "module.exports = {};", /must be a function/],
    ["exits", "process.exit(2);", /process\.exit/],
    ["never returns", "module.exports = () => { for (;;); };", /no answer/],
    ["returns a wrong shape", "module.exports = () => ({ lint: 'make' });", /lint must be/],
  ]
) {
  Deno.test(`a custom stack file that ${name} is reported, and detection carries on`, async () => {
    using box = zedProject({ [FILE]: source, "package.json": "{}", ".prettierrc": "{}" });
    const { warn } = await new Agent(box).write("a.js", "1;\n");
    assert.match(warn, /detect-stack\.local\.js is broken/);
    assert.match(warn, cause);
    assert.match(warn, /prettier is not installed/);
  });
}
