// What `--purge` may delete. CLAWBACK_HOME can name a folder with other things in it, even another
// program's `sessions` or `caches`, so there only names that Clawback makes up count as its own.
import { HOSTS } from "../src/hosts/mod.ts";
import { listDirectory, readObject } from "../src/platform/files.ts";
import type { Machine } from "../src/platform/machine.ts";
import { basename, join } from "../src/platform/paths.ts";
import { configFile, stateHome } from "../src/state/home.ts";

const SEGMENT = /^\d{4}-\d\d-\d\d\.\d+\.jsonl$/;
const FINGERPRINTED = /(^|-)[0-9a-f]{16}$/;

const FOLDERS: Readonly<Record<string, RegExp>> = {
  journal: SEGMENT,
  stops: SEGMENT,
  sessions: new RegExp(`^(${HOSTS.map(({ name }) => name).join("|")})-.*-[0-9a-f]{16}$`),
  caches: FINGERPRINTED,
  grants: /^\w+\.(asked|allowed)\.json$/,
  upkeep: /^(sizes|secrets-removed)\b/,
  outbox: FINGERPRINTED,
  undo: /^(restore-points|watches|mirrors|notices|undo\.lock)$/,
};

/** Some of these may not exist. */
export function storedPaths(machine: Machine): string[] {
  const home = stateHome(machine);
  const isAllOurs = basename(home) === ".clawback";
  const stored = Object.entries(FOLDERS).flatMap(([name, pattern]) => {
    const folder = join(home, name);
    const children = listDirectory(folder);
    const ours = children.filter((child) => pattern.test(child.name));
    const isWhole = isAllOurs || (ours.length > 0 && ours.length === children.length);
    return isWhole ? [folder] : ours.map((child) => join(folder, child.name));
  });
  const trust = join(home, "trusted.json");
  const { v, files } = readObject(trust);
  return [configFile(machine), ...isAllOurs || (v && files) ? [trust] : [], ...stored];
}

/** These go once they are empty. */
export function storeFolders(machine: Machine): string[] {
  return Object.keys(FOLDERS).map((name) => join(stateHome(machine), name));
}
