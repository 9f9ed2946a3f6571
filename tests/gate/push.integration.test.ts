// The gate before a push or a pull request. The pushes are only asked about, never run.
import assert from "node:assert/strict";
import { startIn, stepsOf } from "../../src/shell/mod.ts";
import {
  assertSilent,
  assertWarned,
  contentsOf,
  GREET_TWO,
  prompted,
  pythonProject,
  typescriptProject,
} from "../support/gate.ts";
import { Sandbox } from "../support/sandbox.ts";

function withRemote(box) {
  box.git("init", "-q", "--bare", box.path("~/remote.git"));
  box.git("remote", "add", "origin", box.path("~/remote.git"));
  box.git("push", "-qu", "origin", "main");
  return box;
}

async function attended(box) {
  const agent = await prompted(box, { env: { CLAUDE_CODE_SESSION_ATTENDED: "1" } });
  return Object.assign(agent, { run: (command) => agent.ask("Bash", { command }) });
}

function assertAsked(reply, pattern) {
  assert.equal(reply.raw?.hookSpecificOutput?.permissionDecision, "ask", JSON.stringify(reply.raw));
  assert.match(reply.block, pattern);
}

const spellings = {
  "git push": ["HEAD"],
  "/usr/bin/git -C . -c a.b=c push -u origin +topic:main": ["topic"],
  "env A=1 timeout 9 sh -c 'g\\it \"push\" -o x origin HEAD~1:main'": ["HEAD~1"],
  'git push origin "$(git branch --show-current)"': ["HEAD"],
  "git -c alias.p=push p": ["HEAD"],
  "git up topic": ["topic"],
  "git ship 'a message'": ["HEAD"],
  "bash release.sh": ["HEAD"],
  "./release.sh": ["HEAD"],
  "git push --all": [],
  "gh pr create -t pr -b create --head me:topic": ["topic"],
  "gh -R a/b pr new": ["HEAD"],
  "glab mr create -s topic -b main": ["topic"],
  "git push --dry-run": undefined,
  "git push origin :old": undefined,
  "git push -d origin old": undefined,
  "git push --help": undefined,
  "git stash push": undefined,
  "echo git push": undefined,
  "ssh host git push": undefined,
  "gh pr view": undefined,
  "gh issue create -t pr": undefined,
};

Deno.test("a push is known in any spelling", async () => {
  using box = new Sandbox({ "release.sh": "#!/bin/sh\nset -e\ngit push\n" });
  box.git("config", "alias.up", "push origin");
  box.git("config", "alias.ship", '!f() { git commit -am "$1" && git push; }; f');
  for (const [text, sources] of Object.entries(spellings)) {
    const { steps } = await stepsOf({ text, shell: "posix" }, startIn(box.project, box.machine()));
    assert.deepEqual(steps.find(({ publishes }) => publishes)?.publishes.sources, sources, text);
  }
});

Deno.test("what the line would commit and push is checked, and nothing else", async () => {
  using box = withRemote(pythonProject());
  const agent = await attended(box);
  box.write({ "a.py": "print(own)\n", "b.py": "b = 2\n", "new.py": "print(fresh)\n" });
  const before = contentsOf(box.project);
  const lines = {
    "git push": undefined,
    "git add b.py && git commit -m x && git push": undefined,
    "git add -A; git commit -m x -- b.py; git push": undefined,
    "git commit -am x && git push": /1 new error:\na\.py:1/,
    "git switch -c topic && git add . && git commit -m x && git push -u origin topic": /2 new err/,
    "git checkout -b t; git add 'n*.py'; git commit -m x; git checkout main; git merge t; git push":
      /1 new error:\nnew\.py:1/,
    "echo 'a = 3' > fine.py && git add fine.py && git commit -m x && git push": undefined,
    "echo 'print(late)' > late.py && git add late.py && git commit -m x && git push": /late\.py:1/,
  };
  for (const [line, asks] of Object.entries(lines)) {
    const reply = await agent.run(line);
    if (asks) assertAsked(reply, asks);
    else assert.equal(reply.raw, undefined, line);
  }
  assertWarned(
    await agent.run("sed -i s/own/1/ a.py && git commit -am x && git push"),
    /could not check this push: .*`sed`/,
  );
  assert.deepEqual(contentsOf(box.project), before);
});

