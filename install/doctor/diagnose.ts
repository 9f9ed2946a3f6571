import { loadConfig } from "../../src/config/load.ts";
import { readText } from "../../src/platform/files.ts";
import { describeError } from "../../src/platform/text.ts";
import { claudeTarget } from "../hosts/claude.ts";
import { currentProfile, hooksPath } from "../hosts/target.ts";
import { type Manifest, manifestPath, readManifest } from "../manifest.ts";
import { examineConfig } from "./config.ts";
import type { Place } from "./examiner.ts";
import { EXAMINERS } from "./examiners.ts";
import { type Finding, note } from "./finding.ts";
import { examineFolders } from "./folders.ts";
import { readHistory } from "./history.ts";
import { describeUnguarded, examineHost } from "./host.ts";
import { examineStacks } from "./stacks.ts";

/** Findings by topic: each host, then the project, the config and the state. */
export async function diagnose(place: Place): Promise<Map<string, Finding[]>> {
  const { machine, cwd } = place;
  const history = readHistory(machine);
  const loaded = await loadConfig(machine, cwd);
  const state = [...examineFolders(machine), ...history.errors];
  let manifest: Manifest | undefined;
  try {
    manifest = readManifest(readText(manifestPath(machine)), manifestPath(machine));
  } catch (error) {
    state.push(note(describeError(error)));
  }
  const hosts = await Promise.all(EXAMINERS.map(async (examiner): Promise<[string, Finding[]]> => {
    const { target } = examiner;
    const { name } = target.host;
    const profile = currentProfile(target, machine);
    const isWanted = target === claudeTarget || manifest?.codex ||
      readText(hooksPath(profile))?.includes(` hook ${name}"`);
    if (!isWanted) return [name, describeUnguarded(profile, machine)];
    return [name, await examineHost(examiner, profile, manifest?.program ?? [], place, history)];
  }));
  return new Map([
    ...hosts,
    ["project", await examineStacks(place, loaded.config)],
    ["config", examineConfig(loaded)],
    ["state", state],
  ]);
}
