import assert from "node:assert/strict";
import { readReply } from "../support/agent.ts";
import { CODEX_HOOKS, commandsOf, SETTINGS, snapshot } from "../support/installing.ts";
import { Sandbox } from "../support/sandbox.ts";

Deno.test("install guards both hosts from an awkward folder, and uninstall undoes it", async () => {
  using box = new Sandbox({ [SETTINGS]: `{\r\n\t"model": "opus"\r\n}` }, { git: false });
  const before = snapshot(box.home);
  const env = { CLAWBACK_HOME: box.path(`~/Zoë's "state" $HOME`) };
  const installed = await box.clawback(["install", "--with-codex"], { env });
  assert.equal(installed.code, 0, installed.stderr);
  assert.match(installed.stdout, /trust/);

  const patch = "*** Begin Patch\n*** Add File: .env\n+A=1\n*** End Patch";
  for (
    const [file, tool_name, tool_input] of [
      [SETTINGS, "Write", { file_path: box.path(".env"), content: "" }],
      [CODEX_HOOKS, "apply_patch", { command: patch }],
    ]
  ) {
    const [command] = commandsOf(JSON.parse(box.read(file)), "PreToolUse");
    const payload = { hook_event_name: "PreToolUse", cwd: box.project, tool_name, tool_input };
    const options = { stdin: JSON.stringify(payload), env: { ...env, PATH: "/nowhere" } };
    assert.match(readReply(await box.run(["/bin/sh", "-c", command], options)).block, /\.env/);
  }

  const removed = await box.clawback(["uninstall", "--purge"], { env });
  assert.equal(removed.code, 0, removed.stderr);
  assert.deepEqual(snapshot(box.home), before);
});
