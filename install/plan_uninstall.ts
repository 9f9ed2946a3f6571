import { isOurHandler } from "../src/hosts/setup/registration.ts";
import { exists } from "../src/platform/files.ts";
import type { Machine } from "../src/platform/machine.ts";
import { dirname, join } from "../src/platform/paths.ts";
import { configFile, stateHome } from "../src/state/home.ts";
import { Changes } from "./files/changes.ts";
import type { IsOurs } from "./hooks_file.ts";
import { manifestPath, readManifest } from "./manifest.ts";
import { SCHEMA_FILE } from "./options.ts";
import type { FilePlan } from "./plan.ts";
import { createdFolders, ProfileEditor } from "./profiles.ts";
import { copyPath } from "./program.ts";
import { storedPaths, storeFolders } from "./purge.ts";

/** Reads, and writes nothing. */
export function planUninstall(machine: Machine, purge: boolean): FilePlan {
  const changes = new Changes();
  const path = manifestPath(machine);
  const manifest = changes.read(path, (text) => readManifest(text, path));
  const isOurs: IsOurs = (handler) => isOurHandler(handler, [manifest?.program ?? []]);
  const editor = new ProfileEditor(machine, changes, isOurs);
  const profiles = editor.knownProfiles(manifest?.profiles);
  for (const profile of profiles) {
    editor.removeHooks(profile);
    editor.removeGuidance(profile);
  }
  const home = stateHome(machine);
  if (purge || !exists(configFile(machine))) changes.remove(join(home, SCHEMA_FILE), "remove");
  for (const stored of purge ? storedPaths(machine) : []) changes.remove(stored, "remove");
  for (const folder of storeFolders(machine)) changes.visit(folder);
  // These two go last: a run that is killed can be repeated.
  changes.remove(path, "remove");
  changes.remove(copyPath(machine), "remove");
  const spareFolders = [
    ...createdFolders(profiles),
    ...purge ? storeFolders(machine) : [],
    dirname(copyPath(machine)),
    home,
  ];
  return { changes, notes: editor.notes, spareFolders };
}
