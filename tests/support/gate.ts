// Small projects for the gate's tests, and assertions on a stop's reply.
import assert from "node:assert/strict";
import { Agent } from "./agent.ts";
import { CONDA_BIN, Sandbox } from "./sandbox.ts";

export const COMPILER_OPTIONS = {
  strict: true,
  lib: ["es5"],
  types: [],
  skipLibCheck: true,
  module: "nodenext",
};
export const OLD_ERROR = `export const old: number = "old";\n`;
export const GREET = `export function greet(name: string): string {\n  return name;\n}\n`;
export const GREET_TWO = GREET.replace("name: string", "name: string, times: number");

/** One old error, a function and its caller, for the real tsc. */
export function typescriptProject(files = {}, options = {}) {
  const box = new Sandbox({
    ".gitignore": "node_modules/\n",
    "package.json": "{}\n",
    "tsconfig.json": JSON.stringify({ compilerOptions: COMPILER_OPTIONS, include: ["src"] }),
    "src/old.ts": OLD_ERROR,
    "src/greet.ts": GREET,
    "src/main.ts": `import { greet } from "./greet";\ngreet("world");\n`,
    ...files,
  }, options);
  box.linkPackages(["typescript"]);
  return box;
}

export const RUFF_CONFIG = `[lint]\nselect = ["F821"]\n`;

/** For the real ruff, which is quick: each `print(name)` of an undefined name is one error. */
export function pythonProject(files = {}, options = {}) {
  const box = new Sandbox({
    "pyproject.toml": `[project]\nname = "demo"\n`,
    "ruff.toml": RUFF_CONFIG,
    "a.py": "a = 1\n",
    "b.py": "b = 1\n",
    "old.py": "print(old)\n",
    ...files,
  }, options);
  box.write({ "~/bin/.keep": "" });
  Deno.symlinkSync(`${CONDA_BIN}/ruff`, box.path("~/bin/ruff"));
  box.addToPath(box.path("~/bin"));
  return box;
}

/** A project whose one check is `script`, which is run by sh in the tree being checked. */
export function scriptedProject(script, timeout = 60) {
  const box = new Sandbox({ "a.txt": "fine\n", "~/check.sh": `#!/bin/sh\n${script}\n` });
  const command = [box.path("~/check.sh")];
  box.configure({ extraChecks: [{ name: "script", command, timeout, background: true }] });
  return box;
}

/** An agent whose turn has begun. */
export async function prompted(box, options) {
  const agent = new Agent(box, options);
  assertSilent(await agent.prompt());
  return agent;
}

export const assertSilent = (reply) => assert.equal(reply.raw, undefined);

const placesIn = (text) => [...text.matchAll(/^(\S.*?:\d+): /gm)].map((match) => match[1]);

/** The stop is refused over exactly these `file:line` places, in this order. */
export function assertBlocked(reply, ...places) {
  assert.ok(reply.block, `the stop went through: ${reply.warn}`);
  assert.deepEqual(placesIn(reply.block), places, reply.block);
}

export function assertWarned(reply, pattern) {
  assert.equal(reply.block, undefined);
  assert.match(reply.warn ?? "", pattern);
}

/** The stop goes through, and the user hears that the author of exactly these errors is unclear. */
export function assertUnclear(reply, ...places) {
  assertWarned(reply, /unclear whose change/);
  assert.deepEqual(placesIn(reply.warn), places, reply.warn);
}

/** Every file and link under a folder, with its content. */
export function contentsOf(folder) {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory, isSymlink }) => {
    const path = `${folder}/${name}`;
    if (isDirectory) return [`${path}/`, ...contentsOf(path)];
    return `${path} ${isSymlink ? Deno.readLinkSync(path) : Deno.readTextFileSync(path)}`;
  }).sort();
}

export const gateCacheOf = (box) =>
  `${box.state}/caches/${
    [...Deno.readDirSync(`${box.state}/caches`)].find(({ name }) => name.startsWith("gate-")).name
  }`;

/** Whether the process whose id `file` holds is alive. */
export const isRunning = async (box, file) =>
  /^[^Z]/.test(
    (await box.run(["ps", "-o", "stat=", "-p", box.read(file).trim()], { cwd: "~" })).stdout,
  );