Deno.test("a commit is judged against what the remote has, or a pull request's target", async () => {
  using box = withRemote(pythonProject());
  const agent = await attended(box);
  box.git("switch", "-qc", "topic");
  box.write({ "a.py": "print(own)\n" });
  box.commit("Break");
  box.write({ "a.py": "a = 2\n" });
  assertAsked(await agent.run("git push origin topic"), /a\.py:1: F821/);
  box.git("push", "-q", "origin", "topic");
  box.write({ "a.py": "print(own)\nb = 1\n" });
  box.commit("More");
  assertSilent(await agent.run("git push origin topic"));
  assertAsked(await agent.run("gh pr create --fill"), /pull request would publish 1 new error/);
  box.configure({ hooks: { "stop-verify": "off" } });
  assertSilent(await agent.run("gh pr create --fill"));
});

Deno.test("on a first push, errors from before the turn are old", async () => {
  using box = pythonProject();
  const agent = await attended(box);
  assertSilent(await agent.run("git push origin main"));
  box.write({ "a.py": "print(own)\n" });
  assertAsked(await agent.run("git commit -am x && git push origin main"), /1 new error/);
  Deno.removeSync(box.path("~/bin/ruff"));
  assertWarned(await agent.run("git commit -am x && git push"), /could not check.*not installed/);
});

Deno.test("a push of a file that is too large to check goes through with a word", async () => {
  const big = "# padding\n".repeat(600_000);
  using box = withRemote(pythonProject({ "big.py": big }));
  const agent = await attended(box);
  box.write({ "big.py": `${big}print(own)\n`, "a.py": "a = 2\n" });
  assertSilent(await agent.run("git commit -m x a.py && git push"));
  const word = /could not check this push: big\.py has changed, but is over 5 MB/;
  assertWarned(await agent.run("git commit -am x && git push"), word);
  box.commit("Grow");
  assertWarned(await agent.run("git push"), word);
});

Deno.test("a broken caller and a file that is left out are both put to the user", async () => {
  using box = withRemote(typescriptProject());
  const agent = await attended(box);
  box.write({
    "src/greet.ts": `import { tax } from "./tax";\n${GREET_TWO}export const due = tax;\n`,
    "src/tax.ts": "export const tax = 1;\n",
  });
  const reply = await agent.run("git commit -am x && git push");
  assertAsked(reply, /leaves out src\/tax\.ts, which src\/greet\.ts needs/);
  assert.match(reply.block, /2 new errors:\nsrc\/greet\.ts:1: TS2307.*\nsrc\/main\.ts:2: TS2554/);
});

Deno.test("a file that is left out is named with no checker, and only if it is needed", async () => {
  using box = withRemote(
    new Sandbox({
      ".gitignore": "lib/\n",
      "app/a.py": "",
      "a.js": "",
      "src/lib.rs": "",
      "b.js": "",
    }),
  );
  const agent = await attended(box);
  const unneeded = { "notes.js": "", "app/scratch.py": "", "react.js": "", "b.ts": "" };
  box.write({ ...unneeded, "a.js": `// import "./notes";\nimport "react";\nimport "./b";\n` });
  assertSilent(await agent.run("git commit -am x && git push"));
  await agent.write("lib/hidden.js", "1;\n");
  box.write({
    "a.js": `require("./tax");\nimport "./look.css";\nimport "./lib/hidden.js";\n`,
    "app/a.py": "from . import rates\nfrom app.sums import add\n",
    "src/lib.rs": "pub mod cart;\n",
  });
  const needed = ["tax/index.js", "look.css", "app/rates.py", "app/sums.py", "src/cart.rs"];
  box.write(Object.fromEntries(needed.map((path) => [path, "\n"])));
  const { block } = await agent.run("git commit -am x && git push");
  assert.deepEqual(
    block.match(/(?<=leaves out )[^,]+/g).sort(),
    [...needed, "lib/hidden.js"].sort(),
  );
});

Deno.test("what a linter in the commit's own hook finds is left to that hook", async () => {
  const staged = (command) => JSON.stringify({ "lint-staged": { "*.py": command } });
  using box = withRemote(pythonProject({ "package.json": staged("ruff check --fix") }));
  const agent = await attended(box);
  const line = "git commit -am x && git push";
  box.write({ "a.py": "print(own)\n", ".husky/pre-commit": "npx lint-staged\n" });
  assertAsked(await agent.run(line), /1 new error/);

  box.write({ ".husky/_/pre-commit": `#!/bin/sh\n. "$(dirname "$0")/h"\n` });
  box.git("config", "core.hooksPath", ".husky/_");
  assertWarned(await agent.run(line), /ruff finds errors that this line may fix/);
  assertAsked(await agent.run("git commit -nam x && git push"), /1 new error/);
  box.write({ "package.json": staged("black") });
  assertAsked(await agent.run(line), /1 new error/);
});
