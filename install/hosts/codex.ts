import { codex } from "../../src/hosts/codex/host.ts";
import type { Machine } from "../../src/platform/machine.ts";
import { findProgram } from "../../src/platform/process.ts";
import { SHARED_EVENTS, type Target } from "./target.ts";

/** Codex allows no more for these two events. */
const BRIEF_TIMEOUT = 3;

export const codexTarget: Target = {
  host: codex,
  hooksFile: "hooks.json",
  guidanceFile: "AGENTS.md",
  events: {
    ...SHARED_EVENTS,
    PermissionRequest: 30,
    SubagentStart: 30,
    Interrupt: BRIEF_TIMEOUT,
    SessionEnd: BRIEF_TIMEOUT,
  },
  dialect(machine) {
    if (machine.os !== "windows") return "posix";
    return hasPowerShell(machine) ? "powershell" : "cmd";
  },
};

function hasPowerShell(machine: Machine): boolean {
  const builtIn = [`${machine.env("SystemRoot") ?? "C:/Windows"}/System32/WindowsPowerShell/v1.0`];
  return Boolean(
    findProgram("pwsh", machine) ?? findProgram("powershell", machine) ??
      findProgram("powershell", machine, builtIn),
  );
}
