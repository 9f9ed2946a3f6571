import assert from "node:assert/strict";
import { remove } from "../../src/platform/files.ts";
import { run } from "../../src/platform/process.ts";
import { CODEX_HOOKS, DOWNLOAD, Home, SETTINGS, snapshot } from "../support/installing.ts";
import { atChange } from "../support/interrupted.ts";
import { addNodeVersion } from "../support/node_version.ts";
import { ROOT } from "../support/sandbox.ts";

const FILES = {
  [SETTINGS]: `{\n  "hooks": { },\n  "env": { "KEY": "secret" }\n}\n`,
  "~/.claude/CLAUDE.md": "Mine",
  "~/.codex/config.toml": "",
};
const USER_FILES = [SETTINGS, CODEX_HOOKS, "~/.claude/CLAUDE.md", "~/.codex/AGENTS.md"];

const install = (home) => home.install({ codex: true });
const uninstall = (home) => home.uninstall();
const upgradable = async (home) => {
  await install(home);
  home.write({ [DOWNLOAD]: "#!/bin/sh\n# newer\n" });
};

const SCENES = [
  ["a first install", "install", () => {}],
  ["an upgrade", "install", upgradable],
  ["a move from Node", "install", (home) => addNodeVersion(home, { extras: ["read-guard"] })],
  ["an uninstall", "uninstall", install],
];

async function reset(home, prepare) {
  for (const folder of ["~/.claude", "~/.codex", "~/.clawback"]) remove(home.path(folder));
  home.write({ ...FILES, [DOWNLOAD]: "#!/bin/sh\n" });
  await prepare(home);
  return snapshot(home.home);
}

/** False when the run had fewer than `n` changes to make. */
async function killAt(home, action, n) {
  const script = `${ROOT}/tests/support/interrupted.ts`;
  const args = ["run", "--allow-all", "--no-check", script, home.home, action, String(n)];
  const result = await run(Deno.execPath(), args, { cwd: ROOT, timeoutMs: 60_000 });
  assert.ok([0, 137].includes(result.code), result.stderr ?? result.problem);
  return result.code === 137;
}

/** A kill at the very end can leave a folder that would have been removed for being empty. */
const filesOf = (tree) => Object.entries(tree).filter(([, value]) => value !== "folder").sort();

for (const [name, action, prepare] of SCENES) {
  const act = action === "install" ? install : uninstall;

  Deno.test(`killed at each step of ${name}, files are whole and the next run recovers`, async () => {
    using home = new Home();
    const before = await reset(home, prepare);
    await act(home);
    const after = snapshot(home.home);
    let n = 0;
    while (await reset(home, prepare) && await killAt(home, action, ++n)) {
      const now = snapshot(home.home);
      for (const key of [...USER_FILES.map((file) => file.slice(2)), ".clawback/bin/clawback"]) {
        assert.ok([before[key], after[key]].includes(now[key]), `${key} at step ${n}`);
      }
      await act(home);
      assert.deepEqual(filesOf(snapshot(home.home)), filesOf(after), `step ${n}`);
    }
    assert.ok(n > 4, `only ${n} steps`);
  });

  Deno.test(`a failure at each step of ${name} leaves everything as it was`, async () => {
    using home = new Home();
    let failures = 0;
    for (let n = 1, reached = true; reached; n++) {
      const before = await reset(home, prepare);
      reached = false;
      const restore = atChange(n, () => {
        reached = true;
        throw new Error("No space left on device");
      });
      const error = await act(home).then(() => undefined, (thrown) => thrown).finally(restore);
      if (!error) continue; // it struck the tidying up, after the work was done
      failures++;
      assert.match(error.message, /No space left/);
      assert.deepEqual(snapshot(home.home), before, `step ${n}`);
    }
    assert.ok(failures > 2, `only ${failures} failures`);
  });
}

Deno.test("an install that was killed at any step can be uninstalled", async () => {
  using home = new Home();
  for (let n = 1;; n++) {
    const before = await reset(home, () => {});
    if (!await killAt(home, "install", n)) break;
    await uninstall(home);
    assert.deepEqual(snapshot(home.home), before, `step ${n}`);
  }
});

Deno.test("a file that the host rewrites during install is not overwritten", async () => {
  using home = new Home(FILES);
  const restore = atChange(3, () => Deno.writeTextFileSync(home.path(SETTINGS), `{"new":1}`));
  await assert.rejects(install(home).finally(restore), /another program has just written/);
  assert.equal(home.read(SETTINGS), `{"new":1}`);
  assert.equal(home.exists("~/.clawback"), false);
});

/** Runs `work` with `owner[name]` wrapped. */
async function withWrapped(owner, name, wrapper, work) {
  const original = owner[name];
  owner[name] = function (...args) {
    return wrapper(original.bind(this), ...args);
  };
  await work().finally(() => owner[name] = original);
}

Deno.test("a file with two names is put back when the disk fills halfway through it", async () => {
  using home = new Home(FILES);
  Deno.linkSync(home.path(SETTINGS), home.path("~/settings.json"));
  const before = snapshot(home.home);
  const fillUp = (write, bytes) => {
    if (!new TextDecoder().decode(bytes).includes("hook claude")) return write(bytes);
    write(bytes.subarray(0, 100));
    throw new Error("No space left on device");
  };
  const failing = () => assert.rejects(install(home), /No space left[^]*Nothing was changed/);
  await withWrapped(Deno.FsFile.prototype, "writeSync", fillUp, failing);
  assert.deepEqual(snapshot(home.home), before);
});

for (
  const [name, error] of [
    ["is mounted into a container", Object.assign(new Error("busy"), { code: "EBUSY" })],
    ["lies in another's folder", new Deno.errors.PermissionDenied("denied")],
  ]
) {
  Deno.test(`a file that ${name} is written in place`, async () => {
    using home = new Home(FILES);
    const before = snapshot(home.home);
    const refuse = (rename, from, to) => {
      if (to === home.path(SETTINGS)) throw error;
      rename(from, to);
    };
    await withWrapped(Deno, "renameSync", refuse, async () => {
      await install(home);
      assert.match(home.read(SETTINGS), /hook claude/);
      await uninstall(home);
    });
    assert.deepEqual(snapshot(home.home), before);
  });
}

Deno.test("installs that run at once equal one", async () => {
  using home = new Home();
  await reset(home, install);
  const once = snapshot(home.home);
  await reset(home, () => {});
  await Promise.all([1, 2, 3, 4].map(() => killAt(home, "install", 0)));
  assert.deepEqual(snapshot(home.home), once);
});
