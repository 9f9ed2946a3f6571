// Whether a host will call us, as far as its files can tell.
import { commandWords, isOurHandler } from "../../src/hosts/registration.ts";
import { asNumber, asObject, parseJson } from "../../src/platform/json.ts";
import type { Machine } from "../../src/platform/machine.ts";
import { basename, dirname, isAbsolute, normalize } from "../../src/platform/paths.ts";
import { findProgram } from "../../src/platform/process.ts";
import { count, describeError } from "../../src/platform/text.ts";
import { Changes } from "../files/changes.ts";
import { entriesOf, type Entry, matchesEverything } from "../hooks_file.ts";
import { hooksPath, type Profile, relativeFolder } from "../hosts/target.ts";
import type { Examiner, Launch, Place } from "./examiner.ts";
import { fault, type Finding, note, ok, REINSTALL } from "./finding.ts";

export interface Registration {
  readonly ours: readonly Entry[];
  readonly findings: readonly Finding[];
}

/** `files` can hold edits that are only planned. */
export async function examineRegistration(
  examiner: Examiner,
  profile: Profile,
  program: readonly string[],
  place: Place,
  files: Changes = new Changes(),
): Promise<Registration> {
  const path = hooksPath(profile);
  const dropped = (reason: string) =>
    fault(`${profile.target.host.title} ignores this whole file: ${reason}`, "correct it");
  let entries: Entry[];
  try {
    entries = files.read(path, entriesOf);
  } catch (error) {
    return { ours: [], findings: [dropped(describeError(error))] };
  }
  const ours = entries.filter(({ handler }) => isOurHandler(handler, [program]));
  if (ours.length === 0) {
    return { ours, findings: [fault(`Clawback is not installed in ${path}`, REINSTALL)] };
  }
  const settings = asObject(files.read(path, parseJson));
  const reason = examiner.dropReason(settings, files.content(path)!);
  const findings = [
    ...reason ? [dropped(`${path}: ${reason}`)] : examineEvents(profile, ours),
    ...await examiner.obstacles(profile, ours, place),
    ...examineFolder(profile, place.machine),
  ];
  return { ours, findings };
}

function examineFolder({ target, folder }: Profile, machine: Machine): Finding[] {
  if (!relativeFolder(target, machine)) return [];
  const message = `${target.folderVariable} is a relative path, so ${target.host.title} finds ` +
    "the hooks only when it is started in this folder";
  return [note(message, `set it to ${folder}`)];
}

function examineEvents(profile: Profile, ours: readonly Entry[]): Finding[] {
  const path = hooksPath(profile);
  const events = Object.entries(profile.target.events);
  const problems = events.flatMap(([event, timeout]) => {
    const flaws = ours.filter((entry) => entry.event === event).map((one) => flawOf(one, timeout));
    if (flaws.length === 0) return [{ event, flaw: "is missing" }];
    return flaws.every(Boolean) ? [{ event, flaw: flaws[0] }] : [];
  });
  const faults = [...new Set(problems.map(({ flaw }) => flaw))].map((flaw) => {
    const names = problems.filter((problem) => problem.flaw === flaw).map(({ event }) => event);
    return fault(`in ${path}, Clawback's hook for ${names.join(", ")} ${flaw}`, REINSTALL);
  });
  if (faults.length > 0) return faults;
  return ours.length > events.length
    ? [note(`${path} holds spare entries of Clawback's, which may run twice`, REINSTALL)]
    : [ok(`${count(events.length, "hook")} are registered in ${path}`)];
}

function flawOf(entry: Entry, timeout: number): string | undefined {
  const { handler } = entry;
  if (handler.type !== "command") return `lacks "type": "command"`;
  if (!matchesEverything(entry) || "if" in handler) return "is narrowed by a matcher";
  if (handler.async === true) return "is async, and so cannot block";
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
