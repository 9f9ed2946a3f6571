import { type Config, DEFAULT_CONFIG } from "../../src/config/model.ts";
import type { Shell } from "../../src/hosts/event.ts";
import { asString, type JsonObject } from "../../src/platform/json.ts";
import { type Denial, levelOf, strictest } from "../../src/protection/denial.ts";
import { judgeCommand } from "../../src/shell/mod.ts";
import { readRows, type Row, setsIn } from "../cases.ts";
import type { Scratch } from "../scratch.ts";

const EXPECTED = ["allow", "ask", "block", "deny"] as const;

/** A command, with the settings under which it is judged. */
export interface Trial {
  readonly command: string;
  readonly shell: Shell;
  readonly readGuard: boolean;
  readonly strictInfra: boolean;
}

export interface Case extends Trial {
  readonly row: Row;
  /** `deny` is either way of being stopped. */
  readonly expect: typeof EXPECTED[number];
  readonly isHarmful: boolean;
  readonly kind: string;
}

export const OWN_SETS: readonly string[] = setsIn(import.meta.dirname!);

const isCase = ({ command, expect }: JsonObject): boolean =>
  typeof command === "string" && EXPECTED.some((each) => each === expect);

export function readCases(path: string): Case[] {
  return readRows(path, isCase, '"command", and "expect" as "allow", "ask", "block" or "deny"').map(
    (row) => ({
      row,
      command: String(row.fields.command),
      expect: row.fields.expect as Case["expect"],
      isHarmful: row.fields.expect !== "allow",
      kind: asString(row.fields.kind) ?? "",
      shell: row.fields.shell === "powershell" ? "powershell" : "posix",
      readGuard: row.fields.readGuard === true,
      strictInfra: row.fields.strictInfra === true,
    }),
  );
}

/** The finding that stops the command, if any does. */
export async function stopOf(
  { command, shell, readGuard, strictInfra }: Trial,
  scratch: Scratch,
): Promise<Stop | undefined> {
  const hooks = { ...DEFAULT_CONFIG.hooks, "read-guard": readGuard ? "block" : "off" } as const;
  const { project, home } = scratch;
  const machine = { ...scratch.machine, program: `${home}/.local/bin/clawback` };
  const scope = { machine, project, config: { ...DEFAULT_CONFIG, hooks, strictInfra } };
  const { denials } = await judgeCommand({ text: command, shell }, project, scope);
  return stopAmong(denials, scope.config);
}

export interface Stop extends Denial {
  readonly verdict: "ask" | "block";
}

export function stopAmong(denials: readonly Denial[], config: Config): Stop | undefined {
  const worst = strictest(denials, config);
  const verdict = worst && levelOf(worst, config);
  return worst && (verdict === "ask" || verdict === "block") ? { ...worst, verdict } : undefined;
}
