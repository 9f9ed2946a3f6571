// As much of a tsconfig as tells which projects there are and how they are connected.
import { isFile, realPath } from "../../platform/files.ts";
import { globMatcher } from "../../platform/glob.ts";
import { asArray, asObject, asStrings, type JsonObject } from "../../platform/json.ts";
import { once } from "../../platform/once.ts";
import { basename, dirname, join, resolve } from "../../platform/paths.ts";
import type { Folder } from "../folder.ts";

/** Every path is absolute. */
export interface Tsconfig {
  readonly path: string;
  readonly options: JsonObject;
  /** The configs that it extends, directly or not. */
  readonly bases: readonly string[];
  readonly references: readonly string[];
  /** It only lists other projects, as the root of a Vite app does. */
  readonly isSolution: boolean;
  /** The files and folders that `files` and `include` name, up to the first wildcard. */
  readonly inputs: readonly string[];
  /** Whether `files` or `include` names the file, and `exclude` does not take it back. */
  names(path: string): boolean;
  /** Where each alias of `paths` leads. */
  readonly aliases: readonly { readonly prefix: string; readonly target: string }[];
  readonly outputFolders: readonly string[];
}

interface ConfigInChain {
  readonly path: string;
  readonly data: JsonObject;
}

/** `name` is absolute, or starts at `tree`, which may be any folder of its tree. */
export function readTsconfig(tree: Folder, name: string = "tsconfig.json"): Tsconfig {
  const path = resolve(tree.path, name);
  const layers = layersOf(tree, path, new Set());
  const optionsOf = ({ data }: ConfigInChain) => asObject(data.compilerOptions);
  /** The paths of a setting, taken from the folder of the config that has the last word on it. */
  const patternsOf = (pick: (layer: ConfigInChain) => unknown): string[] | undefined => {
    const layer = layers.findLast((each) => pick(each) !== undefined);
    return layer &&
      asStrings([pick(layer)].flat()).map((value) => patternIn(dirname(layer.path), value));
  };
  const patternIn = (folder: string, value: string) =>
    resolve(folder, value.replace("${configDir}", () => dirname(path)));
  const upToWildcard = (pattern: string) => resolve(pattern, pattern.replace(/[^/]*[*?].*/s, ""));
  const pathsOf = (pick: (layer: ConfigInChain) => unknown) => patternsOf(pick)?.map(upToWildcard);
  const matcherOf = (key: string, otherwise: string[]) => {
    const tests = (patternsOf(({ data }) => data[key]) ?? otherwise)
      .map((pattern) => pattern.replace(/[[\]]/g, "\\$&"))
      .flatMap((glob) => [glob, `${glob}/**`]).map(globMatcher);
    return (file: string) => tests.some((matches) => matches(file));
  };

  const files = pathsOf(({ data }) => data.files);
  const include = pathsOf(({ data }) => data.include);
  const inputs = [...files ?? [], ...include ?? []];
  const isIncluded = once(() => matcherOf("include", files ? [] : [dirname(path)]));
  const isExcluded = once(() => matcherOf("exclude", []));
  const aliasing = layers.findLast((layer) => optionsOf(layer).paths);
  const aliasBase = pathsOf((layer) => optionsOf(layer).baseUrl)?.[0] ??
    dirname(aliasing?.path ?? path);
  const aliases = Object.entries(asObject(aliasing && optionsOf(aliasing).paths));
  const references = asArray(layers.at(-1)?.data.references).map((each) => asObject(each).path);
  return {
    path,
    options: Object.assign({}, ...layers.map(optionsOf)),
    bases: layers.slice(0, -1).map((layer) => layer.path),
    references: asStrings(references)
      .map((target) => resolve(dirname(path), target))
      .map((target) => target.endsWith(".json") ? target : join(target, "tsconfig.json")),
    isSolution: (files ?? include) !== undefined && inputs.length === 0,
    inputs,
    names: (file) => files?.includes(file) || (isIncluded()(file) && !isExcluded()(file)),
    aliases: aliases.flatMap(([alias, targets]) =>
      asStrings(targets).map((target) => ({
        prefix: alias.split("*")[0],
        target: upToWildcard(patternIn(aliasBase, target)),
      }))
    ),
    outputFolders: ["outDir", "declarationDir"].flatMap((key) =>
      pathsOf((layer) => optionsOf(layer)[key]) ?? []
    ),
  };
}

/** Without `checkJs`, a jsconfig only guides the editor. */
export function checkedJsconfig(folder: Folder): string | undefined {
  const name = "jsconfig.json";
  return folder.has(name) && readTsconfig(folder, name).options.checkJs ? name : undefined;
}

/** A config that `config` extends by a relative path, and that is not there. */
export function missingBaseOf(folder: Folder, config: string): string | undefined {
  const name = asStrings([folder.value(config, "extends")].flat())
    .find((each) => each.startsWith(".") && !findBase(folder, each));
  return name && resolve(folder.path, name);
}

/** The configs that `path` extends, then itself. */
function layersOf(tree: Folder, path: string, seen: Set<string>): ConfigInChain[] {
  if (seen.has(path)) return [];
  seen.add(path);
  const folder = tree.folderOf(path);
  const data = folder.table(basename(path));
  const bases = asStrings([data.extends].flat()).flatMap((name) => findBase(folder, name) ?? []);
  return [...bases.flatMap((base) => layersOf(tree, base, seen)), { path, data }];
}

function findBase(folder: Folder, name: string): string | undefined {
  const isPath = /^[./]/.test(name);
  const stems = isPath
    ? [resolve(folder.path, name)]
    : folder.lineage().map(({ path }) => join(path, "node_modules", name));
  const found = stems.flatMap((stem) => [stem, `${stem}.json`, `${stem}/tsconfig.json`]).find(
    isFile,
  );
  return found && !isPath ? realPath(found) : found;
}
