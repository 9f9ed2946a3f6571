// Which errors count as introduced, with the real tsc and eslint.
import assert from "node:assert/strict";
import { Agent } from "../support/agent.ts";
import {
  assertBlocked,
  assertSilent,
  assertWarned,
  COMPILER_OPTIONS,
  contentsOf,
  GREET,
  GREET_TWO,
  OLD_ERROR,
  prompted,
  typescriptProject,
} from "../support/gate.ts";

const BAD = `export const bad: string = 1;\n`;
const FILLER = "export const one = 1;\nexport const two = 2;\nexport const three = 3;\n";
const CARELESS = "export function idOf(user?: { id: 1 }) {\n  user.id;\n}\n";

const cases = [
  [
    "blocks on an error in an edited file",
    {},
    (agent) => agent.write("src/greet.ts", GREET + BAD),
    ["src/greet.ts:4"],
  ],
  [
    "blocks on a new file with an awkward name",
    {},
    (agent) => agent.write("src/(é) [id].ts", BAD),
    ["src/(é) [id].ts:1"],
  ],
  [
    "blocks on the untouched caller of a changed signature",
    {},
    (agent) => agent.write("src/greet.ts", GREET_TWO),
    ["src/main.ts:2"],
  ],
  [
    "blocks on the importer of a file deleted in the shell",
    {},
    (agent) => agent.shell("rm src/greet.ts"),
    ["src/main.ts:1"],
  ],
  [
    "blocks on an error that was committed",
    {},
    (agent) => agent.shell(`echo '${BAD}' > src/new.ts && git add -A && git commit -qm Add`),
    ["src/new.ts:1"],
  ],
  [
    "blocks on a second copy of an old error",
    {},
    (agent) => agent.write("src/old.ts", `export const twin: number = "old";\n${OLD_ERROR}`),
    ["src/old.ts:1"],
  ],
  [
    "passes an old error whose line shifted",
    {},
    (agent) => agent.write("src/old.ts", FILLER + OLD_ERROR),
    [],
  ],
  [
    "passes an old error whose file was renamed and edited",
    {},
    (agent) =>
      agent.shell(
        "mkdir src/lib && mv src/old.ts src/lib/moved.ts && echo '// moved' >> src/lib/moved.ts",
      ),
    [],
  ],
  [
    "passes an old error whose code moved to another file",
    { "src/old.ts": FILLER + OLD_ERROR },
    async (agent) => {
      await agent.write("src/old.ts", FILLER);
      await agent.write("src/greet.ts", GREET + OLD_ERROR);
    },
    [],
  ],
  [
    "passes an old error whose function was moved out and exported",
    { "src/old.ts": `${FILLER}function loose(x) {}\n` },
    async (agent) => {
      await agent.write("src/old.ts", FILLER);
      await agent.write("src/loose.ts", "export function loose(x) {}\n");
    },
    [],
  ],
  [
    "passes an old broken import whose path changed with its file's folder",
    { "src/old.ts": `import { x } from "./missing";\n${FILLER}` },
    (agent) =>
      agent.shell("mkdir src/lib && mv src/old.ts src/lib && sed -i s,./m,../m, src/lib/*"),
    [],
  ],
  [
    "passes an old error about a symbol that was renamed",
    { "src/old.ts": CARELESS },
    (agent) => agent.shell("sed -i s/user/account/ src/old.ts"),
    [],
  ],
  [
    "blocks on one wrong name in place of another",
    { "src/old.ts": "export const a = nmae;\nexport const b = nmae;\n" },
    (agent) => agent.shell("sed -i s/nmae/naem/ src/old.ts"),
    ["src/old.ts:1", "src/old.ts:2"],
  ],
  [
    "blocks on a second copy of an error about a renamed symbol",
    { "src/old.ts": CARELESS },
    (agent) => agent.shell("sed -i 's/user/account/; 2p' src/old.ts"),
    ["src/old.ts:3"],
  ],
  [
    "lists the likely cause first",
    {},
    (agent) => agent.write("src/z.ts", BAD).then(() => agent.shell("rm src/greet.ts")),
    ["src/z.ts:1", "src/main.ts:1"],
  ],
  [
    "passes old errors that a fixed syntax error had hidden",
    { "src/broken.ts": `export const x = (;\n\n\n${BAD}` },
    (agent) => agent.write("src/broken.ts", `export const x = 1;\n\n\n${BAD}`),
    [],
    /hid others, so errors that may be old count only on changed lines/,
  ],
  [
    "blocks on changed lines when a syntax error hid the baseline",
    { "src/broken.ts": "export const x = (;\n" },
    (agent) => agent.write("src/broken.ts", BAD),
    ["src/broken.ts:1"],
  ],
  [
    "blocks on a broken caller behind a syntax error that was fixed in another file",
    { "src/broken.ts": `export const x = (;\n\n\n${BAD}` },
    async (agent) => {
      await agent.write("src/broken.ts", `export const x = 1;\n\n\n${BAD}`);
      await agent.write("src/greet.ts", GREET_TWO);
    },
    ["src/main.ts:2"],
  ],
  [
    "says that an old syntax error blinds the checker",
    { "src/broken.ts": "export const x = (;\n" },
    (agent) => agent.write("src/new.ts", BAD),
    [],
    /tsc stops at an older error in src\/broken.ts/,
  ],
  [
    "sees git-ignored generated files in the baseline",
    {
      ".gitignore": "node_modules/\nsrc/generated/\n",
      "src/generated/api.ts": `export const api = "text";\n${BAD}`,
      "src/use.ts": `import { api } from "./generated/api";\nexport const n: number = api;\n`,
    },
    (agent) => agent.write("src/new.ts", BAD),
    ["src/new.ts:1"],
  ],
  [
    "passes old errors in files that are no longer ignored",
    { ".gitignore": "node_modules/\nsrc/local.ts\n", "src/local.ts": BAD },
    (agent) => agent.write(".gitignore", "node_modules/\n"),
    [],
  ],
  [
    "reads a config that lies outside the repository",
    {
      "~/shared/tsconfig.json": JSON.stringify({ compilerOptions: COMPILER_OPTIONS }),
      "tsconfig.json": `{ "extends": "../shared/tsconfig.json", "include": ["src"] }`,
    },
    (agent) => agent.write("src/greet.ts", GREET_TWO),
    ["src/main.ts:2"],
  ],
];

