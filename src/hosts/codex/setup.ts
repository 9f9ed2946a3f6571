import type { Machine } from "../../platform/machine.ts";
import { findProgram } from "../../platform/process.ts";
import type { Dialect } from "../setup/quoting.ts";
import { presentShells, type Setup, SHARED_EVENTS, SHARED_SAMPLES } from "../setup/setup.ts";
import { obstacles } from "./obstacles.ts";
import { dropReason } from "./schema.ts";
import { BRIEF_EVENTS, BRIEF_TIMEOUT, commandOf, HOOKS_FILE } from "./trust.ts";

/** Outside Windows, Codex runs hooks in the account's shell, of which `SHELL` is the best sign. */
function hasPowerShellAccount(machine: Machine): boolean {
  return machine.env("SHELL")?.endsWith("/pwsh") ?? false;
}

function hasPowerShell(machine: Machine): boolean {
  const builtIn = [`${machine.env("SystemRoot") ?? "C:/Windows"}/System32/WindowsPowerShell/v1.0`];
  return Boolean(
    findProgram("pwsh", machine) ?? findProgram("powershell", machine) ??
      findProgram("powershell", machine, builtIn),
  );
}

function dialect(machine: Machine): Dialect {
  if (machine.os === "windows") return hasPowerShell(machine) ? "powershell" : "cmd";
  return hasPowerShellAccount(machine) ? "bash-or-powershell" : "posix";
}

export const SETUP: Setup = {
  isOptional: true,
  folderVariable: "CODEX_HOME",
  hooksFile: HOOKS_FILE,
  guidanceFile: "AGENTS.md",
  guidanceOverride: "AGENTS.override.md",
  events: {
    ...SHARED_EVENTS,
    PermissionRequest: 30,
    SubagentStart: 30,
    ...Object.fromEntries(BRIEF_EVENTS.map((event) => [event, BRIEF_TIMEOUT])),
  },
  whenHooksMove: "Codex trusts a hook by its position, and skips a moved one until you review it " +
    `again: start "codex", or use /hooks.`,
  dialect,
  // The first with hooks on by default, and with patches shown to them.
  oldestVersion: () => "0.124.0",
  dropReason: (settings, text, isPlainUtf8) =>
    isPlainUtf8
      ? dropReason(settings, text)
      : "it must be saved as UTF-8 without a byte order mark (BOM)",
  obstacles,
  launch: (handler, machine) => ({ command: commandOf(handler, machine) }),
  shells(command, machine) {
    const isBare = !/["']/.test(command);
    if (machine.os !== "windows") {
      const more = isBare || hasPowerShellAccount(machine) ? ["pwsh" as const] : [];
      return presentShells(["sh", "bash", "zsh", ...more], machine);
    }
    const powerShells = presentShells(["pwsh", "powershell"], machine);
    const usesCmd = isBare || dialect(machine) === "cmd";
    return [...powerShells, ...presentShells(usesCmd ? ["cmd"] : [], machine)];
  },
  samples: {
    ...SHARED_SAMPLES,
    write: (path) => ({
      tool_name: "apply_patch",
      tool_input: { command: `*** Begin Patch\n*** Add File: ${path}\n+A=1\n*** End Patch` },
    }),
  },
};
