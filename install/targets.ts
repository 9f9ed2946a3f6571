import type { Host } from "../src/hosts/host.ts";
import { HOSTS } from "../src/hosts/mod.ts";
import type { Setup } from "../src/hosts/setup/setup.ts";
import { readText } from "../src/platform/files.ts";
import type { JsonObject } from "../src/platform/json.ts";
import { type Machine, workingDirectory } from "../src/platform/machine.ts";
import { isAbsolute, join, resolve } from "../src/platform/paths.ts";
import { count } from "../src/platform/text.ts";
import { commandLine } from "../src/hosts/setup/quoting.ts";
import { parseObject } from "./files/json_edit.ts";
import { entriesOf, type HookEntry } from "./hooks_file.ts";

/** A host, with how Clawback is registered there. */
export interface HostSetup extends Setup {
  readonly host: Host;
}

export const TARGETS: readonly HostSetup[] = await Promise.all(
  HOSTS.map(async (host) => ({ host, ...await host.setup() })),
);

/** One settings folder of a host. A person may keep several. */
export interface Profile {
  readonly target: HostSetup;
  readonly folder: string;
}

export const hooksPath = ({ target, folder }: Profile): string => join(folder, target.hooksFile);

export function guidancePath({ target, folder }: Profile): string {
  return join(folder, target.guidanceFile);
}

/** The value of the host's folder variable, when that is no full path. */
export function relativeFolder(
  { folderVariable }: HostSetup,
  machine: Machine,
): string | undefined {
  const value = machine.env(folderVariable);
  return value && !isAbsolute(value) ? value : undefined;
}

/** The hosts take a relative folder from where they are started, and none expands `~`. */
export function currentProfile(target: HostSetup, machine: Machine): Profile {
  const given = relativeFolder(target, machine);
  const env = (name: string) =>
    given && name === target.folderVariable
      ? resolve(workingDirectory(), given)
      : machine.env(name);
  return { target, folder: target.host.configFolder({ ...machine, env }) };
}

export function hookCommand(
  target: HostSetup,
  program: readonly string[],
  machine: Machine,
): string {
  const dialect = target.dialect(machine);
  const line = commandLine([...program, "hook", target.host.name], dialect);
  if (!target.failOpen) return line;
  return dialect === "powershell" ? `${line}; exit 0` : `${line} ${target.failOpen}`;
}

/** Reads the handlers in a hooks file, and throws a `TextMistake` for what this host cannot read. */
export const entriesFor = ({ allowsComments }: HostSetup) => (text: string = ""): HookEntry[] => {
  if (!allowsComments) parseObject(text, "json");
  return entriesOf(text);
};

/** Our handler for each of the host's events, and the words for registering them. */
export function handlersFor(
  { events, handlerFields }: HostSetup,
  command: string,
): { wanted: Map<string, JsonObject>; summary: string } {
  const handler = (timeout: number) => ({ ...handlerFields, type: "command", command, timeout });
  const wanted = new Map(
    Object.entries(events).map(([event, timeout]) => [event, handler(timeout)]),
  );
  return { wanted, summary: `register ${count(wanted.size, "hook")} that run ${command}` };
}

/** A broken file shows no entries here. It is refused if it comes to be edited. */
export function entriesIn(profile: Profile): HookEntry[] {
  try {
    return entriesOf(readText(hooksPath(profile)));
  } catch {
    return [];
  }
}
