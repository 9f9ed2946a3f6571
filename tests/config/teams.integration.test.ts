import assert from "node:assert/strict";
import { Agent } from "../support/agent.ts";
import { Sandbox } from "../support/sandbox.ts";

const FIRST = "db/migrations/001_users.sql";

Deno.test("init fits the project, freezes its migrations, and overwrites nothing", async () => {
  using box = new Sandbox({ [FIRST]: "create\n", "db/migrations/index.json": "[]\n" });
  assert.equal((await box.clawback(["init"], { cwd: "db" })).code, 0);
  const { config, problems } = JSON.parse((await box.clawback(["config", "--json"])).stdout);
  assert.deepEqual([problems, config.protectedBranches], [[], ["main"]]);
  const written = box.read(".clawback.jsonc");
  const again = await box.clawback(["init"]);
  assert.deepEqual([again.code, box.read(".clawback.jsonc")], [1, written]);

  const agent = new Agent(box);
  await agent.prompt();
  assert.match((await agent.write(FIRST, "drop\n")).block, /frozen-path/);
  assert.match((await agent.ask("Bash", { command: "rm -r db" })).block, /frozen-path/);
  assert.match((await agent.ask("Bash", { command: "git push" })).block, /protected-branch/);
  const second = "db/migrations/002_orders.sql";
  for (
    const [path, text] of [[second, "creat\n"], [second, "create\n"], [
      "db/migrations/index.json",
      "[2]\n",
    ]]
  ) {
    assert.equal((await agent.write(path, text)).block, undefined, path);
  }
  box.commit("Orders");
  assert.match((await agent.write(second, "drop\n")).block, /frozen-path/);
});

Deno.test("a fresh clone reaches the team's policy with trust, and runs nothing before", async () => {
  using box = new Sandbox({
    "lint.sh": '#!/bin/sh\ntouch ~/ran\n! grep -Hn bad "$1"\n',
    ".clawback.jsonc": JSON.stringify({
      allowedPaths: [".env.test"],
      customStack: { sourceExtensions: [".lua"], lintFile: ["./lint.sh"] },
    }),
  });
  const agent = new Agent(box);
  const turn = async (name) => {
    await agent.prompt();
    await agent.write(name, "bad\n");
    return { stop: await agent.stop(), env: await agent.write(".env.test", "A=1\n") };
  };
  const untrusted = await turn("a.lua");
  assert.deepEqual([untrusted.stop.block, box.exists("~/ran")], [undefined, false]);
  assert.match(untrusted.env.block, /env-file/);

  const { stdout } = await box.clawback(["trust"]);
  assert.match(stdout, /let the agent change \.env\.test\n.*\.\/lint\.sh/);
  const trusted = await turn("b.lua");
  assert.match(trusted.stop.block, /b\.lua:1: bad/);
  assert.equal(trusted.env.block, undefined);
});