for (const [name, files, act, places, warning] of cases) {
  Deno.test(`the gate ${name}`, async () => {
    using box = typescriptProject(files);
    const agent = await prompted(box);
    await act(agent);
    const reply = await agent.stop();
    if (places.length > 0) assertBlocked(reply, ...places);
    else if (warning) assertWarned(reply, warning);
    else assertSilent(reply);
  });
}

Deno.test("a block gives place, code and message, is capped, and names the changed file", async () => {
  const calls = `import { greet } from "./greet";\n${`greet("x");\n`.repeat(30)}`;
  using box = typescriptProject({ "src/main.ts": calls });
  const agent = await prompted(box);
  await agent.write("src/greet.ts", GREET_TWO);
  const { block } = await agent.stop();
  assert.match(block, /introduced 30 new errors/);
  assert.match(block, /^src\/main.ts:2: TS2554 Expected 2 arguments, but got 1\. \(tsc\)$/m);
  assert.match(block, /… and 10 more in 1 file\./);
  assert.match(block, /your changes to src\/greet.ts \(modified\)/);
});

Deno.test("alike errors on one line are all counted, and listed once", async () => {
  using box = typescriptProject();
  const agent = await prompted(box);
  await agent.write("src/new.ts", "export const list: string[] = [1, 2];\n");
  const reply = await agent.stop();
  assertBlocked(reply, "src/new.ts:1");
  assert.match(reply.block, /2 new errors:\n.*\(tsc\), 2 times$/m);
});

Deno.test("a workspace package that depends on a changed one is checked against its old code", async () => {
  const config = JSON.stringify({ compilerOptions: COMPILER_OPTIONS });
  using box = typescriptProject({
    "package.json": `{ "workspaces": ["packages/*"] }`,
    "packages/lib/package.json": `{ "name": "@demo/lib", "types": "index.ts" }`,
    "packages/lib/tsconfig.json": config,
    "packages/lib/index.ts": GREET,
    "packages/app/package.json": `{ "name": "app", "dependencies": { "@demo/lib": "*" } }`,
    "packages/app/tsconfig.json": config,
    "packages/app/index.ts": `import { greet } from "@demo/lib";\ngreet("x");\n${OLD_ERROR}`,
  });
  Deno.mkdirSync(box.path("node_modules/@demo"));
  Deno.symlinkSync("../../packages/lib", box.path("node_modules/@demo/lib"));
  const agent = await prompted(box);
  await agent.write("packages/lib/index.ts", GREET_TWO);
  assertBlocked(await agent.stop(), "packages/app/index.ts:2");
});

const PACKAGES = Object.fromEntries(["one", "two"].flatMap((name) => [
  [`${name}/package.json`, "{}"],
  [`${name}/tsconfig.json`, JSON.stringify({ compilerOptions: COMPILER_OPTIONS })],
  [`${name}/${name}.ts`, `export const ${name} = 1;\n`],
]));
const TRAVELLER = `${OLD_ERROR}import { one } from "./one";\n`;

Deno.test("a file that moves to another package keeps its old errors, and answers for the move", async () => {
  using box = typescriptProject({ ...PACKAGES, "one/old.ts": TRAVELLER });
  const agent = await prompted(box);
  await agent.shell("git mv one/old.ts two");
  assertBlocked(await agent.stop(), "two/old.ts:2");
});

