// From install to uninstall on the built program. It needs only git and Deno, and runs on every system.
import assert from "node:assert/strict";
import { fileOf } from "../../src/background/slot.ts";
import { exists } from "../../src/platform/files.ts";
import { acquireLock } from "../../src/platform/lock.ts";
import { thisMachine } from "../../src/platform/machine.ts";
import { dirname, resolve } from "../../src/platform/paths.ts";
import { findProgram } from "../../src/platform/process.ts";
import { Agent } from "../support/agent.ts";
import { eventually } from "../support/eventually.ts";
import { assertBlocked, assertSilent, gateCacheOf, OLD_ERROR } from "../support/gate.ts";
import { CODEX_HOOKS, commandsOf, SETTINGS } from "../support/installing.ts";
import { Sandbox } from "../support/sandbox.ts";
import { sampleProject, SAMPLES } from "../support/stacks.ts";
import { IS_WINDOWS, nativePath } from "../support/systems.ts";
import { undo } from "../support/undoing.ts";

const find = (name) => findProgram(name, thisMachine());
/** Git for Windows keeps it one folder above `cmd/git.exe`, and two above `mingw64/bin/git.exe`. */
const gitBash = () =>
  ["..", "../.."].map((up) => resolve(dirname(find("git")), `${up}/bin/bash.exe`)).find(exists);

/** Each host, its file of hooks, and the shell through which it starts them. */
const HOSTS = [
  ["claude", SETTINGS, IS_WINDOWS ? [gitBash(), "-c"] : ["sh", "-c"]],
  [
    "codex",
    CODEX_HOOKS,
    IS_WINDOWS ? [find("pwsh") ?? find("powershell"), "-NoProfile", "-Command"] : ["sh", "-c"],
  ],
];

const { library, caller, breaking, files } = SAMPLES.deno;
const OWN_SETTINGS = `{\r\n  "hooks": {}\r\n}\r\n`;
const USERS_WORK = `// Not committed, café.\r\n${files[library].replaceAll("\n", "\r\n")}`;

async function succeed(box, ...args) {
  const { code, stdout, stderr } = await box.clawback(args);
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

/** A worker holds the lock from before its first step until its results are stored. */
async function backgroundCheckIsDone(box) {
  const slot = { folder: gateCacheOf(box), kind: "checks" };
  await eventually(() => exists(fileOf(slot, "step")));
  const release = await acquireLock(fileOf(slot, "lock"), 240_000);
  release();
}

for (const [host, hooksFile, shell] of HOSTS) {
  Deno.test(`one whole turn under ${host}`, async ({ step }) => {
    using box = sampleProject("deno", { "old.ts": OLD_ERROR, [hooksFile]: OWN_SETTINGS });
    box.configure({ timeouts: { typecheck: 200, lint: 200 } });
    // As Git for Windows sets it. The copy of the baseline links to the project's siblings.
    box.git("config", "core.autocrlf", "true");
    box.write({ [library]: USERS_WORK, "~/sibling/a.txt": "" });
    const registered = (event) => commandsOf(JSON.parse(box.read(hooksFile)), event)[0];
    const agent = new Agent(box, { host, hook: (event) => [...shell, registered(event)] });

    await step("install", async () => {
      await succeed(box, "install", "--with-codex");
      assertSilent(await agent.prompt());
    });

    await step("an edit and a command are denied", async () => {
      assert.match((await agent.write(".env", "KEY=1\n")).block, /env-file/);
      assert.equal(box.exists(".env"), false);
      const command = `rm -r '${nativePath(box.home)}'`;
      assert.match((await agent.ask("Bash", { command })).block, /recursive-delete/);
      assertSilent(await agent.ask("Bash", { command: "git status" }));
    });

    await step("a stop is blocked over the untouched caller, and not the old error", async () => {
      await agent.write(library, breaking);
      assertBlocked(await agent.stop(), `${caller}:3`);
    });

    await step("the repair is checked in the background, and the stop uses that", async () => {
      agent.background = true;
      await agent.write(caller, files[caller].replace("double(2)", "double(2, 2)"));
      await backgroundCheckIsDone(box);
      assertSilent(await agent.stop());
      assert.match(await succeed(box, "log", "--json"), /deno check \(in the background\)/);
    });

    await step("undo brings back the user's work, byte for byte", async () => {
      await undo(box);
      assert.deepEqual([library, caller].map(box.read), [USERS_WORK, files[caller]]);
      assert.equal(box.git("status", "--porcelain"), ` M ${library}`);
    });

    await step("the installed program uninstalls itself", async () => {
      const command = registered("Stop").replace(`hook ${host}`, "uninstall");
      const { code, stderr } = await box.run([...shell, command]);
      assert.equal(code, 0, stderr);
      assert.equal(box.read(hooksFile), OWN_SETTINGS);
      assert.equal(box.exists("~/.claude/CLAUDE.md"), false);
    });
  });
}

Deno.test("the webhook's courier outlives the hook, and holds none of its streams", async () => {
  using box = new Sandbox();
  const [hookEnded, received] = [Promise.withResolvers(), []];
  await using server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    async (post) => {
      const entry = await post.text();
      await hookEnded.promise;
      received.push(entry);
      return new Response();
    },
  );
  box.configure({ webhook: { url: `http://127.0.0.1:${server.addr.port}` } });
  await new Agent(box).write(".env", "").finally(hookEnded.resolve);
  await eventually(() => received.length > 0);
  assert.match(received[0], /env-file/);
});
