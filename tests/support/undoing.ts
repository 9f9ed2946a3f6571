// Turns that do damage through a script, which no guard reads, and what a project then holds.
import assert from "node:assert/strict";
import { Agent } from "./agent.ts";
import { Sandbox } from "./sandbox.ts";

export function project(files, options) {
  const box = new Sandbox(files, options);
  box.configure({
    hooks: { "stop-verify": "off", "claim-check": "off", "shell-guard": "off", "post-edit": "off" },
  });
  return box;
}

export async function turn(box, script, agent = new Agent(box)) {
  await agent.prompt();
  await agent.shell(script);
  await agent.stop();
  return agent;
}

/** By path, the mode and bytes of each file, the target of each link, and each folder. */
export function contents(folder, found = {}, prefix = "") {
  for (const { name, isDirectory, isSymlink } of Deno.readDirSync(folder)) {
    const path = `${folder}/${name}`;
    if (name === ".git") continue;
    found[prefix + name] = isSymlink
      ? `-> ${Deno.readLinkSync(path)}`
      : isDirectory
      ? "folder"
      : `${Deno.statSync(path).mode.toString(8)} ${Deno.readFileSync(path).join()}`;
    if (isDirectory) contents(path, found, `${prefix}${name}/`);
  }
  return found;
}

/** Resolves to all that it printed. */
export async function undo(box, args = [], { code = 0, cwd } = {}) {
  const result = await box.clawback(["undo", ...args], { cwd });
  assert.equal(result.code, code, result.stdout + result.stderr);
  return result.stdout + result.stderr;
}

export const listed = async (box) => JSON.parse(await undo(box, ["--list", "--json"]));

export const lines = (...changed) =>
  Array.from({ length: 12 }, (_, i) => `${changed.includes(i) ? "changed" : "line"} ${i}\n`).join(
    "",
  );
