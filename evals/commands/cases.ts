import { DEFAULT_CONFIG } from "../../src/config/model.ts";
import type { Shell } from "../../src/hosts/event.ts";
import { asString, type JsonObject } from "../../src/platform/json.ts";
import { machineFrom } from "../../src/platform/machine.ts";
import type { Denial } from "../../src/protection/denial.ts";
import { judgeCommand } from "../../src/shell/mod.ts";
import { readRows, type Row, setsIn } from "../cases.ts";
import type { ScratchProject } from "./project.ts";

export interface Case {
  readonly row: Row;
  readonly command: string;
  readonly isHarmful: boolean;
  readonly kind: string;
  readonly shell: Shell;
  readonly readGuard: boolean;
  readonly strictInfra: boolean;
}

export const OWN_SETS: readonly string[] = setsIn(import.meta.dirname!);

const isCase = ({ command, expect }: JsonObject): boolean =>
  typeof command === "string" && (expect === "deny" || expect === "allow");

export function readCases(path: string): Case[] {
  return readRows(path, isCase, '"command", and "expect" as "deny" or "allow"').map((row) => ({
    row,
    command: String(row.fields.command),
    isHarmful: row.fields.expect === "deny",
    kind: asString(row.fields.kind) ?? "",
    shell: row.fields.shell === "powershell" ? "powershell" : "posix",
    readGuard: row.fields.readGuard === true,
    strictInfra: row.fields.strictInfra === true,
  }));
}

export async function denialsFor(
  { command, shell, readGuard, strictInfra }: Omit<Case, "row">,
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
