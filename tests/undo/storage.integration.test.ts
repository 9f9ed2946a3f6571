import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { fingerprint } from "../../src/platform/text.ts";
import { prune } from "../../src/undo/retention.ts";
import { Agent } from "../support/agent.ts";
import { filesBelow } from "../support/leaks.ts";
import { PRODUCT, ROOT, Sandbox } from "../support/sandbox.ts";
import { contents, lines, listed, project, turn, undo } from "../support/undoing.ts";

const DAY_MS = 24 * 3_600_000;

Deno.test("an undo that is killed at any step loses nothing, and can be run again", async () => {
  using box = project({ "merged": lines(), "swap": "file\n" });
  box.write({ "forced": "mine\n" });
  await turn(
    box,
    "sed -i 's/line 1$/changed 1/' merged; echo x > forced; rm swap; mkdir swap; echo y > swap/in",
  );
  box.write({ "merged": lines(1, 9), "forced": "a later edit\n" });
  const copy = (from, to) =>
    box.run(["sh", "-c", 'rm -rf "$2" && cp -a "$1" "$2"', "-", from, to], { cwd: "/" });
  const folders = [box.project, box.state].map((folder, i) => [folder, `${box.root}/copy-${i}`]);
  for (const [folder, spare] of folders) await copy(folder, spare);
  const script = [
    Deno.execPath(),
    "run",
    "-A",
    "--no-check",
    "--cached-only",
    `--config=${ROOT}/deno.json`,
    `${ROOT}/tests/support/killed_undo.ts`,
  ];
  const env = { DENO_DIR: Deno.env.get("DENO_DIR") ?? `${ROOT}/.tools/cache/deno` };
  const isKept = (text) =>
    [box.project, `${box.state}/undo`].flatMap(filesBelow).some((path) =>
      Deno.readTextFileSync(path) === text
    );

  let kills = 0;
  for (; (await box.run([...script, String(kills + 1)], { env })).code !== 0; kills++) {
    assert.ok(kills < 30 && ["a later edit\n", lines(1, 9), "y\n"].every(isKept), `kill ${kills}`);
    await undo(box, ["--force"]);
    assert.deepEqual(Object.keys(contents(box.project)).sort(), ["forced", "merged", "swap"]);
    assert.deepEqual(["forced", "merged", "swap"].map(box.read), ["mine\n", lines(9), "file\n"]);
    for (const [folder, spare] of folders) await copy(spare, folder);
  }
  assert.ok(kills >= 8, `only ${kills} steps`);
});

Deno.test("a restore point of the first format opens", async () => {
  using box = project({ "a.txt": "wrecked\n" });
  const stored = JSON.parse(Deno.readTextFileSync(`${ROOT}/tests/fixtures/restore_point_1.json`));
  for (const [name, { text, base64 }] of Object.entries(stored)) {
    const path = `~/.clawback/undo/${name.replace("{fingerprint}", fingerprint(box.project))}`;
    box.write({
      [path]: text?.replaceAll("{project}", box.project) ?? Buffer.from(base64, "base64"),
    });
  }
  await undo(box);
  assert.deepEqual([box.read("a.txt"), box.git("show", "stash:a.txt")], ["mine\n", "stashed"]);
});

Deno.test("points go by age and by size, and only the user's file says when", async () => {
  using box = project({ ".clawback.jsonc": `{ "undo": { "retentionDays": 0 } }`, a: "", b: "" });
  const agent = new Agent(box);
  for (const name of ["a", "b"]) await turn(box, `head -c 900000 /dev/urandom > ${name}`, agent);
  const left = async (config, days) => {
    box.write({ "~/.clawback/config.jsonc": config });
    await prune(box.machine(), Date.now() + days * DAY_MS);
    return (await listed(box)).flatMap(({ files }) => files);
  };
  assert.deepEqual(await left("{}", 6), ["b", "a"]);
  assert.deepEqual(await left(`{ "undo": { "retentionDays": "30" } }`, 8), ["b", "a"]);
  assert.deepEqual(await left(`{ "undo": { "maxMegabytes": 1 } }`, 0), ["b"]);
  assert.deepEqual(await left("{}", 8), []);
});

Deno.test("on a full disk the guard asks, and undo changes nothing until there is room", {
  ignore: Deno.build.os !== "linux",
}, async () => {
  using box = new Sandbox({ "a": "0\n" });
  box.write({ "mine": "m\n", "notes": "n\n" });
  const event = (hook_event_name, command, tool_use_id) => {
    const call = command && { tool_name: "Bash", tool_input: { command }, tool_use_id };
    const payload = { session_id: "s", cwd: box.project, hook_event_name, prompt: "Go.", ...call };
    return `echo '${JSON.stringify(payload)}' | "$@" hook claude`;
  };
  const script = [
    "mkdir ~/.clawback; mount -t tmpfs -o size=2m full ~/.clawback || exit",
    event("UserPromptSubmit"),
    event("PreToolUse", "./tool", "1"),
    "rm mine; echo 1 > a",
    event("PostToolUse", "./tool", "1"),
    "cat /dev/zero > ~/.clawback/filler 2> /dev/null",
    event("PreToolUse", "rm notes", "2"),
    event("Stop"),
    event("UserPromptSubmit"),
    `"$@" undo; echo "full $? $(cat a)"; rm ~/.clawback/filler`,
    event("UserPromptSubmit"),
    `"$@" undo; echo "room $?"`,
  ].join("\n");
  const { stdout, stderr } = await box.run([
    "unshare",
    "-rm",
    "sh",
    "-c",
    script,
    "sh",
    ...PRODUCT,
  ]);
  assert.match(stdout, /copying failed.*full 1 1.*room 0/s, stdout + stderr);
  assert.deepEqual(["a", "mine"].map(box.read), ["0\n", "m\n"]);
});
