import { exists } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { ancestors, join } from "../platform/paths.ts";
import { describeError } from "../platform/text.ts";
import { configFile } from "../state/home.ts";
import { type LoadedConfig, PROJECT_FILE, SKIP_VARIABLE, VARIABLES } from "./model.ts";
import { newDraft } from "./setting.ts";

/** The team files in `folder` and above it, outermost first. */
export function projectFiles(folder: string): string[] {
  return [...ancestors(folder)].map((each) => join(each, PROJECT_FILE)).filter(exists).reverse();
}

/** The config in force in `folder`. It never throws: a mistake leaves the defaults standing. */
export async function loadConfig(machine: Machine, folder: string): Promise<LoadedConfig> {
  const draft = newDraft();
  const teamFiles = projectFiles(folder);
  if (teamFiles.length > 0 || [configFile(machine), machine.policyFile].some(exists)) {
    try {
      const { applyFiles } = await import("./layers.ts");
      await applyFiles(draft, machine, folder, teamFiles);
    } catch (error) {
      const message = `the config could not be read: ${describeError(error)}`;
      draft.problems.push({ source: configFile(machine), message });
    }
  }
  if ([...Object.keys(VARIABLES), SKIP_VARIABLE].some((name) => machine.env(name))) {
    (await import("./environment.ts")).applyEnvironment(draft, machine);
  }
  if (draft.floor) (await import("./floor.ts")).holdFloor(draft, draft.floor);
  return draft;
}
