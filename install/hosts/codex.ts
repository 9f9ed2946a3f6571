import { codex } from "../../src/hosts/codex/host.ts";
import type { Machine } from "../../src/platform/machine.ts";
import { findProgram } from "../../src/platform/process.ts";
import { SHARED_EVENTS, type Target } from "./target.ts";

/** Codex allows these events no more than a few seconds. */
export const BRIEF_EVENTS = ["Interrupt", "SessionEnd"];
export const BRIEF_TIMEOUT = 3;

export const codexTarget: Target = {
  host: codex,
  folderVariable: "CODEX_HOME",
  hooksFile: "hooks.json",
  guidanceFile: "AGENTS.md",
  events: {
    ...SHARED_EVENTS,
    PermissionRequest: 30,
    SubagentStart: 30,
    ...Object.fromEntries(BRIEF_EVENTS.map((event) => [event, BRIEF_TIMEOUT])),
  },
  dialect(machine) {
    if (machine.os === "windows") return hasPowerShell(machine) ? "powershell" : "cmd";
    return hasPowerShellAccount(machine) ? "bash-or-powershell" : "posix";
  },
};

/** Outside Windows, Codex runs hooks in the account's shell, of which `SHELL` is the best sign. */
export function hasPowerShellAccount(machine: Machine): boolean {
  return machine.env("SHELL")?.endsWith("/pwsh") ?? false;
}

function hasPowerShell(machine: Machine): boolean {
  const builtIn = [`${machine.env("SystemRoot") ?? "C:/Windows"}/System32/WindowsPowerShell/v1.0`];
  return Boolean(
    findProgram("pwsh", machine) ?? findProgram("powershell", machine) ??
      findProgram("powershell", machine, builtIn),
  );
}
