// The shell guard through the binary. Only edits and discards in the scratch project really run.
import assert from "node:assert/strict";
import { Agent } from "../support/agent.ts";
import { dirtyProject } from "../support/shell.ts";

const ask = (agent, command, tool = "Bash") => agent.ask(tool, { command });
const AFRESH = /explicit `cd` or an absolute path will be judged afresh/;

for (const host of ["claude", "codex"]) {
  Deno.test(`${host}: a denial gives the rule, the loss, a safer way and who decides`, async () => {
    using box = dirtyProject();
    const agent = new Agent(box, { host });
    const { block, raw } = await ask(agent, "npm test; git reset --hard");
    assert.equal(raw.hookSpecificOutput.permissionDecision, "deny");
    assert.match(block, /\(git-discard\).*src\/app\.ts.*undo.*git stash[^]*clawback allow/);
    const both = await ask(agent, "echo A=1 > .env && git push -f");
    assert.match(both.block, /\(env-file\).*user, who can run it or allow/);
    assert.doesNotMatch(both.block, /clawback allow/);
    assert.equal((await ask(agent, "rm -rf dist && git commit -m 'no rm -rf ~'")).raw, undefined);
  });

  Deno.test(`${host}: what holds only this session's edits goes in silence`, async () => {
    using box = dirtyProject();
    const agent = new Agent(box, { host });
    const denied = async (command, by = agent) => (await ask(by, command)).block !== undefined;
    box.git("stash", "-uq");
    await agent.write("src/clean.ts", "two\n");
    await agent.shell("echo three >> src/clean.ts");
    await agent.write("src/new.ts", "new\n");
    assert.ok(!await denied("git checkout -- src/clean.ts && git clean -f src/new.ts"));
    for (const whole of ["git reset --hard", "git restore .", "git clean -f", "rm -r src"]) {
      assert.equal((await ask(agent, whole)).raw, undefined, whole);
    }
    assert.ok(await denied("git restore src/clean.ts", new Agent(box, { host })));
    assert.equal((await agent.shell("git restore src/clean.ts")).block, undefined);
    assert.equal(box.read("src/clean.ts"), "one\n");
  });

  Deno.test(`${host}: what a package manager changed for the session may be discarded`, async () => {
    using box = dirtyProject();
    box.write({ "package.json": "{}\n" });
    box.commit("Add a manifest");
    const agent = new Agent(box, { host });
    await agent.shell("npm pkg set name=shop");
    assert.match(box.read("package.json"), /shop/);
    assert.equal((await ask(agent, "git restore package.json")).raw, undefined);
  });

  Deno.test(`${host}: the user's edit before, between or after the agent's is kept`, async () => {
    using box = dirtyProject();
    const agent = new Agent(box, { host });
    await agent.write("src/app.ts", "the user's\nand the agent's\n");
    assert.match((await ask(agent, "git restore src/app.ts")).block, /src\/app\.ts/);
    await agent.write("src/clean.ts", "the agent's\n");
    box.write({ "src/clean.ts": "the agent's\nand the user's\n" });
    assert.match((await ask(agent, "git restore src/clean.ts")).block, /src\/clean\.ts/);
    await agent.write("src/clean.ts", "the agent's again\nand the user's\n");
    assert.match((await ask(agent, "git restore src/clean.ts")).block, /src\/clean\.ts/);
  });
}

Deno.test("Codex hears of the folder only when the denial depends on it", async () => {
  using box = dirtyProject();
  const codex = new Agent(box, { host: "codex" });
  for (const command of ["rm -rf *", "git clean -fd", "cd src && echo A=1 > ../.env"]) {
    assert.match((await ask(codex, command)).block, AFRESH, command);
  }
  for (const command of ["rm -rf ~", "git push -f", `cd ${box.project} && git reset --hard`]) {
    assert.doesNotMatch((await ask(codex, command)).block, AFRESH, command);
  }
  assert.equal((await ask(codex, `cd ${box.project}/dist && rm -rf *`)).raw, undefined);
  assert.doesNotMatch((await ask(new Agent(box), "rm -rf *")).block, AFRESH);
});

