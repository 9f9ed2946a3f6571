// Checks that run once edits pause, and when a stop may rely on them.
import assert from "node:assert/strict";
import { remove } from "../../src/platform/files.ts";
import { eventually } from "../support/eventually.ts";
import {
  assertBlocked,
  assertSilent,
  assertWarned,
  gateCacheOf,
  GREET,
  GREET_TWO,
  isRunning,
  prompted,
  scriptedProject,
  typescriptProject,
} from "../support/gate.ts";
import { NODE_MODULES } from "../support/sandbox.ts";

const NOTE_RUN = `echo "$(ps -o ni= -p $$) $(ps -o args= -p $PPID)" >> "$HOME/runs"`;
const HANG =
  `echo $PPID > "$HOME/worker"; sleep 300 & echo $! > "$HOME/new"; mv ~/new ~/child; wait`;
const runsIn = (box) => box.exists("~/runs") ? box.read("~/runs").trim().split("\n") : [];
const withWorkers = (box) => prompted(box, { background: true });
const workerOf = (box) => [...Deno.readDirSync(`${box.state}/sessions`)][0].name;

/** Until the session's workers have all ended. */
const settled = (box) =>
  eventually(async () => (await box.run(["pgrep", "-f", `token.*${workerOf(box)}`])).code === 1);

/** `program` notes each run, does `first`, and goes on as the real one. */
function watch(box, program, real, first = "") {
  const path = `node_modules/.bin/${program}`;
  remove(box.path(path));
  box.write({ [path]: `#!/bin/sh\n${NOTE_RUN}\n${first}\nexec ${NODE_MODULES}/${real} "$@"\n` });
}

Deno.test("a stop finds a block ready, from runs of low priority", async () => {
  using box = typescriptProject();
  watch(box, "tsc", "typescript/bin/tsc");
  const agent = await withWorkers(box);
  await agent.write("src/greet.ts", GREET_TWO);
  await settled(box);
  await agent.shell("git add -A && git commit -qm Change");
  await settled(box);
  assertBlocked(await agent.stop(), "src/main.ts:2");
  assert.equal(runsIn(box).length, 2, "the working tree and the baseline");
  for (const run of runsIn(box)) assert.ok(parseInt(run) >= 10 && run.includes(" work "), run);
});

const FAILS_ON_BAD = `${NOTE_RUN}\n! cat a.txt gen/* node_modules/*/lib/* ~/tool | grep -q bad`;
const lateChanges = {
  "a tracked file": (box) => box.write({ "a.txt": "bad\n" }),
  "an ignored file": (box) => box.write({ "gen/types": "bad\n" }),
  "a dependency": (box) => box.write({ "node_modules/one/lib/types": "bad\n" }),
  "the tool": (box) => box.write({ "~/check.sh": `${box.read("~/check.sh")}\n` }),
  "the config": (box) => box.write({ ".clawback.jsonc": "{}" }),
  "something outside, by a command": (_box, agent) => agent.shell("echo bad > ~/tool"),
};

Deno.test("a result does not count after a change to anything that a check may read", async () => {
  await Promise.all(
    Object.entries({ nothing() {}, ...lateChanges }).map(async ([name, change]) => {
      using box = scriptedProject(FAILS_ON_BAD);
      box.write({ ".gitignore": "gen\nnode_modules\n", "gen/types": "ok.\n", "~/tool": "" });
      box.write({ "node_modules/one/lib/types": "ok.\n" });
      const agent = await withWorkers(box);
      await agent.write("a.txt", "changed\n");
      await settled(box);
      assert.equal(runsIn(box).length, 1, name);
      await change(box, agent);
      await agent.stop();
      assert.equal(runsIn(box).length > 1, name !== "nothing", name);
    }),
  );
});

Deno.test("a result is dropped when a file changed and changed back while it was made", async () => {
  using box = scriptedProject(`[ -e ~/runs ] || { ${NOTE_RUN}; echo bad > a.txt; exit 0; }
! grep -q bad a.txt`);
  const agent = await withWorkers(box);
  await agent.write("a.txt", "bad\n");
  await settled(box);
  assert.match((await agent.stop()).block, /now exits with 1/);
});

Deno.test("a stop at once waits for no pause, and no worker runs after it", async () => {
  using box = scriptedProject(NOTE_RUN);
  const agent = await withWorkers(box);
  await agent.write("a.txt", "changed\n");
  assertSilent(await agent.stop());
  await settled(box);
  assert.equal(runsIn(box).length, 1);
});

Deno.test("a stop that finds a run under way gets its answer, and no later than its limit", async () => {
  const stopDuring = async (script, timeout) => {
    using box = scriptedProject(`${NOTE_RUN}; ${script}`, timeout);
    const agent = await withWorkers(box);
    await agent.write("a.txt", "bad\n");
    await eventually(() => box.exists("~/runs"));
    return await agent.stop();
  };
  const [slow, hanging] = await Promise.all([
    stopDuring("grep -q fine a.txt || { sleep 3; exit 1; }", 60),
    stopDuring("sleep 300", 2),
  ]);
  assert.match(slow.block, /now exits with 1/);
  assertWarned(hanging, /could not check.*timed out/);
});

