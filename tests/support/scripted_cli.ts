// What the drivers of the real agent CLIs share: a scripted model on loopback, and one run of a CLI.
// `./dev test` supplies the network isolation.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import process from "node:process";
import { json } from "node:stream/consumers";

/** Answered after the script ends. This bounds a stop hook that never yields. */
const SPARE_REQUESTS = 10;

export const eventStream = (events) =>
  events.map((event) =>
    `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`
  ).join("");

/**
 * `answer(path, request, nextStep)` returns an event stream as text, a JSON body, or nothing for 404.
 * A request for which it takes a step is one of the agent's own loop, and lands in `requests`.
 */
export async function serveModel(steps, answer) {
  const requests = [];
  const server = createServer(async (incoming, outgoing) => {
    const send = (status, body) => {
      const isStream = typeof body === "string";
      outgoing.writeHead(status, {
        "content-type": isStream ? "text/event-stream" : "application/json",
      });
      outgoing.end(isStream ? body : JSON.stringify(body));
    };
    if (incoming.method !== "POST") return send(404, {});
    try {
      const request = await json(incoming);
      const nextStep = () => {
        const n = requests.push(request);
        if (n > steps.length + SPARE_REQUESTS) throw new Error("the script ran out of steps");
        return { n, ...steps[n - 1] ?? { say: "(end of script)" } };
      };
      const body = answer(incoming.url.split("?")[0], request, nextStep);
      send(body ? 200 : 404, body ?? {});
    } catch (error) {
      send(400, { error: { type: "invalid_request_error", message: error.message } });
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    requests,
    url: `http://127.0.0.1:${server.address().port}`,
    [Symbol.dispose]() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** With no variable but those given. `code` is null when the CLI had to be killed after `timeoutMs`. */
export async function runCli({ bin, home, cwd, env, timeoutMs = 60_000 }, args, moreEnv, stdin) {
  const child = spawn(bin, args, {
    cwd,
    env: { PATH: "/usr/local/bin:/usr/bin:/bin", ...moreEnv, ...env, HOME: home },
    stdio: [stdin === undefined ? "ignore" : "pipe", "pipe", "pipe"],
    detached: true, // its own process group, so that a timeout ends its children too
  });
  child.stdin?.on("error", () => {}).end(stdin);
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  }
  const timer = setTimeout(() => {
    output.stderr += `\nKilled after ${timeoutMs} ms.\n`;
    try {
      process.kill(-child.pid, "SIGKILL");
    } catch { /* already gone, and a descendant holds the pipes */ }
    child.stdout.destroy();
    child.stderr.destroy();
  }, timeoutMs);
  const [code] = await once(child, "close").finally(() => clearTimeout(timer));
  return { code, ...output };
}
