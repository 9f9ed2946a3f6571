// Whether a host will call us, as far as its files can tell.
import {
  commandWords,
  failOpenPartOf,
  isOurHandler,
  type Registration,
} from "../../src/hosts/setup/registration.ts";
import { exists, readText } from "../../src/platform/files.ts";
import { asNumber, asObject } from "../../src/platform/json.ts";
import { parseJsonWithComments } from "../../src/platform/jsonc.ts";
import type { Machine } from "../../src/platform/machine.ts";
import {
  basename,
  dirname,
  isAbsolute,
  join,
  normalize,
  resolve,
} from "../../src/platform/paths.ts";
import { findProgram } from "../../src/platform/process.ts";
import { count, describeError } from "../../src/platform/text.ts";
import { Changes } from "../files/changes.ts";
import { isPlainUtf8 } from "../files/encoding.ts";
import { blocksOf } from "../guidance.ts";
import { type HookEntry, matchesEverything } from "../hooks_file.ts";
import {
  entriesFor,
  guidancePath,
  hooksPath,
  type HostSetup,
  type Profile,
  relativeFolder,
} from "../targets.ts";
import type { Launch, Surroundings } from "../../src/hosts/setup/setup.ts";
import { type Diagnosis, fault, note, ok, REINSTALL } from "../../src/hosts/setup/diagnosis.ts";

export interface RegistrationReport {
  readonly ours: readonly Registration[];
  readonly findings: readonly Diagnosis[];
}

/** `files` can hold edits that are only planned. */
export async function examineRegistration(
  profile: Profile,
  program: readonly string[],
  here: Surroundings,
  files: Changes = new Changes(),
): Promise<RegistrationReport> {
  const path = hooksPath(profile);
  const dropped = (reason: string) =>
    fault(`${profile.target.host.title} ignores this whole file: ${reason}`, "correct it");
  let entries: HookEntry[];
  try {
    entries = files.read(path, entriesFor(profile.target));
  } catch (error) {
    return { ours: [], findings: [dropped(describeError(error))] };
  }
  const ours = entries.filter(({ handler }) => isOurHandler(handler, [program]));
  if (ours.length === 0) {
    return { ours, findings: [fault(`Clawback is not installed in ${path}`, REINSTALL)] };
  }
  const text = files.read(path, String);
  const settings = asObject(parseJsonWithComments(text));
  const reason = profile.target.dropReason(settings, text, isPlainUtf8(files.content(path)!));
  const findings = [
    ...reason ? [dropped(`${path}: ${reason}`)] : examineEvents(profile.target, path, ours),
    ...await profile.target.obstacles(profile.folder, ours, here),
    ...examineGuidance(profile),
    ...examineFolder(profile, here),
  ];
  return { ours, findings };
}

/** For a host that the user has not asked us to guard. */
export function describeUnguarded({ target, folder }: Profile, machine: Machine): Diagnosis[] {
  const { name, title } = target.host;
  const isUsed = findProgram(name, machine) || exists(folder);
  return isUsed ? [note(`${title} is not guarded`, `run "clawback install --with-${name}"`)] : [];
}

function examineGuidance(profile: Profile): Diagnosis[] {
  const { guidanceOverride, guidanceFile, host } = profile.target;
  if (!guidanceOverride) return [];
  const path = join(profile.folder, guidanceOverride);
  const override = readText(path)?.trim();
  const isHidden = override && blocksOf(override).length === 0 &&
    blocksOf(readText(guidancePath(profile))).length > 0;
  const message =
    `${path} replaces ${guidanceFile}, so ${host.title} does not see Clawback's guidance`;
  return isHidden ? [note(message, "remove it, or copy the block into it")] : [];
}

function examineFolder({ target }: Profile, { machine, cwd }: Surroundings): Diagnosis[] {
  const given = relativeFolder(target, machine);
  if (!given) return [];
  const message = `${target.folderVariable} is a relative path, so ${target.host.title} finds ` +
    "the hooks only when it is started in this folder";
  return [note(message, `set it to ${resolve(cwd, given)}`)];
}

export function examineEvents(
  target: HostSetup,
  path: string,
  ours: readonly Registration[],
): Diagnosis[] {
  const events = Object.entries(target.events);
  const byFlaw = Map.groupBy(events, ([event, timeout]) => {
    const own = ours.filter((entry) => entry.event === event);
    const flaws = own.map((entry) => flawOf(entry, timeout, target));
    return flaws.every(Boolean) && (flaws[0] ?? "is missing");
  });
  const faults = [...byFlaw].filter(([flaw]) => flaw).map(([flaw, affected]) => {
    const names = affected.map(([event]) => event).join(", ");
    return fault(`in ${path}, Clawback's hook for ${names} ${flaw}`, REINSTALL);
  });
  if (faults.length > 0) return faults;
  return ours.length > events.length
    ? [note(`${path} holds spare entries of Clawback's, which may run twice`, REINSTALL)]
    : [ok(`${count(events.length, "hook")} are registered in ${path}`)];
}

function flawOf(entry: Registration, timeout: number, target: HostSetup): string | undefined {
  const { handler } = entry;
  if (handler.type !== "command") return `lacks "type": "command"`;
  if (!matchesEverything(entry) || "if" in handler) return "is narrowed by a matcher";
  if (handler.async === true) return "is async, and so cannot block";
  if (target.failOpen && !failOpenPartOf(String(handler.command))) {
    return "would stop the agent if the program were removed";
  }
  if (!("timeout" in handler)) return undefined;
  return (asNumber(handler.timeout) ?? 0) < timeout ? "has too short a timeout" : undefined;
}

/** The program that a launch names, and the file that would run, if there is one. */
export function programOf(
  { command, args }: Launch,
  machine: Machine,
): { named: string; found?: string } {
  const named = normalize(args ? command : commandWords(command)?.[0] ?? command);
  // Only the shell can tell what `~` or a variable stands for.
  if (!isAbsolute(named) && named.includes("/")) return { named, found: named };
  const folders = isAbsolute(named) ? [dirname(named)] : undefined;
  return { named, found: findProgram(basename(named), machine, folders) };
}
