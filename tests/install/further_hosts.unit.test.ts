import assert from "node:assert/strict";
import { describeUnguarded } from "../../install/doctor/registration.ts";
import { currentProfile, hookCommand, TARGETS } from "../../install/targets.ts";
import { isOurHandler } from "../../src/hosts/setup/registration.ts";
import { parseJsonWithComments } from "../../src/platform/jsonc.ts";
import { Home, snapshot } from "../support/installing.ts";
import { IS_WINDOWS } from "../support/systems.ts";

const SETTINGS = "~/.gemini/settings.json";
const [claude, , copilot, gemini] = TARGETS;

const AS_PEOPLE_SAVE_THEM = [
  `{\n  "ui": {} // mine, "quoted"\n}\n`,
  `// head\r\n{\r\n\t"url": "http://x" /* a, b */\r\n\t// last\r\n}`,
  `{\n  // nothing yet\n}\n`,
  `{ /* nothing */ }`,
  `{ "a": 1 // one line\n}`,
  `{\n  "hooks": {\n    // none\n  }\n}\n`,
  `{\n  "hooks": {\n    "BeforeTool": [\n      { "hooks": [{ /* own */ "type": "command", "command": "x" }] } // keep\n    ],\n    "AfterTool": [ /* later */ ]\n  }\n}\n`,
];

Deno.test("Copilot and Gemini are remembered, and come out byte for byte, comments and all", async () => {
  for (const text of [undefined, ...AS_PEOPLE_SAVE_THEM]) {
    using home = new Home(text && { [SETTINGS]: text });
    const before = snapshot(home.home);
    await home.install({ copilot: true, gemini: true });
    assert.deepEqual((await home.install()).changes.steps, []);
    const { command, timeout } =
      parseJsonWithComments(home.read(SETTINGS)).hooks.AfterAgent[0].hooks[0];
    const ending = IS_WINDOWS ? "gemini; exit 0" : "gemini || exit 1";
    assert.deepEqual([command.replace(/.* hook /, ""), timeout], [ending, 600_000]);
    await home.install({ copilot: false });
    assert.ok(!home.exists("~/.copilot"));
    await home.uninstall();
    assert.deepEqual(snapshot(home.home), before);
  }
});

Deno.test("a file that its host cannot read is refused", async () => {
  for (
    const files of [{ [SETTINGS]: `{ "a": 1, }` }, { [SETTINGS]: "// only" }, {
      "~/.copilot/hooks/clawback.json": "{} // no",
    }]
  ) {
    using home = new Home(files);
    await assert.rejects(
      home.install({ copilot: true, gemini: true }),
      /json:1: [^]*Nothing was changed/,
    );
  }
});

Deno.test("each one's folder is found, mentioned if unguarded, and given a command for its shell", () => {
  using home = new Home({ "~/elsewhere/.gemini/x": "" });
  const machine = home.machine("linux", {
    GEMINI_CLI_HOME: home.path("~/elsewhere"),
    PATH: "/none",
  });
  const mentions = [copilot, gemini].flatMap((target) =>
    describeUnguarded(currentProfile(target, machine), machine)
  );
  assert.deepEqual(mentions.map(({ message }) => message), ["Gemini CLI is not guarded"]);
  const command = hookCommand(copilot, ["C:/A B/clawback.exe"], home.machine("windows"));
  assert.equal(command, "& 'C:/A B/clawback.exe' hook copilot; exit 0");
  assert.ok(isOurHandler({ command }));
});

Deno.test("Git Bash is found from either of Git's own programs", () => {
  const programs = ["cmd/git.exe", "mingw64/bin/git.exe", "bin/bash.exe"];
  using home = new Home(Object.fromEntries(programs.map((name) => [`~/Git/${name}`, ""])));
  for (const folder of ["cmd", "mingw64/bin"]) {
    const machine = home.machine("windows", { PATH: home.path(`~/Git/${folder}`) });
    assert.deepEqual(claude.shells("", machine), [
      { name: "bash", path: home.path("~/Git/bin/bash.exe") },
    ]);
  }
});
