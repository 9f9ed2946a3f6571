import type { Host } from "../../src/hosts/host.ts";
import { type Machine, workingDirectory } from "../../src/platform/machine.ts";
import { isAbsolute, join, resolve } from "../../src/platform/paths.ts";
import { commandLine, type Dialect } from "../quoting.ts";

/** How Clawback is registered with one host. */
export interface Target {
  readonly host: Host;
  /** The variable that moves its settings folder. */
  readonly folderVariable: string;
  readonly hooksFile: string;
  readonly guidanceFile: string;
  /** Each event, with its timeout in seconds. Changing one costs users Codex's trust. */
  readonly events: Readonly<Record<string, number>>;
  dialect(machine: Machine): Dialect;
}

/** One settings folder of a host. A person may keep several. */
export interface Profile {
  readonly target: Target;
  readonly folder: string;
}

export const SHARED_EVENTS = {
  SessionStart: 30,
  UserPromptSubmit: 30,
  PreToolUse: 30,
  PostToolUse: 120,
  Stop: 600,
  SubagentStop: 30,
  PreCompact: 30,
} as const;

export const hooksPath = ({ target, folder }: Profile): string => join(folder, target.hooksFile);

export function guidancePath({ target, folder }: Profile): string {
  return join(folder, target.guidanceFile);
}

/** The value of the host's folder variable, when that is no full path. */
export function relativeFolder({ folderVariable }: Target, machine: Machine): string | undefined {
  const value = machine.env(folderVariable);
  return value && !isAbsolute(value) ? value : undefined;
}

/** Both hosts take a relative folder from where they are started, and neither expands `~`. */
export function currentProfile(target: Target, machine: Machine): Profile {
  const given = relativeFolder(target, machine);
  const folder = given ? resolve(workingDirectory(), given) : target.host.configFolder(machine);
  return { target, folder };
}

export function hookCommand(target: Target, program: readonly string[], machine: Machine): string {
  return commandLine([...program, "hook", target.host.name], target.dialect(machine));
}
