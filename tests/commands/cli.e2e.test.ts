import assert from "node:assert/strict";
import { Agent } from "../support/agent.ts";
import { PRODUCT, ROOT, Sandbox } from "../support/sandbox.ts";

Deno.test("every command has help, and the manual covers each option", async () => {
  using box = new Sandbox({}, { git: false });
  const overview = await box.clawback(["--help"]);
  const names = [...overview.stdout.matchAll(/^ {2}(\w+) /gm)].map((match) => match[1]);
  assert.ok(names.includes("install") && !names.includes("deliver"));
  const manual = Deno.readTextFileSync(`${ROOT}/docs/commands.md`);
  for (const name of names) {
    const { code, stdout } = await box.clawback([name, "--help"]);
    assert.equal(code, 0);
    assert.match(stdout, new RegExp(`Usage: clawback ${name}`));
    const section = manual.split(/^## /m).find((each) => each.startsWith(`${name}\n`));
    assert.ok(section, `docs/commands.md lacks ${name}`);
    for (const [, option] of stdout.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)/gm)) {
      assert.ok(section.includes(option), `docs/commands.md lacks ${name} ${option}`);
    }
  }
  assert.match((await box.clawback(["--version"])).stdout, /^clawback \d+\.\d+\.\d+ \(deno \d/);
});

Deno.test("a typo gets a suggestion, and an exit code that no host takes for a block", async () => {
  using box = new Sandbox({}, { git: false });
  for (
    const [args, message] of [
      [["isntall"], /Did you mean "install"/],
      [["log", "--limt", "3"], /Did you mean "--limit"/],
      [["log", "--limit"], /--limit needs a value/],
      [["log", "--limit", "many"], /whole number/],
      [["log", "--json=yes"], /takes no value/],
      [["version", "now"], /"now" was not expected/],
      [["constructor"], /no command "constructor"/],
    ]
  ) {
    const { code, stdout, stderr } = await box.clawback(args);
    assert.deepEqual([code, stdout], [64, ""]);
    assert.match(stderr, message);
  }
});

Deno.test("colour is for terminals, and not under NO_COLOR", async () => {
  using box = new Sandbox({}, { git: false });
  const onTerminal = ["script", "-qec", `${PRODUCT.join(" ")} --help`, "/dev/null"];
  const isColored = async (command, NO_COLOR) =>
    (await box.run(command, { env: { NO_COLOR } })).stdout.includes("\x1b[1m");
  assert.equal(await isColored(onTerminal, ""), true);
  assert.equal(await isColored(onTerminal, "1"), false);
  assert.equal(await isColored([...PRODUCT, "--help"], ""), false);
});

Deno.test("config shows each value's source, hides the webhook's secrets and fails on a mistake", async () => {
  using box = new Sandbox({ ".clawback.jsonc": `{\n"strictInfra": true,\n"hoks": {}\n}` });
  box.configure({ webhook: { url: "https://example.com/s3cret", headers: { Key: "s3cret" } } });
  const { code, stdout } = await box.clawback(["config"], { env: { CLAWBACK_MODE: "audit" } });
  assert.equal(code, 1);
  assert.match(stdout, /^mode +audit +CLAWBACK_MODE$/m);
  assert.match(stdout, /^strictInfra +true +\.clawback\.jsonc:2$/m);
  assert.match(stdout, /\.clawback\.jsonc:3: "hoks" is no setting\. Did you mean "hooks"\?/);
  const json = (await box.clawback(["config", "--json"])).stdout;
  assert.deepEqual(JSON.parse(json).sources.mode, ["default"]);
  assert.doesNotMatch(stdout + json, /s3cret/);
});

Deno.test("a config mistake is told to the user once, and the guard still guards", async () => {
  using box = new Sandbox({ "~/.clawback/config.jsonc": `{"hooks": {"protect-files": "of"}}` });
  box.write({ ".env": "KEY=mine\n" });
  const agent = new Agent(box);
  const [first, second] = [await agent.write(".env", "A"), await agent.write(".env", "A")];
  assert.match(first.warn, /config\.jsonc:1: .* Did you mean "off"/);
  assert.deepEqual([second.warn, second.block], [undefined, first.block]);
  assert.match(first.block, /env-file/);
});

Deno.test("a project's patterns hold at once, and its checks after trust", async () => {
  const team = { protectedPaths: ["db/"], extraChecks: [{ name: "unit", command: ["true"] }] };
  using box = new Sandbox({ "a [b]/.clawback.jsonc": JSON.stringify(team) });
  const cwd = box.path("a [b]");
  const reply = await new Agent(box).ask("Write", { file_path: "db/x.sql" }, { cwd });
  assert.match(reply.block, /protected-path/);
  assert.match(reply.warn, /run "clawback trust"/);
  assert.match((await box.clawback(["trust"], { cwd })).stdout, /unit: \["true"\]/);
  assert.equal((await box.clawback(["config"], { cwd })).code, 0);
  await box.clawback(["trust", "--revoke"], { cwd });
  assert.equal((await box.clawback(["config"], { cwd })).code, 1);
});

Deno.test("the opt-in guards are off until chosen", async () => {
  using box = new Sandbox();
  const agent = new Agent(box);
  const jsx =
    `export const A = () => <p className="overflow-hidden"><i className="absolute" /></p>;\n`;
  const replies = async (name) => [
    (await agent.ask("Read", { file_path: "~/.ssh/id_rsa" })).block,
    (await agent.write(".husky/pre-commit", "")).block,
    (await agent.write(name, jsx)).advise,
  ];
  assert.deepEqual(await replies("a.tsx"), [undefined, undefined, undefined]);
  box.configure({ hooks: { "read-guard": "block", "ui-guard": "warn" }, strictInfra: true });
  assert.match((await replies("b.tsx")).join("\n"), /credentials.*\n.*infra-file.*\n.*b\.tsx:1: /);
  assert.equal((await agent.write("b.tsx", `// Same pitfall\n${jsx}`)).advise, undefined);
});
