// The real Claude Code in a real terminal, with keys pressed as a person would press them.
import assert from "node:assert/strict";
import { serveClaudeModel } from "../support/drive_claude.ts";
import { installed } from "../support/real_hosts.ts";
import { NODE_MODULES, PRODUCT, RUNTIME } from "../support/sandbox.ts";

const CALL = { tool: "Bash", input: { command: "echo ran | tee -a ran.txt" } };
const PATIENCE_MS = 90_000;

async function openTerminal(box, model, args) {
  box.configure({ deniedCommands: ["tee"], rules: { "denied-command": "ask" } });
  const settled = {
    hasCompletedOnboarding: true,
    bypassPermissionsModeAccepted: true,
    projects: { [box.project]: { hasTrustDialogAccepted: true } },
  };
  box.write({ "~/.claude.json": JSON.stringify(settled) });
  // Without IS_SANDBOX, Claude Code does not let root bypass permissions.
  const env = { ...model.env, IS_SANDBOX: "1" };
  const tmux = (...words) => box.run(["tmux", "-S", `${box.root}/tmux`, ...words], { env });
  await tmux(
    "new-session",
    "-d",
    "-x",
    "220",
    "-y",
    "60",
    `${NODE_MODULES}/.bin/claude`,
    "Go.",
    ...args,
  );
  const pid = (await tmux("display-message", "-p", "#{pane_pid}")).stdout.trim();
  const pause = () => new Promise((resolve) => setTimeout(resolve, 200));
  const shows = async (pattern) => {
    for (const end = Date.now() + PATIENCE_MS;; await pause()) {
      const screen = (await tmux("capture-pane", "-p", "-J")).stdout;
      if (pattern.test(screen) || Date.now() > end) return assert.match(screen, pattern), screen;
    }
  };
  return {
    shows,
    press: async (key) => (await pause(), tmux("send-keys", key)),
    async enter(text) {
      await tmux("send-keys", "-l", text);
      await shows(new RegExp(text.slice(-12)));
      await this.press("Enter");
    },
    async [Symbol.asyncDispose]() {
      await tmux("kill-server");
      // Its last hooks still write to the scratch home.
      const end = Date.now() + PATIENCE_MS;
      while (Date.now() < end && (await box.run(["kill", "-0", pid])).code === 0) await pause();
    },
  };
}

Deno.test("Claude Code shows the question in its dialog, and obeys yes and no", async () => {
  using box = await installed({});
  using model = await serveClaudeModel([CALL, { say: "First over." }, CALL, { say: "Last over." }]);
  await using terminal = await openTerminal(box, model, ["--allowedTools", "Bash"]);
  const dialog = /Clawback asks \(denied-command\)[^]*Do you want to proceed/;
  await terminal.shows(dialog);
  await terminal.press("Enter");
  await terminal.shows(/First over/);
  await terminal.enter("Once more.");
  await terminal.shows(dialog);
  await terminal.press("Escape");
  await terminal.shows(/Interrupted|rejected/);
  await terminal.enter("Leave it.");
  await terminal.shows(/Last over/);
  assert.equal(box.read("ran.txt"), "ran\n");
  assert.match((await box.clawback(["log"])).stdout, /answer.*: Yes[^]*answer.*: No/);
});

Deno.test("with permissions bypassed it shows a code, which works when typed after a !", async () => {
  using box = await installed({});
  // Only the binary has a path of its own to show.
  if (RUNTIME !== "binary") {
    box.write({ "~/bin/clawback": `#!/bin/sh\nexec ${PRODUCT.join(" ")} "$@"\n` });
    box.addToPath(box.path("~/bin"));
  }
  using model = await serveClaudeModel([CALL, { say: "First over." }, CALL, { say: "Last over." }]);
  await using terminal = await openTerminal(box, model, ["--dangerously-skip-permissions"]);
  const [line] = (await terminal.shows(/To let it through once[^]*First over/)).match(
    /\S*clawback allow \w+/,
  );
  await terminal.press("!");
  await terminal.enter(line);
  await terminal.shows(/Allowed once/);
  await terminal.shows(/Last over/);
  assert.equal(box.read("ran.txt"), "ran\n");
});