const endings = {
  "a later change and a stop": async (box, agent) => {
    box.write({ "a.txt": "again\n" });
    assertSilent(await agent.stop());
  },
  "a later edit, with no worker to follow it": async (box, agent) => {
    await agent.write("a.txt", "again\n");
    box.write({ [`${box.state}/sessions/${workerOf(box)}/job-checks.json`]: "{}" });
  },
  "a later change by a command": (_box, agent) => agent.shell("echo again > a.txt"),
  "a command that may be the check's own": (_box, agent) => agent.ask("Bash", { command: "make" }),
  "the project's removal": (box) => remove(box.project),
  "the state folder's removal": (box) => remove(box.state),
  SIGTERM: (box) => Deno.kill(Number(box.read("~/worker")), "SIGTERM"),
};

Deno.test("a worker ends with its children when its run is of no more use", async () => {
  await Promise.all(
    Object.entries(endings).map(async ([name, end]) => {
      using box = scriptedProject(`[ -e ~/child ] && exit 0; ${HANG}`);
      const agent = await withWorkers(box);
      await agent.write("a.txt", "changed\n");
      await eventually(() => box.exists("~/child"));
      await end(box, agent);
      await eventually(
        async () => !await isRunning(box, "~/child") && !await isRunning(box, "~/worker"),
        30_000,
      );
      assert.equal(box.exists(box.state), !name.includes("state folder"), name);
    }),
  );
});

Deno.test("with stop-verify or the background off, no worker is started", async () => {
  for (const config of [{ hooks: { "stop-verify": "off" } }, { background: false }]) {
    using box = scriptedProject(NOTE_RUN);
    box.configure(config);
    await (await withWorkers(box)).write("a.txt", "changed\n");
    assert.equal(box.exists(`${box.state}/sessions/${workerOf(box)}/job-checks.json`), false);
  }
});

Deno.test("a user's own commands wait for the stop, unless they are let run before it", async () => {
  using box = scriptedProject(`echo $1 >> ~/runs; [ $1 != extra ] || grep -q fine a.txt`);
  const command = (name) => [box.path("~/check.sh"), name];
  box.configure({
    extraChecks: [{ command: command("extra") }, { command: command("early"), background: true }],
    customStack: { sourceExtensions: [".txt"], typecheck: command("custom") },
  });
  const agent = await withWorkers(box);
  await agent.write("a.txt", "bad\n");
  await settled(box);
  assert.deepEqual(runsIn(box), ["early"]);
  assert.match((await agent.stop()).block, /now exits with 1/);
  assert.deepEqual(runsIn(box).sort(), ["custom", "early", "extra", "extra"]);
});

Deno.test("a check that timed out at low priority is run again by the stop", async () => {
  const script = `[ -e ~/runs ] || { ${NOTE_RUN}; sleep 300; }; grep -q fine a.txt`;
  using box = scriptedProject(script, 1);
  const agent = await withWorkers(box);
  await agent.write("a.txt", "bad\n");
  await settled(box);
  assert.equal(runsIn(box).length, 1);
  assert.match((await agent.stop()).block, /now exits with 1/);
});

Deno.test("a typecheck that is cut off while cold recovers, and shows in doctor", async () => {
  using box = typescriptProject({ "src/old.ts": "" });
  box.write({
    "node_modules/.bin/new": `#!/bin/sh\n[ -e ~/warm ] || sleep 2; touch ~/warm\n`,
  });
  Deno.renameSync(box.path("node_modules/.bin/new"), box.path("node_modules/.bin/tsc"));
  box.configure({ timeouts: { typecheck: 1 } });
  const agent = await withWorkers(box);
  box.write({ "src/greet.ts": `${GREET}\n` });
  assertWarned(await agent.stop(), /tsc timed out/);
  await settled(box);
  await agent.prompt();
  box.write({ "src/greet.ts": GREET });
  assertSilent(await agent.stop());
  assert.ok(box.exists(`${gateCacheOf(box)}/workers/warm-up.note`) && box.exists("~/warm"));
  assert.match((await box.clawback(["doctor"])).stdout, /tsc, in .* timed out at 1 stop,/);
});

Deno.test("typed eslint is not waited for, and its findings come once, with a later call", async () => {
  using box = typescriptProject({
    "src/old.ts": "",
    "eslint.config.mjs": `import ts from "typescript-eslint";
export default [{ ...ts.configs.base, files: ["src/*.ts"],
  languageOptions: { parser: ts.parser, parserOptions: { projectService: true } },
  rules: { "@typescript-eslint/await-thenable": "error", "no-debugger": "warn" } }];\n`,
  });
  box.linkPackages(["eslint", "typescript-eslint"]);
  box.write({ "node_modules/.bin/new": "#!/bin/sh\n" });
  Deno.renameSync(box.path("node_modules/.bin/new"), box.path("node_modules/.bin/tsc"));
  const agent = await withWorkers(box);
  const text = "export async function f() {\n  await 1;\n  debugger;\n}\n";
  assertSilent(await agent.write("src/new.ts", text));
  await settled(box);
  box.write({ "src/new.ts": `\n${text}` });
  const { advise } = await agent.shell("ls");
  assert.match(advise, /2 lint findings.*\nsrc\/new.ts:3: error: .*\nsrc\/new.ts:4: warning: /);
  assertSilent(await agent.shell("ls"));
});
