import { loadConfig } from "../../src/config/load.ts";
import { readText } from "../../src/platform/files.ts";
import { describeError } from "../../src/platform/text.ts";
import { currentProfile, hooksPath, TARGETS } from "../targets.ts";
import { type Manifest, manifestPath, readManifest } from "../manifest.ts";
import { managedEntries } from "../managed/examine.ts";
import { examineConfig } from "./config.ts";
import type { Surroundings } from "../../src/hosts/setup/setup.ts";
import { type Diagnosis, note } from "../../src/hosts/setup/diagnosis.ts";
import { examineFolders } from "./folders.ts";
import { readHistory } from "./history.ts";
import { examineHost } from "./host.ts";
import { examineProject } from "./project.ts";
import { describeUnguarded } from "./registration.ts";

/** Findings by topic: each host, then the project, the config and the state. */
export async function diagnose(here: Surroundings): Promise<Map<string, Diagnosis[]>> {
  const { machine, cwd } = here;
  const history = readHistory(machine);
  const loaded = await loadConfig(machine, cwd);
  const state = [...examineFolders(machine), ...history.errors];
  let manifest: Manifest | undefined;
  try {
    manifest = readManifest(readText(manifestPath(machine)), manifestPath(machine));
  } catch (error) {
    state.push(note(describeError(error)));
  }
  const hosts = await Promise.all(TARGETS.map(async (target): Promise<[string, Diagnosis[]]> => {
    const { name } = target.host;
    const profile = currentProfile(target, machine);
    const isWanted = !target.isOptional || manifest?.targets.includes(target) ||
      (await managedEntries(target, machine)).length > 0 ||
      new RegExp(` hook ${name}\\b`).test(readText(hooksPath(profile)) ?? "");
    if (!isWanted) return [name, describeUnguarded(profile, machine)];
    return [name, await examineHost(profile, manifest?.program ?? [], here, history)];
  }));
  return new Map([
    ...hosts,
    ["project", await examineProject(here, loaded.config)],
    ["config", examineConfig(loaded)],
    ["state", state],
  ]);
}
