// The order of the files: the user's, then the team's, then the user's word on this one project.
import { realPath } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { dirname, expandHome, isWithin, resolve } from "../platform/paths.ts";
import { configFile } from "../state/home.ts";
import { type ConfigFile, readConfigFile } from "./file.ts";
import { type Config, DEFAULT_CONFIG, type Level, LEVELS } from "./model.ts";
import { anchorPattern } from "./patterns.ts";
import { apply, type Draft, type Setting, valueAt } from "./setting.ts";
import { isTrusted } from "./trust.ts";

const MAX_TEAM_FILES = 8;
const USER_ONLY = /^(allowed|timeouts|caches|undo|journal|webhook|checks\.merged)/;
/** These run programs or store data, so a project cannot undo the user's "off". */
const STAYS_OFF = /^hooks\.(post-edit|stop-verify|reinject|notification|journal)$/;

export async function applyFiles(
  draft: Draft,
  machine: Machine,
  folder: string,
  teamFiles: readonly string[],
): Promise<void> {
  const user = readConfigFile(configFile(machine));
  draft.problems.push(...user.problems);
  const applyUsers = (settings: readonly Setting[]): void => {
    // What was made of a damaged file is a guess, and a guess must not weaken a guard.
    for (const setting of settings) {
      if (!user.damaged || !loosens(setting, draft.config)) apply(draft, setting);
    }
  };
  applyUsers(user.settings);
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
  for (const { settings } of matching) applyUsers(settings);
}

async function applyTeamFile(draft: Draft, machine: Machine, file: ConfigFile): Promise<void> {
  draft.problems.push(...file.problems);
  const refuse = (line: number | undefined, message: string) =>
    draft.problems.push({ source: file.path, line, message });
  const usersOwn = `It belongs in your own ${configFile(machine)}.`;
  for (const { line } of file.projects.slice(0, 1)) {
    refuse(line, `"projects" is ignored in a project's file. ${usersOwn}`);
  }
  for (const setting of file.settings) {
    const { key, value, line } = setting;
    if (USER_ONLY.test(key) || loosens(setting, DEFAULT_CONFIG)) {
      refuse(line, `"${key}" is ignored: a project's file can only tighten. ${usersOwn}`);
    } else if (key === "extraChecks" && !await isTrusted(machine, file)) {
      const message = `its checks do not run until you read them and run "clawback trust".`;
      draft.problems.push({ source: file.path, line, message, isUntrusted: true });
    } else if (key === "protectedPaths") {
      const anchored = (value as string[]).map((each) => anchorPattern(each, dirname(file.path)));
      apply(draft, { ...setting, value: anchored });
    } else if (!loosens(setting, draft.config)) {
      if (!STAYS_OFF.test(key) || valueAt(draft.config, key) !== "off") apply(draft, setting);
    }
  }
}

function loosens({ key, value }: Setting, config: Config): boolean {
  const current = valueAt(config, key);
  if (/^(hooks|checks|rules)\./.test(key)) {
    return LEVELS.indexOf(value as Level) < LEVELS.indexOf(current as Level);
  }
  return key.startsWith("allowed") || value === "audit" || (value === false && current === true);
}
