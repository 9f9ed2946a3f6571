import assert from "node:assert/strict";
import { desktopNotifier, showOnDesktop, TOAST_SCRIPT } from "../../src/platform/notify.ts";
import { Agent } from "../support/agent.ts";
import { eventually } from "../support/eventually.ts";
import { CONDA_BIN, Sandbox } from "../support/sandbox.ts";

const NOTICE = { title: `a'"$(b)`, body: "<b>&" };
const IDLE = { notification_type: "idle_prompt" };

/** A notifier that records its arguments, then stays until the sandbox is gone. */
function desktop() {
  const script =
    `#!/bin/sh\necho "$@" > ~/t; mv ~/t ~/shown\nwhile [ -e ~/shown ]; do sleep 0.2; done\n`;
  const box = new Sandbox({ "~/bin/notify-send": script });
  box.addToPath(box.path("~/bin"));
  box.env.DISPLAY = ":0";
  return box;
}

Deno.test("a notification names the project, and the hook does not wait for it", async () => {
  using box = desktop();
  assert.equal((await new Agent(box).send("Notification", IDLE)).raw, undefined);
  await eventually(() => box.exists("~/shown"));
  assert.match(box.read("~/shown"), /-- Claude Code in project The agent is waiting for you/);
});

Deno.test("with no desktop the terminal is told, but not in a headless run", async () => {
  using box = new Sandbox();
  assert.deepEqual((await new Agent(box).send("Notification", IDLE)).raw, {
    terminalSequence: "\x1b]9;Claude Code in project: The agent is waiting for you.\x07\x07",
  });
  const headless = new Agent(box, { env: { CLAUDE_CODE_ENTRYPOINT: "sdk-cli" } });
  assert.equal((await headless.send("Notification", IDLE)).raw, undefined);
});

Deno.test("Codex notifies at the end of a person's turn, and not under exec", async () => {
  using box = desktop();
  const sessionFrom = (source) => {
    box.write({
      "~/rollout": `${JSON.stringify({ type: "session_meta", payload: { source } })}\n`,
    });
    return new Agent(box, { host: "codex", transcript: box.path("~/rollout") });
  };
  await sessionFrom("exec").send("PermissionRequest");
  await sessionFrom("cli").stop();
  await eventually(() => box.exists("~/shown"));
  assert.match(box.read("~/shown"), /Codex in project The agent is waiting for you/);
});

Deno.test("on each system the text is passed as data", () => {
  const programs = ["osascript", "powershell.exe", "notify-send"];
  using box = new Sandbox(Object.fromEntries(programs.map((name) => [`bin/${name}`, "#!/bin/sh"])));
  const on = (os, env) =>
    desktopNotifier(NOTICE, box.machine(os, { PATH: box.path("bin"), ...env }));
  assert.deepEqual(on("darwin").args.slice(-3), ["--", NOTICE.title, NOTICE.body]);
  assert.equal(on("windows").env.CLAWBACK_TITLE, NOTICE.title);
  assert.ok(!on("windows").args.join().includes(NOTICE.title));
  assert.match(on("linux", { WSL_DISTRO_NAME: "Debian" }).program, /powershell\.exe$/);
  assert.equal(on("linux", { DISPLAY: ":0" }).args.at(-1), "&#60;b&#62;&#38;");
  assert.equal(on("darwin", { SSH_CONNECTION: "x" }), undefined);
});

Deno.test("a toast is waited for, and the terminal is told where nothing may have shown", async () => {
  using box = new Sandbox({
    "works/powershell.exe": "#!/bin/sh\n",
    "works/osascript": "#!/bin/sh\n",
    "fails/powershell.exe": "#!/bin/sh\nexit 1\n",
  });
  const isShown = (os, folder) =>
    showOnDesktop(NOTICE, box.machine(os, { PATH: box.path(folder) }));
  assert.equal(await isShown("windows", "works"), true);
  assert.equal(await isShown("windows", "fails"), false);
  assert.equal(await isShown("darwin", "works"), false);
});

Deno.test("the toast script is valid PowerShell", async () => {
  using box = new Sandbox({}, { git: false });
  const check = "$e = $null; [void][Management.Automation.Language.Parser]::ParseInput(" +
    "$env:SCRIPT, [ref]$null, [ref]$e); $e.Count";
  const { stdout } = await box.run([`${CONDA_BIN}/pwsh`, "-NoProfile", "-Command", check], {
    env: { SCRIPT: TOAST_SCRIPT, DOTNET_ROOT: `${CONDA_BIN}/../lib/dotnet` },
  });
  assert.equal(stdout.trim(), "0");
});
