// The state folder is laid out here as the first release left it in the middle of a turn.
import assert from "node:assert/strict";
import { fingerprint } from "../../src/platform/text.ts";
import { Agent } from "../support/agent.ts";
import { assertBlocked, pythonProject } from "../support/gate.ts";
import { leaksIn, SECRET } from "../support/leaks.ts";

const jsonLines = (...rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
const entry = (command) => ({
  v: 1,
  time: new Date().toISOString(),
  host: "claude",
  session: "old",
  project: "/p",
  event: "before-tool",
  command,
});

async function leaveOldState(box, isPacked) {
  const cache = `${box.state}/caches/gate-project-${fingerprint(box.project)}`;
  const session = `${box.state}/sessions/claude-old-${fingerprint("old")}`;
  const segment = `${new Date().toISOString().slice(0, 10)}.000.jsonl`;
  Deno.mkdirSync(`${cache}/objects`, { recursive: true });
  const env = {
    GIT_OBJECT_DIRECTORY: `${cache}/objects`,
    GIT_ALTERNATE_OBJECT_DIRECTORIES: box.path(".git/objects"),
    GIT_INDEX_FILE: `${box.root}/index`,
  };
  const snapshot = `echo orphan ${SECRET} | git hash-object -w --stdin >&2
    git -c core.bigFileThreshold=${isPacked ? 1 : "1m"} add -A && git write-tree`;
  const tree = (await box.run(["sh", "-c", snapshot], { env })).stdout.trim();
  const [at, head] = [Date.now(), box.git("rev-parse", "HEAD")];
  const files = [{ path: box.path("secrets.prod.yaml"), mark: "aa" }, {
    path: box.path("b.py"),
    mark: "bb",
  }];
  const entries = jsonLines(entry("ls"), entry(`SECRETKEY=${SECRET} ./run`));
  box.write({
    [`${cache}/copy/project/secrets.py`]: SECRET,
    [`${cache}/live-cache/mypy/secrets.data.json`]: SECRET,
    [`${cache}/results/${tree}-0.json`]: SECRET,
    [`${session}/turn.json`]: JSON.stringify({
      v: 1,
      began: at,
      heads: { [box.project]: head },
      baselines: { [box.project]: { tree, since: at, seen: { tree, at, head } } },
    }),
    [`${session}/activity.jsonl`]: jsonLines({
      v: 1,
      phase: "end",
      tool: "edit",
      call: "1",
      at: 1,
      files,
    }),
    [`${session}/versions/aa`]: SECRET,
    [`${session}/versions/bb`]: "b = 1\n",
    [`${box.state}/journal/${segment}`]: entries,
    [`${box.state}/outbox/${fingerprint("url")}/${segment}`]: entries,
  });
  return session;
}

for (const isPacked of [false, true]) {
  const kind = isPacked ? "packed" : "loose";
  Deno.test(`any first hook removes old secrets, and the turn is still judged (${kind})`, async () => {
    using box = pythonProject({ "config/secrets.prod.yaml": "a: 1\n" });
    box.write({
      "b.py": "print(users)\n",
      "client_secret_1.json": `"${SECRET}"\n`,
      "config/secrets.prod.yaml": `a: ${SECRET}\n`,
    });
    const session = await leaveOldState(box, isPacked);
    assert.ok(
      leaksIn(box).some((path) => isPacked ? path.endsWith(".pack") : /objects/.test(path)),
    );

    await new Agent(box).ask("Read", { file_path: box.path("a.py") });
    assert.deepEqual(leaksIn(box), []);
    assert.ok(box.exists(`${session}/versions/bb`));
    const { stdout } = await box.clawback(["log", "--json"]);
    const commands = stdout.trim().split("\n").flatMap((line) => JSON.parse(line).command ?? []);
    assert.deepEqual(commands, ["ls", "SECRETKEY=[redacted] ./run"]);

    const agent = new Agent(box, { session: "old" });
    await agent.write("b.py", "print(users)\nprint(agents)\n");
    await agent.write("new.py", "n = 1\n");
    const reply = await agent.stop();
    assertBlocked(reply, "b.py:2");
    assert.doesNotMatch(reply.block, /baseline/);
    assert.deepEqual(leaksIn(box), []);
  });
}
