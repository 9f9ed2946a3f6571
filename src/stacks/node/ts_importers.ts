// TypeScript projects that take in a file from outside themselves, with no reference to show it.
import { gitOutput } from "../../platform/git.ts";
import { basename, dirname, isWithin, join, resolve } from "../../platform/paths.ts";
import { literally } from "../../platform/patterns.ts";
import type { Folder } from "../folder.ts";
import type { Repository } from "../repository.ts";
import { withoutEnding } from "./extensions.ts";
import { allProjects, importersByAlias, SOURCE_PATTERNS } from "./ts_projects.ts";
import type { Tsconfig } from "./tsconfig.ts";

export async function projectsUsing(
  files: readonly string[],
  repository: Repository,
): Promise<Folder[]> {
  const { root } = repository;
  const paths = files.map((file) => join(root.path, file));
  const configs = (await allProjects(repository)).filter(({ isSolution }) => !isSolution);
  const homeOf = (path: string) => root.folderOf(path).nearestWith("tsconfig.json");
  const homes = new Map(paths.map((path) => [path, homeOf(path)]));
  const users = new Set<Folder | undefined>();
  const candidates = new Map<string, Tsconfig[]>();
  for (const config of configs) {
    const home = homeOf(config.path);
    const foreign = paths.filter((path) => homes.get(path) !== home);
    const takesIn = (path: string) =>
      config.bases.includes(path) ||
      config.inputs.some((input) => input !== dirname(config.path) && isWithin(input, path));
    if (foreign.some(takesIn)) users.add(home);
    const zones = foreign.map((path) => zoneOf(path, homes.get(path), dirname(config.path)));
    for (const zone of new Set(zones)) {
      candidates.set(zone, [...candidates.get(zone) ?? [], config]);
    }
  }
  for (const [zone, others] of candidates) {
    // The users of a project's aliases are found when its check is planned.
    if (root.at(zone).has("tsconfig.json")) continue;
    for (const { path } of await importersByAlias(zone, others, root)) users.add(homeOf(path));
  }
  for (const [importer, zone] of await importsInto([...candidates.keys()], root)) {
    const home = homeOf(importer);
    if (candidates.get(zone)?.some(({ path }) => homeOf(path) === home)) users.add(home);
  }
  return [...users].filter((folder) => folder !== undefined);
}

/** What a project in `user` has to name to reach `path`: its project, or a part of a shared one. */
function zoneOf(path: string, home: Folder | undefined, user: string): string {
  if (home && !isWithin(home.path, user)) return home.path;
  let zone = path;
  while (!isWithin(dirname(zone), user)) zone = dirname(zone);
  return withoutEnding(zone);
}

/** Each source that imports from one of the zones by a relative path, with that zone. */
async function importsInto(zones: readonly string[], root: Folder): Promise<[string, string][]> {
  if (zones.length === 0) return [];
  const names = new Set(zones.map((zone) => literally(basename(zone))));
  const pattern = `["']\\.\\.?/([^"']*/)?(${[...names].join("|")})([./][^"']*)?["']`;
  const flags = ["-zoE", "--untracked", "--no-line-number", "--no-column"];
  const found = await gitOutput(root.path, ["grep", ...flags, pattern, "--", ...SOURCE_PATTERNS]);
  return (found ? found.split("\n") : []).flatMap((line) => {
    const [file, quoted = ""] = line.split("\0");
    const importer = join(root.path, file);
    const target = withoutEnding(resolve(dirname(importer), quoted.slice(1, -1)));
    return zones.filter((zone) => isWithin(zone, target))
      .map((zone): [string, string] => [importer, zone]);
  });
}
