import { isFile, listDirectory } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { expandHome, join, resolve } from "../platform/paths.ts";

/** The folder of config, manifest, journal, sessions and caches. */
export function stateHome(machine: Machine): string {
  const usual = join(machine.home, ".clawback");
  return folderFromVariable(machine, "CLAWBACK_HOME") ?? homeOfProgram(machine, usual) ?? usual;
}

/** A host may be started without the `CLAWBACK_HOME` under which the binary was installed. */
function homeOfProgram({ program }: Machine, usual: string): string | undefined {
  if (!program?.includes("/bin/") || program.startsWith(`${usual}/bin/`)) return undefined;
  const folder = program.match(/^(.+)\/bin\/clawback(?:\.exe)?$/)?.[1];
  return folder && isFile(join(folder, "manifest.json")) ? folder : undefined;
}

/** A relative value starts from home: hooks run in many folders, and must agree on one place. */
export function folderFromVariable(machine: Machine, name: string): string | undefined {
  const value = machine.env(name);
  return value && resolve(machine.home, expandHome(value, machine.home));
}

export const configFile = (machine: Machine): string => join(stateHome(machine), "config.jsonc");
export const journalFolder = (machine: Machine): string => join(stateHome(machine), "journal");
export const sessionsFolder = (machine: Machine): string => join(stateHome(machine), "sessions");
export const grantsFolder = (machine: Machine): string => join(stateHome(machine), "grants");
export const upkeepFolder = (machine: Machine): string => join(stateHome(machine), "upkeep");
export const outboxFolder = (machine: Machine): string => join(stateHome(machine), "outbox");
export const undoFolder = (machine: Machine): string => join(stateHome(machine), "undo");
export const cachesFolder = (machine: Machine): string => join(stateHome(machine), "caches");

/** Ours end in a fingerprint. The state folder may be a general one, with folders of the user's. */
export function ownFoldersIn(parent: string): string[] {
  return listDirectory(parent).filter(({ name, isDirectory }) =>
    isDirectory && /(^|-)[0-9a-f]{16}$/.test(name)
  )
    .map(({ name }) => join(parent, name));
}

/** The record of stops, which `report` reads. */
export function stopsFolder(machine: Machine): string {
  return folderFromVariable(machine, "CLAIMCHECK_DATA") ?? join(stateHome(machine), "stops");
}
