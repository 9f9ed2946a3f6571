// All that is asked about one host.
import { loadConfig } from "../../src/config/load.ts";
import { OUR_VARIABLES } from "../../src/config/model.ts";
import { exists, isFile } from "../../src/platform/files.ts";
import type { Machine } from "../../src/platform/machine.ts";
import { findProgram, run } from "../../src/platform/process.ts";
import { selfCommand } from "../../src/platform/self.ts";
import { sameFile } from "../files/changes.ts";
import type { Registration } from "../../src/hosts/setup/registration.ts";
import { stopsRuntime } from "../../src/hosts/setup/settings_files.ts";
import { examineManaged, forAdministrator } from "../managed/examine.ts";
import { type HostSetup, type Profile } from "../targets.ts";
import { silencers } from "./config.ts";
import type { Launch, Surroundings } from "../../src/hosts/setup/setup.ts";
import { type Diagnosis, fault, note, ok, REINSTALL } from "../../src/hosts/setup/diagnosis.ts";
import { type History, lastCall } from "./history.ts";
import { probe } from "./probe.ts";
import { examineRegistration, programOf } from "./registration.ts";
import { tryInScratch } from "./scratch.ts";

const VERSION_TIMEOUT_MS = 10_000;

export async function examineHost(
  profile: Profile,
  program: readonly string[],
  here: Surroundings,
  history: History,
): Promise<Diagnosis[]> {
  const { machine } = here;
  const { target } = profile;
  const managed = await examineManaged(profile, here);
  const { ours, findings } = managed ?? await examineRegistration(profile, program, here);
  if (ours.length === 0) return [...findings];
  const launches = ours.map(({ handler }) => target.launch(handler, machine));
  const distinct = new Map(launches.map((launch) => [JSON.stringify(launch), launch]));
  const further = await Promise.all([
    ...[...distinct.values()].map((launch) => examineCommand(target, launch, machine)),
    examineVariables(profile, here),
    tryInScratch("the host", (folder) => examineVersion(target, ours, machine, folder)),
  ]);
  return [
    ...findings,
    ...further.flat().map((it) => managed ? forAdministrator(it) : it),
    lastCall(history, target.host.name),
  ];
}

async function examineCommand(
  target: HostSetup,
  launch: Launch,
  machine: Machine,
): Promise<Diagnosis[]> {
  const { named, found } = programOf(launch, machine);
  if (!found) {
    const state = exists(named) ? "not executable" : "missing";
    return [fault(`the hooks' program ${named} is ${state}`, REINSTALL)];
  }
  const [self, ...script] = selfCommand();
  const isStale = script.length === 0 && isFile(found) && !sameFile(self, found);
  const stale = note(`the hooks run ${found}, a different build from this one`, REINSTALL);
  return [...await probe(target, launch, machine), ...isStale ? [stale] : []];
}

/** What the host's settings add to its hooks' environment. None is passed on to a program. */
async function examineVariables(
  { target, folder }: Profile,
  here: Surroundings,
): Promise<Diagnosis[]> {
  const { values = {}, where } = target.variables?.(folder, here) ?? {};
  const env = (name: string) => OUR_VARIABLES.test(name) ? values[name]?.toString() : undefined;
  const silencing = silencers(await loadConfig({ ...here.machine, env }, here.cwd))
    .filter(({ level }) => level === "fault")
    .map(({ message }) => fault(`${message}, ${where}`, "remove it there"));
  const fatal = Object.keys(values).filter((name) => stopsRuntime(name, values[name]))
    .map((name) => fault(`${name} ${where} keeps Clawback from starting`, "make it a full path"));
  return [...silencing, ...fatal];
}

async function examineVersion(
  target: HostSetup,
  ours: readonly Registration[],
  machine: Machine,
  scratch: string,
): Promise<Diagnosis[]> {
  const { name, title } = target.host;
  const path = findProgram(name, machine);
  if (!path) return [note(`"${name}" is not on PATH, so its version is unknown`)];
  // A host may write to its folder even to print its version.
  const env = { [target.folderVariable]: scratch };
  const result = await run(path, ["--version"], { env, timeoutMs: VERSION_TIMEOUT_MS });
  const output = result.kind === "exited" && result.code === 0 ? result.stdout : "";
  const version = /\b\d{1,6}\.\d{1,6}\.\d{1,6}/.exec(output)?.[0];
  if (!version) return [note(`"${name} --version" gave no version`)];
  const oldest = target.oldestVersion(ours);
  const sortable = (text: string) => text.replace(/\d+/g, (part) => part.padStart(6, "0"));
  return sortable(version) < sortable(oldest)
    ? [fault(`${title} ${version} is too old for these hooks`, `update it to ${oldest} or later`)]
    : [ok(`${title} ${version} is on PATH`)];
}
