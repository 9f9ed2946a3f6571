// What `install` and `doctor` make of hooks that an administrator has registered.
import { type Diagnosis, fault, note, ok, REINSTALL } from "../../src/hosts/setup/diagnosis.ts";
import type { ManagedEntry } from "../../src/hosts/setup/managed.ts";
import { readObject } from "../../src/platform/files.ts";
import {
  MANAGED_FLAG,
  ourRegistrations,
  type Registration,
} from "../../src/hosts/setup/registration.ts";
import type { Surroundings } from "../../src/hosts/setup/setup.ts";
import type { Machine } from "../../src/platform/machine.ts";
import { selfCommand } from "../../src/platform/self.ts";
import { examineEvents, programOf, type RegistrationReport } from "../doctor/registration.ts";
import { sameFile } from "../files/changes.ts";
import { hooksPath, type HostSetup, type Profile } from "../targets.ts";
import { MANAGED_TARGETS } from "./plan.ts";
import { flawOfProgram } from "./program.ts";

const ASK_ADMINISTRATOR = `have your administrator run "clawback install --managed"`;

export async function managedEntries(
  { host }: HostSetup,
  machine: Machine,
): Promise<ManagedEntry[]> {
  return host.managed ? (await host.managed.settings()).entries(host.managed.folder(machine)) : [];
}

const programsOf = (target: HostSetup, entries: readonly Registration[], machine: Machine) =>
  entries.map(({ handler }) => programOf(target.launch(handler, machine), machine).found);

/** Whether a managed hook can run at every event, so that a user's own add nothing. */
const covers = (target: HostSetup, entries: readonly Registration[], machine: Machine): boolean =>
  examineEvents(target, "", entries).every(({ level }) => level !== "fault") &&
  programsOf(target, entries, machine).every(Boolean);

export async function coveredTargets(machine: Machine): Promise<HostSetup[]> {
  const entries = await Promise.all(MANAGED_TARGETS.map((it) => managedEntries(it, machine)));
  return MANAGED_TARGETS.filter((target, i) => covers(target, entries[i], machine));
}

/** A user's own install mends nothing in the managed settings. */
export const forAdministrator = (finding: Diagnosis): Diagnosis =>
  finding.fix?.startsWith(REINSTALL) ? { ...finding, fix: ASK_ADMINISTRATOR } : finding;

/** Undefined where it is the user's own hooks that matter: without managed ones, or to fill their gaps. */
export async function examineManaged(
  profile: Profile,
  here: Surroundings,
): Promise<RegistrationReport | undefined> {
  const { target, folder } = profile;
  const { machine } = here;
  const entries = await managedEntries(target, machine);
  if (entries.length === 0) return undefined;
  const own = ourRegistrations(readObject(hooksPath(profile)));
  if (own.length > 0 && !covers(target, entries, machine)) return undefined;
  const where = [...new Set(entries.map(({ path }) => path))].join(" and ");
  const programs = [...new Set(programsOf(target, entries, machine))].flatMap((it) => it ?? []);
  const unsafe = programs.flatMap((program) => {
    const flaw = flawOfProgram(program, machine.os);
    return flaw ? note(`${program} is unsafe as a managed hook: ${flaw}`, REINSTALL) : [];
  });
  const findings = [
    ...examineEvents(target, `the managed ${where}`, entries),
    ...unsafe,
    ...await target.obstacles(folder, [], here, true),
  ].map(forAdministrator);
  // The managed hook answers no probe, which would be a way to weaken it.
  const ours = entries.map((entry) => {
    const command = String(entry.handler.command).replace(` ${MANAGED_FLAG}`, "");
    return { ...entry, handler: { ...entry.handler, command } };
  });
  return { ours, findings: [...findings, ...examineOwn(profile, own, programs, machine)] };
}

/** Only a build that knows of managed hooks gives way to them. */
function examineOwn(
  profile: Profile,
  entries: readonly Registration[],
  managed: readonly string[],
  machine: Machine,
): Diagnosis[] {
  const path = hooksPath(profile);
  const own = new Set(programsOf(profile.target, entries, machine));
  return [...own].map((program) => {
    const fix = `${REINSTALL}, or "clawback uninstall"`;
    if (!program) return fault(`the program of your own hooks in ${path} is missing`, fix);
    return [...managed, selfCommand()[0]].some((known) => sameFile(known, program))
      ? ok(`your own hooks in ${path} give way to the managed ones`)
      : note(
        `your own hooks run ${program}, another build, which may handle each event again`,
        fix,
      );
  });
}
