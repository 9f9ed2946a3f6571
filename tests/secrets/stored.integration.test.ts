// Nothing that the binary stores or tells the model holds a secret.
import assert from "node:assert/strict";
import { Agent } from "../support/agent.ts";
import {
  assertBlocked,
  GREET_TWO,
  prompted,
  pythonProject,
  typescriptProject,
} from "../support/gate.ts";
import { filesBelow, leaksIn, SECRET } from "../support/leaks.ts";
import { Sandbox } from "../support/sandbox.ts";

const each = (names, text) => Object.fromEntries(names.split(/\s+/).map((name) => [name, text]));

Deno.test("ignored and untracked secret files are linked, and the gate still judges", async () => {
  using box = typescriptProject({
    ".gitignore": "node_modules/\nsecrets.py\nconfig/\nsrc/secrets.ts\ndb.js\n",
    "src/uses.ts": `import { word } from "./secrets";\nexport const n: boolean = word;\n`,
  });
  box.write({
    ...each("secrets.py config/secrets.js", `x = "${SECRET}"\n`),
    ...each("client_secret_1.json secrets.prod.yaml terraform.tfstate.backup", `"${SECRET}"\n`),
    "src/secrets.ts": `export const word: string = "${SECRET}";\n`,
    "db.js": `module.exports = { password: "${SECRET}" };\n`,
  });
  const agent = await prompted(box);
  await agent.write("secrets.py", `y = "${SECRET}"\n`);
  Deno.symlinkSync("client_secret_1.json", box.path("linked.json"));
  await agent.write("linked.json", `["${SECRET}"]\n`);
  await agent.write("secrets.prod.yaml", `a: ${SECRET}\n`);
  await agent.write("src/greet.ts", GREET_TWO);
  assertBlocked(await agent.stop(), "src/main.ts:2");
  assert.deepEqual(leaksIn(box), []);
});

Deno.test("committed source with a secret's name is checked like any other", async () => {
  using box = pythonProject({ "secrets.py": "print(old)\n" });
  const agent = await prompted(box);
  await agent.write("secrets.py", "print(old)\nprint(new)\n");
  await agent.write("token.py", "print(other)\n");
  assertBlocked(await agent.stop(), "secrets.py:2", "token.py:1");
});

Deno.test("a finding that quotes a secret file reaches neither the journal nor the results", async () => {
  using box = pythonProject();
  const agent = await prompted(box);
  const { advise } = await agent.write("secrets.py", `print(${SECRET})\n`);
  assert.match(advise, /hunter2x/);
  assertBlocked(await agent.stop(), "secrets.py:1");
  assert.deepEqual(leaksIn(box).filter((path) => /journal|stops|results/.test(path)), []);
});

Deno.test("no login is copied where home is a repository", async () => {
  using box = pythonProject({}, { git: false });
  box.project = box.home;
  box.git("init", "-q");
  box.write({ "~/.kube/config": `committed ${SECRET}\n` });
  box.commit("Dotfiles");
  box.write(each(
    `.ssh/work .aws/config .aws/sso/cache/a.json .docker/config.json .config/gh/hosts.yml .npmrc
    .config/gcloud/a.db .claude/.credentials.json .codex/auth.json .cargo/credentials.toml .my.cnf
    .cache/huggingface/token .vault-token .m2/settings.xml .gnupg/private-keys-v1.d/a`,
    `${SECRET}\n`,
  ));
  const agent = await prompted(box);
  await agent.write(".docker/config.json", `"${SECRET}"\n`);
  await agent.write("project/a.py", "print(new)\n");
  assertBlocked(await agent.stop(), "project/a.py:1");
  assert.deepEqual(leaksIn(box), []);
});

Deno.test("commands are stored without their secrets, and for the owner alone", async () => {
  using box = new Sandbox();
  const agent = await prompted(box);
  const commands = [
    ...["secretKey", "encryptionKey", "serviceRoleKey", "passwordConfirm"]
      .map((name) => `curl -d '{"${name}":"${SECRET}"}' localhost`),
    `SECRETKEY=${SECRET} ./run`,
    `echo -n ${SECRET} | vercel env add API_TOKEN`,
    `echo ${SECRET} > token.txt`,
  ];
  for (const command of commands) await agent.ask("Bash", { command });
  await agent.stop();
  assert.deepEqual(leaksIn(box), []);
  const { stdout } = await box.clawback(["log", "--json"]);
  assert.ok(stdout.includes("echo -n [redacted] | vercel env add API_TOKEN"), stdout);
  const open = [
    box.state,
    ...filesBelow(`${box.state}/journal`),
    ...filesBelow(`${box.state}/sessions`),
  ]
    .filter((path) => Deno.statSync(path).mode & 0o077 && Deno.statSync(path).size > 0);
  assert.deepEqual(open, []);
});

Deno.test("gotchas.md is read only where it leads to a Markdown file of the project", async () => {
  using box = new Sandbox({
    ".gitignore": ".env\npasswords.md\n",
    "docs/lessons.md": "Mind the gap.\n",
    ...each(".env notes.txt passwords.md ~/diary.md", SECRET),
  });
  const briefingWith = async (target) => {
    Deno.symlinkSync(target, box.path("gotchas.md"));
    const { advise } = await new Agent(box).send("SessionStart", { source: "startup" });
    Deno.removeSync(box.path("gotchas.md"));
    return advise;
  };
  for (const target of [".env", "notes.txt", "passwords.md", "../diary.md", ".git/config"]) {
    assert.match(
      await briefingWith(target),
      /^(?![^]*hunter2x)[^]*gotchas\.md is left out/,
      target,
    );
  }
  assert.match(await briefingWith("docs/lessons.md"), /Mind the gap/);
});
