// Managed hooks under the real CLIs, with a private /etc.
import assert from "node:assert/strict";
import { ManagedBox, ON_LINUX } from "../support/managed.ts";
import { driveClaude } from "../support/drive_claude.ts";
import { driveCodex } from "../support/drive_codex.ts";
import { NODE_MODULES } from "../support/sandbox.ts";

const COMMAND = "echo broken > package-lock.json";
const HOSTS = {
  claude: {
    drive: driveClaude,
    step: { tool: "Bash", input: { command: COMMAND } },
    args: ["--allowedTools", "Bash"],
    asTrusted: [],
    switchOff: { "~/.claude/settings.json": `{ "disableAllHooks": true }` },
  },
  codex: {
    drive: driveCodex,
    step: { shell: COMMAND, login: false },
    args: ["--sandbox", "danger-full-access"],
    asTrusted: ["--dangerously-bypass-hook-trust"],
    switchOff: { "~/.codex/config.toml": "[features]\nhooks = false\n" },
  },
};
const theirHook = (box) => ({ hooks: [{ type: "command", command: `touch ${box.root}/theirs` }] });

for (const [name, { drive, step, args, asTrusted, switchOff }] of Object.entries(HOSTS)) {
  Deno.test(
    `${name}: managed hooks handle each event once, and a user cannot switch them off`,
    ON_LINUX,
    async () => {
      using box = new ManagedBox({ "package-lock.json": "{}\n" });
      const settings = JSON.stringify({ hooks: { Stop: [theirHook(box)] } });
      box.write({
        "~/cli": `#!/bin/sh\nexec ${box.enter} ${NODE_MODULES}/.bin/${name} "$@"\n`,
        "~/../etc/claude-code/managed-settings.json": settings,
        "~/../etc/codex/hooks.json": settings,
      });
      const play = async (more) => {
        const earlier = (await box.journal()).length;
        const { home, project: cwd, env } = box;
        const options = { bin: box.path("~/cli"), home, cwd, env, timeoutMs: 240_000 };
        const result = await drive({
          ...options,
          steps: [step, { say: "Done." }],
          args: [...args, ...more],
        });
        assert.equal(result.code, 0, result.stderr);
        assert.equal(box.read("package-lock.json"), "{}\n");
        const events = (await box.journal()).slice(earlier).map(({ event }) => event);
        assert.deepEqual(
          events.filter((event) => event !== "session-end"),
          ["session-start", "prompt", "before-tool", "stop"],
        );
      };
      for (const flag of ["--with-codex", "--managed"]) {
        const { code, stderr } = await box.clawback(["install", flag]);
        assert.equal(code, 0, stderr);
      }
      await play(asTrusted);
      assert.ok(box.exists("~/../theirs"));
      box.write(switchOff);
      await play([]);
    },
  );
}
