// Which TypeScript projects a change in one of them reaches.
import { isFile } from "../../platform/files.ts";
import { gitOutput } from "../../platform/git.ts";
import { basename, dirname, isWithin, join } from "../../platform/paths.ts";
import type { Folder } from "../folder.ts";
import type { Repository } from "../repository.ts";
import { COMPONENTS, SCRIPTS } from "./extensions.ts";
import { checkedConfigs } from "./ts_calls.ts";
import { readTsconfig, type Tsconfig } from "./tsconfig.ts";

export const SOURCE_PATTERNS = [...SCRIPTS, ...COMPONENTS].map((extension) => `*${extension}`);

export async function allProjects(
  repository: Repository,
  also: string[] = [],
): Promise<Tsconfig[]> {
  const folders = await repository.foldersWith(["tsconfig.json"]);
  const entries = folders.map(({ path }) => join(path, "tsconfig.json"));
  const checked = checkedConfigs(repository).map(({ path }) => path);
  return withReferences(repository.root, [...also, ...entries, ...checked]);
}

/** The projects that `path` stands for, and all that import from them, as their config files. */
export async function projectsReachedBy(path: string, repository: Repository): Promise<string[]> {
  const { root } = repository;
  const all = await allProjects(repository, [path]);
  const start = readTsconfig(root, path);
  const own = withReferences(root, [path])
    .filter((config) => start.isSolution || dirname(config.path) === dirname(path));
  // A script may name other configs for the same code, such as tsconfig.test.json.
  const named = checkedConfigs(repository).map((each) => each.path).filter((each) => {
    const home = root.folderOf(each).nearestWith("tsconfig.json");
    return home ? home.path === dirname(path) : isWithin(dirname(path), each);
  });
  const first = [...own, ...withReferences(root, named.filter((each) => each !== path))];
  const reached = new Map(first.map((config) => [config.path, config]));
  for (const changed of reached.values()) {
    const others = all.filter((config) => !reached.has(config.path));
    const importers = await importersByAlias(dirname(changed.path), others, root);
    for (const config of others) {
      if (importers.includes(config) || buildsOn(config, changed, root)) {
        reached.set(config.path, config);
      }
    }
  }
  // One that lists projects that are yet to be generated has tsc say so.
  return [...reached.values()]
    .filter(({ isSolution, references }) => !isSolution || !references.every(isFile))
    .map((config) => config.path);
}

/** The configs of the tree that exist, each after those that it references. */
export function withReferences(
  tree: Folder,
  paths: readonly string[],
  seen: Set<string> = new Set(),
): Tsconfig[] {
  return paths.flatMap((path) => {
    const isThere = isWithin(tree.root.path, path) && tree.folderOf(path).has(basename(path));
    if (seen.has(path) || !isThere) return [];
    seen.add(path);
    const config = readTsconfig(tree, path);
    return [...withReferences(tree, config.references, seen), config];
  });
}

function buildsOn(config: Tsconfig, changed: Tsconfig, tree: Folder): boolean {
  if (config.isSolution) return false;
  if (config.references.includes(changed.path)) return true;
  const folder = dirname(changed.path);
  const packageOf = ({ path }: Tsconfig) => tree.folderOf(path).nearestWith("package.json");
  // As test/tsconfig.json does, which imports the sources by relative paths.
  if (config.bases.includes(changed.path) && packageOf(config) === packageOf(changed)) return true;
  const home = dirname(config.path);
  // It takes in files from above its own folder, or from a project that lies inside it.
  return config.inputs.some((input) =>
    isWithin(home, input) ? input !== home && isWithin(input, folder) : isWithin(folder, input)
  );
}

/** One base config often gives every project every alias, so only those that use one count. */
export async function importersByAlias(
  folder: string,
  others: readonly Tsconfig[],
  root: Folder,
): Promise<Tsconfig[]> {
  const aliasesOf = (config: Tsconfig) =>
    config.aliases.filter(({ target }) =>
      (isWithin(folder, target) || isWithin(target, folder)) &&
      !isWithin(dirname(config.path), target)
    );
  const candidates = others.filter((config) => aliasesOf(config).length > 0);
  if (candidates.length === 0) return [];
  const prefixes = new Set(candidates.flatMap(aliasesOf).map(({ prefix }) => prefix));
  const patterns = [...prefixes].flatMap((prefix) => ["-e", `"${prefix}`, "-e", `'${prefix}`]);
  const flags = ["-lzF", "--untracked", ...patterns];
  const found = await gitOutput(root.path, ["grep", ...flags, "--", ...SOURCE_PATTERNS]);
  const users = found?.split("\0").filter(Boolean).map((file) => join(root.path, file));
  return candidates.filter(({ path }) =>
    users?.some((user) => isWithin(dirname(path), user)) ?? true
  );
}
