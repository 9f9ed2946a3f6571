import assert from "node:assert/strict";
import { MAX_COMMAND_LENGTH } from "../../src/shell/limits.ts";
import { Sandbox } from "../support/sandbox.ts";
import { guardIn } from "../support/shell.ts";

const nested = (open, close, times, core = "true") =>
  open.repeat(times) + core + close.repeat(times);

Deno.test("a heredoc of 5 MB is ordinary, and what follows it is still judged", async () => {
  using box = new Sandbox();
  const guard = guardIn(box);
  const row = `rm -rf / "it's" (data) $x\n`;
  const body = row.repeat((5 << 20) / row.length);
  await guard.allows(`cat > data.txt <<'EOF'\n${body}EOF`);
  await guard.denies("force-push", `cat > data.txt <<EOF\n${body}EOF\ngit push -f`);
  await guard.denies("env-file", `tee .env <<'EOF'\n${body}EOF`);
  await guardIn(box, { shell: "powershell" }).allows(`@'\n${body}'@ | Set-Content data.txt`);
});

Deno.test("large data in inline code or for a database is ordinary", async () => {
  using box = new Sandbox();
  await guardIn(box).allows(
    `python3 - <<'EOF'\nrows = [\n${`  {"id": 1, "tags": ["a", "b"]},\n`.repeat(30_000)}]\nEOF`,
    `psql <<'EOF'\n${"insert into t values (1, 'drop table t');\n".repeat(30_000)}EOF`,
    "mkdir -p out/a && echo done > out/a/b.txt\n".repeat(1000),
    `for i in {1..100000}; do for j in {1..100000}; do echo $i$j; done; done`,
  );
});

Deno.test("deep nesting of any kind is denied, with that reason", async () => {
  using box = new Sandbox();
  const deep = [
    ["posix", nested("echo $(", ")", 5000)],
    ["posix", nested(`echo "$(`, `)"`, 5000)],
    ["posix", nested("$(", "", 1_000_000)],
    ["posix", nested("echo $(", ")", 200)],
    ["posix", nested("cat <(", ")", 5000)],
    ["posix", nested("( ", " )", 5000)],
    ["posix", nested("{ ", "; }", 5000)],
    ["posix", nested("if true; then ", "; fi", 5000)],
    ["posix", `echo ${nested("${a:-", "}", 5000)}`],
    ["posix", nested("sudo ", "", 5000)],
    ["posix", nested("eval ", "", 5000)],
    ["posix", `python3 -c '${nested("f(", ")", 5000)}'`],
    ["powershell", nested("$(", ")", 5000)],
    ["powershell", nested("& { ", " }", 5000)],
  ];
  for (const [shell, command] of deep) {
    const harm = await guardIn(box, { shell }).harm(command);
    assert.match(harm, /is nested more than 100 deep/, command.slice(0, 40));
  }
});

Deno.test("nesting beyond real use is still seen through", async () => {
  using box = new Sandbox();
  await guardIn(box).denies("force-push", nested("echo $(", ")", 40, "git push -f"));
  await guardIn(box).allows(nested("echo $(", ")", 40));
});

Deno.test("a command too long, or one that explodes, is denied with that reason", async () => {
  using box = new Sandbox();
  const guard = guardIn(box);
  assert.match(await guard.harm(`echo ${"a".repeat(MAX_COMMAND_LENGTH)}`), /longer than 32 MB/);
  assert.match(await guard.harm(`a=aaaa; ${"a=$a$a; ".repeat(40)}`), /expands to more than/);
  const names = Array.from({ length: 20_001 }, (_, i) => `file${i}`).join(" ");
  assert.match(await guard.harm(`rm ${names}`), /names more than 20000 paths/);
  await guard.allows(`echo ${names}`, `rm ${"file ".repeat(50_000)}`);
  const doubling = Array.from({ length: 30 }, (_, i) => `f${i + 1}() { f${i}; f${i}; }`).join("; ");
  assert.match(await guard.harm(`${doubling}; f30`), /more than 200000 steps/);
});

Deno.test("with too-large off, what was read before the limit is still judged", async () => {
  using box = new Sandbox();
  const guard = guardIn(box, { config: { rules: { "too-large": "off" } } });
  const rules = await guard.rules(`git push -f; ${nested("sudo ", "", 500)}`);
  assert.ok(rules.includes("force-push"));
});

Deno.test("a broken command is judged as far as it can be read", async () => {
  using box = new Sandbox();
  await guardIn(box).allows("", " \n", "echo 'open", "if", "a | | b", "cat <<EOF", "\0", ")");
  await guardIn(box).denies("force-push", "git push -f\necho 'open", "git push -f\nfi");
});
