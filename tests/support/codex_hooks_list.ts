// Asks the real Codex what it makes of the hooks in a sandbox.
import { NODE_MODULES } from "./sandbox.ts";

/** Resolves to `{ hooks, warnings, errors }`, as `codex app-server` reports them. */
export async function listCodexHooks(box) {
  const child = new Deno.Command(`${NODE_MODULES}/.bin/codex`, {
    args: ["app-server"],
    cwd: box.project,
    env: box.env,
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  const requests = [
    { id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } },
    { method: "initialized" },
    { id: 2, method: "hooks/list", params: { cwds: [box.project] } },
  ];
  const input = child.stdin.getWriter();
  const timer = setTimeout(() => child.kill(), 60_000);
  try {
    const lines = requests.map((request) => `${JSON.stringify(request)}\n`);
    await input.write(new TextEncoder().encode(lines.join("")));
    let text = "";
    // Its input stays open until the reply, or it would exit without one.
    for await (const chunk of child.stdout.pipeThrough(new TextDecoderStream())) {
      text += chunk;
      const messages = text.split("\n").slice(0, -1).map((line) => JSON.parse(line));
      const reply = messages.find(({ id }) => id === 2);
      if (reply) return reply.result?.data[0] ?? { hooks: [], errors: [reply.error] };
    }
    return { hooks: [], errors: ["it exited without an answer"] };
  } finally {
    await input.close().catch(() => {});
    await child.status;
    clearTimeout(timer);
  }
}

/** Records trust as Codex does after a review, with the keys and hashes that it gave itself. */
export async function trustCodexHooks(box) {
  const { hooks, warnings } = await listCodexHooks(box);
  const table = ({ key, currentHash }) =>
    `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`;
  box.write({ "~/.codex/config.toml": hooks.map(table).join("") });
  return { hooks, warnings };
}