Deno.test("a project whose folder is renamed keeps its old errors, and a broken caller still blocks", async () => {
  using box = typescriptProject({ ...PACKAGES, "one/old.ts": TRAVELLER });
  const agent = await prompted(box);
  await agent.shell("mv one first && echo 'export const two = 2;' >> first/one.ts");
  await agent.shell("sed -i 's/const one/const uno/' first/one.ts");
  assertBlocked(await agent.stop(), "first/old.ts:2");
});

Deno.test("a project that moves with its own tools is judged by its changed lines", async () => {
  using box = typescriptProject();
  const agent = await prompted(box);
  await agent.shell("mkdir web && mv src node_modules *.json web");
  assertWarned(await agent.stop(), /could not check moved files where they were/);
});

Deno.test("eslint's new errors block, but not its warnings nor line ends that git converts", async () => {
  const rules = {
    "no-debugger": "error",
    "no-console": "warn",
    "linebreak-style": ["error", "unix"],
  };
  using box = typescriptProject({
    ".gitattributes": "* text=auto\n",
    "eslint.config.mjs": `export default [{ rules: ${JSON.stringify(rules)} }];\n`,
    "tool.js": "debugger;\r\nlet a;\r\n",
  });
  box.linkPackages(["eslint"]);
  const agent = await prompted(box);
  box.write({ "tool.js": "console.log(1);\ndebugger;\r\nlet a;\r\n", "other.js": "debugger;\n" });
  assertBlocked(await agent.stop(), "other.js:1");
});

Deno.test("a stored result neither hides a new error nor blames one that a dependency brought", async () => {
  using box = typescriptProject({
    "src/use.ts": `import { n } from "dep";\nexport const m: number = n;\n`,
  });
  box.write({ "node_modules/dep/index.d.ts": "export const n: number;\n" });
  const agent = await prompted(box);
  box.write({ "src/a.ts": "export {};\n" });
  assertSilent(await agent.stop());
  box.write({ "node_modules/dep/index.d.ts": "export const n: string;\n" });
  await agent.prompt();
  box.write({ "src/a.ts": BAD });
  assertBlocked(await agent.stop(), "src/a.ts:1");
});

Deno.test("a stored error that a dependency has since mended does not excuse the same one made anew", async () => {
  const use = (name) => `import * as dep from "dep";\nexport const m: number = dep.${name};\n`;
  const dependency = (type) => ({
    "node_modules/dep/index.d.ts": `export const n: ${type}, text: string;\n`,
  });
  using box = typescriptProject({ "src/use.ts": use("n") });
  box.write(dependency("string"));
  const agent = await prompted(box);
  box.write({ "src/a.ts": "export {};\n" });
  assertSilent(await agent.stop());
  box.write(dependency("number"));
  await agent.prompt();
  box.write({ "src/use.ts": use("text") });
  assertBlocked(await agent.stop(), "src/use.ts:2");
});

Deno.test("an edit that keeps a file's size and time is seen by warm caches", async () => {
  using box = typescriptProject();
  const agent = await prompted(box);
  box.write({ "src/greet.ts": `${GREET}// Warm.\n` });
  assertSilent(await agent.stop());
  await agent.prompt();
  const { mtime } = Deno.statSync(box.path("src/greet.ts"));
  box.write({ "src/greet.ts": `${GREET.replaceAll("string", "number")}// Warm.\n` });
  Deno.utimeSync(box.path("src/greet.ts"), mtime, mtime);
  assertBlocked(await agent.stop(), "src/main.ts:2");
});

Deno.test("the repository, its index, stashes and worktrees stay as they were", async () => {
  using box = typescriptProject({
    "tsconfig.json": JSON.stringify({
      compilerOptions: { ...COMPILER_OPTIONS, incremental: true },
      include: ["src"],
    }),
    ".gitattributes": "*.ts filter=spy\n",
  });
  box.write({ "src/stashed.ts": "export {};\n" });
  box.git("stash", "-qu");
  box.git("worktree", "add", "-q", "../second");
  box.write({
    "src/staged.ts": "export {};\n",
    ".git/hooks/post-index-change": "#!/bin/sh\ntouch hook-ran\n",
  });
  box.git("-c", "core.hooksPath=/dev/null", "add", "src/staged.ts");
  box.git("config", "filter.spy.clean", "touch filter-ran; cat");
  box.git("config", "core.splitIndex", "true");
  box.write({ ".git/index.lock": "", "src/greet.ts": `${GREET}// The user's.\n` });
  const before = contentsOf(box.project);
  const agent = new Agent(box);
  await agent.prompt();
  box.write({ "src/greet.ts": GREET_TWO });
  assertBlocked(await agent.stop(), "src/main.ts:2");
  box.write({ "src/greet.ts": `${GREET}// The user's.\n` });
  assert.deepEqual(contentsOf(box.project), before);
});
