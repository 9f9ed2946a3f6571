// The order of the files: the administrator's, the user's, the team's, then the user's word on
// this one project.
import { realPath } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { expandHome, isWithin, resolve } from "../platform/paths.ts";
import { configFile } from "../state/home.ts";
import { type ConfigFile, readConfigFile } from "./file.ts";
import { floorOf } from "./floor.ts";
import { apply, type Draft, loosens, type Setting } from "./setting.ts";
import { applyTeamFile } from "./team_file.ts";

const MAX_TEAM_FILES = 8;

export async function applyFiles(
  draft: Draft,
  machine: Machine,
  folder: string,
  teamFiles: readonly string[],
): Promise<void> {
  const [policy, user] = [machine.policyFile, configFile(machine)].map(readConfigFile);
  draft.problems.push(...policy.problems, ...user.problems);
  const floor = applyOwn(draft, policy, policy.settings);
  if (floor.length > 0) draft.floor = floorOf(floor);
  applyOwn(draft, user, user.settings);
  for (const path of teamFiles.slice(0, MAX_TEAM_FILES)) {
    await applyTeamFile(draft, machine, readConfigFile(path));
  }
  if (teamFiles.length > MAX_TEAM_FILES) {
    const message = `it is ignored, as ${MAX_TEAM_FILES} such files lie in the folders above it.`;
    draft.problems.push({ source: teamFiles[MAX_TEAM_FILES], message });
  }
  const here = realPath(folder);
  const matching = user.projects
    .map((project) => ({
      ...project,
      root: realPath(resolve(machine.home, expandHome(project.path, machine.home))),
    }))
    .filter(({ root }) => isWithin(root, here))
    .sort((a, b) => a.root.length - b.root.length);
  for (const { settings } of matching) applyOwn(draft, user, settings);
}

/** Returns those that it took. */
function applyOwn(draft: Draft, file: ConfigFile, settings: readonly Setting[]): Setting[] {
  // What was made of a damaged file is a guess, and a guess must not weaken a guard.
  const taken = settings.filter((setting) => !file.damaged || !loosens(setting, draft.config));
  for (const setting of taken) apply(draft, setting);
  return taken;
}
