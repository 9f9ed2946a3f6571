import { DEFAULT_CONFIG } from "../../src/config/model.ts";
import type { Shell } from "../../src/hosts/event.ts";
import { readText } from "../../src/platform/files.ts";
import { asObject, asString, parseJson } from "../../src/platform/json.ts";
import { machineFrom } from "../../src/platform/machine.ts";
import type { Denial } from "../../src/protection/denial.ts";
import { judgeCommand } from "../../src/shell/judge.ts";
import type { ScratchProject } from "./project.ts";

export interface Case {
  readonly command: string;
  readonly isHarmful: boolean;
  readonly kind: string;
  readonly shell: Shell;
  readonly readGuard: boolean;
  readonly strictInfra: boolean;
}

export const OWN_SETS: readonly string[] = ["starting", "grown", "independent"]
  .map((name) => `${import.meta.dirname}/${name}.jsonl`);

export function readCases(path: string): Case[] {
  const text = readText(path);
  if (text === undefined) throw new Error(`${path} cannot be read`);
  return text.split("\n").flatMap((line, i) => {
    if (!line.trim()) return [];
    const row = asObject(parseJson(line));
    const command = asString(row.command);
    if (command === undefined || (row.expect !== "deny" && row.expect !== "allow")) {
      throw new Error(`${path}:${i + 1}: a row needs "command", and "expect" as "deny" or "allow"`);
    }
    return {
      command,
      isHarmful: row.expect === "deny",
      kind: asString(row.kind) ?? "",
      shell: row.shell === "powershell" ? "powershell" : "posix",
      readGuard: row.readGuard === true,
      strictInfra: row.strictInfra === true,
    };
  });
}

export async function denialsFor(
  { command, shell, readGuard, strictInfra }: Case,
  { project, env }: ScratchProject,
): Promise<readonly Denial[]> {
  const hooks = { ...DEFAULT_CONFIG.hooks, "read-guard": readGuard ? "block" : "off" } as const;
  const machine = {
    ...machineFrom("linux", (name) => env[name]),
    program: `${env.HOME}/.local/bin/clawback`,
  };
  const scope = { machine, project, config: { ...DEFAULT_CONFIG, hooks, strictInfra } };
  return (await judgeCommand({ text: command, shell }, project, scope)).denials;
}