Deno.test("Claude's PowerShell tool is guarded", async () => {
  using box = dirtyProject();
  const agent = new Agent(box);
  assert.match((await ask(agent, "Set-Content .env A=1", "PowerShell")).block, /\(env-file\)/);
  assert.equal((await ask(agent, "Remove-Item dist -Recurse", "PowerShell")).raw, undefined);
});

Deno.test("the binary takes a 5 MB heredoc, and turns away 5,000 substitutions", async () => {
  using box = dirtyProject();
  const agent = new Agent(box);
  const heredoc = `cat > data.txt <<'EOF'\n${"rm -rf / \n".repeat(1 << 19)}EOF`;
  assert.equal((await ask(agent, heredoc)).raw, undefined);
  const { block } = await ask(agent, `${"echo $(".repeat(5000)}true${")".repeat(5000)}`);
  assert.match(block, /\(too-large\).*nested more than 100 deep/);
});

Deno.test("when git cannot be asked, a discard is denied and says so", async () => {
  using box = dirtyProject();
  const { block } = await ask(new Agent(box, { env: { PATH: box.home } }), "git reset --hard");
  assert.match(block, /\(git-discard\).*not known/);
});

Deno.test("explain --command shows the verdict and each step, and runs nothing", async () => {
  using box = dirtyProject();
  const command = "touch made && sudo sh -c 'cd src && echo A=1 > ../.env' && rm -r $OUT";
  const { code, stdout } = await box.clawback(["explain", "--command", command]);
  assert.equal(code, 0);
  assert.match(stdout, /^deny \(env-file\)\n {2}Clawback denied this/);
  assert.match(stdout, /echo A=1\n +through sudo, sh\n +in src\n +writes \.env\n +breaks env-file/);
  assert.match(stdout, /rm -r …[^]*cannot be known/);
  assert.ok(!box.exists("made"));

  const json = await box.clawback(["explain", "--json", "--command", "-"], { stdin: "rm -r dist" });
  const { verdict, steps } = JSON.parse(json.stdout);
  assert.equal(verdict, "allow");
  assert.deepEqual(steps[0].changes, [{ kind: "delete", path: box.path("dist") }]);
});

Deno.test("explain follows the config, reads PowerShell, and prints no escape code", async () => {
  using box = dirtyProject();
  const explain = async (...args) => (await box.clawback(["explain", ...args])).stdout;
  assert.match(await explain("--powershell", "--command", "sc .env x"), /^deny \(env-file\)/);
  assert.ok(!(await explain("--command", String.raw`touch $'\e[2J'`)).includes("\x1b"));
  box.configure({ rules: { "force-push": "warn" }, allowedCommands: ["git clean"] });
  assert.match(await explain("--command", "git push -f"), /^warn \(force-push\)/);
  assert.match(await explain("--command", "git clean -f"), /^allow[^]*allowed by `git clean`/);
  box.configure({ mode: "audit" });
  assert.match(await explain("--command", "git push -f"), /^allow \(force-push\)\n.*audit mode/);
});

Deno.test("explain --path judges a write, a delete and a read", async () => {
  using box = dirtyProject();
  const explain = async (...args) => (await box.clawback(["explain", "--path", ...args])).stdout;
  assert.match(await explain(".env"), /write: +deny \(env-file\)[^]*delete: deny[^]*read: +allow/);
  assert.match(await explain("src/app.ts"), /write: +allow\ndelete: warn \(kept-work\)/);
  box.configure({ hooks: { "read-guard": "block" } });
  const { read } = JSON.parse(await explain("~/.ssh/id_rsa", "--json"));
  assert.deepEqual([read.verdict, read.rules], ["deny", ["credentials"]]);
});
