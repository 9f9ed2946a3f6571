import assert from "node:assert/strict";
import { listDirectory, readText } from "../../src/platform/files.ts";
import { CONDA_BIN, ROOT, Sandbox } from "../support/sandbox.ts";

const WORKFLOWS = listDirectory(`${ROOT}/.github/workflows`)
  .map(({ name }) => `${ROOT}/.github/workflows/${name}`);
const LINES = WORKFLOWS.flatMap((path) => readText(path).split("\n"));
const linesWith = (pattern) => LINES.filter((line) => pattern.test(line));

async function assertClean(command) {
  using box = new Sandbox({}, { git: false });
  box.addToPath(CONDA_BIN);
  const { code, stdout, stderr } = await box.run(command);
  assert.equal(code, 0, stdout + stderr);
}

function* shellScripts(folder) {
  for (const { name, isDirectory, isFile } of listDirectory(folder)) {
    const path = `${folder}/${name}`;
    if ([".git", ".tools", "dist", "fixtures", "node_modules"].includes(name)) continue;
    if (isDirectory) yield* shellScripts(path);
    else if (isFile && /^#!.*\b(ba|da)?sh\b/.test(readText(path) ?? "")) yield path;
  }
}

Deno.test("the workflows pass actionlint", () => assertClean(["actionlint", ...WORKFLOWS]));

Deno.test("every shell script passes shellcheck", async () => {
  const scripts = [...shellScripts(ROOT)];
  for (const known of ["dev", ".ci/run", "install/install.sh"]) {
    assert.ok(scripts.includes(`${ROOT}/${known}`), known);
  }
  await assertClean(["shellcheck", ...scripts]);
});

Deno.test("every action is pinned to a commit, with its version beside it", () => {
  const uses = linesWith(/\buses:/);
  assert.ok(uses.length > 0);
  for (const line of uses) assert.match(line, /@[0-9a-f]{40} # v\d+\.\d+\.\d+$/);
});

Deno.test("each command is one line, with no expression pasted into it", () => {
  assert.deepEqual(linesWith(/\brun: ([|>]|.*\$\{\{)/), []);
});

Deno.test("workflows can only read, but to sign, attest and publish", () => {
  for (const path of WORKFLOWS) {
    assert.match(readText(path), /^permissions:\n {2}contents: read\n\n/m);
  }
  assert.deepEqual(
    linesWith(/: write/).map((line) => line.trim()),
    ["id-token: write", "attestations: write", "contents: write"],
  );
});
