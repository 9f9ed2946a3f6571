// The list of hosts. The terms in which all of them speak are in event.ts, host.ts and record.ts.
// They share patch.ts, and setup/ for reading and writing their settings.
import type { JsonObject } from "../platform/json.ts";
import type { Machine } from "../platform/machine.ts";
import { claude } from "./claude/host.ts";
import { codex } from "./codex/host.ts";
import { copilot } from "./copilot/host.ts";
import { gemini } from "./gemini/host.ts";
import type { Host } from "./host.ts";

export const HOSTS: readonly Host[] = [claude, codex, copilot, gemini];

/**
 * Other programs run the hooks in Claude Code's settings too. Undefined for an event that its host
 * also sends under its own name. One that is unsupported must be answered with `{}`.
 */
export async function callerOf(
  named: Host,
  payload: JsonObject,
  machine: Machine,
): Promise<Host | "unsupported" | undefined> {
  // Cursor is reported to take silence for a refusal.
  if ("cursor_version" in payload) return "unsupported";
  const caller = named === claude && HOSTS.findLast((host) => host.recognizes?.(payload, machine));
  if (!caller) return named;
  return await (await import("./callers.ts")).callsUsItself(caller, payload, machine)
    ? undefined
    : caller;
}

/** The words of a script that would switch some host's hooks off. */
export function hookSwitchIn(script: string): string | undefined {
  return HOSTS.map(({ hookSwitch }) => hookSwitch.exec(script)?.[0]).find(Boolean);
}
