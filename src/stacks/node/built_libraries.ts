// Packages of the workspace that a project sees through built declarations, with no reference.
import { modifiedAt, realPath } from "../../platform/files.ts";
import { asObject, asString } from "../../platform/json.ts";
import { basename, dirname, isWithin, resolve } from "../../platform/paths.ts";
import type { Tree } from "../check.ts";
import type { Folder } from "../folder.ts";
import { sourcesIn } from "../walk.ts";
import { TYPESCRIPT } from "./extensions.ts";
import { findInstalled, ownPath } from "./installed.ts";
import { dependenciesOf } from "./package.ts";
import { readTsconfig } from "./tsconfig.ts";

const BUILT_ENDING = /(\.d\.ts|\.js)$/;
const MAX_CONDITIONS = 4;

/** Every path is absolute. */
export interface Library {
  readonly config: string;
  readonly sources: string;
  /** The declarations that its package.json offers. */
  readonly entry: string;
}

/**
 * Those that the package of `folder` uses and whose declarations may not match their sources, each
 * after those that it uses itself. An earlier tree has the working tree's, so there it is all.
 */
export function staleLibraries(folder: Folder, tree: Tree): Library[] {
  const seen = new Set<Folder>();
  const usedBy = (user: Folder): Folder[] =>
    dependenciesOf(user).flatMap((name) => {
      const own = ownPackage(user, name);
      if (!own || seen.has(own)) return [];
      seen.add(own);
      return [...usedBy(own), own];
    });
  const start = folder.nearestWith("package.json");
  if (!start) return [];
  seen.add(start);
  return usedBy(start).flatMap((each) => libraryIn(each) ?? [])
    .filter((library) => tree.root !== tree.liveRoot || isStale(library));
}

/** The workspace's package that `user` has installed as `name`. */
export function ownPackage(user: Folder, name: string): Folder | undefined {
  const link = findInstalled(user.path, name);
  const own = link && ownPath(realPath(user.root.path), realPath(link));
  return own === undefined ? undefined : user.root.at(own);
}

function entryOf(folder: Folder): string | undefined {
  const { exports, types, typings, main } = folder.table("package.json");
  return typesIn(asObject(exports)["."] ?? exports) ?? asString(types ?? typings ?? main);
}

/** The entry by which its users see a package, unless fresh declarations are built for them. */
export function asLastBuilt(folder: Folder): string | undefined {
  const entry = entryOf(folder);
  const { options } = readTsconfig(folder);
  return entry && !libraryIn(folder) && !options.composite
    ? resolve(folder.path, entry)
    : undefined;
}

/** Only for the layout in which `src/x.ts` becomes the entry `x.d.ts`, whatever builds it. */
function libraryIn(folder: Folder): Library | undefined {
  const offered = entryOf(folder);
  const name = folder.find(["tsconfig.build.json", "tsconfig.json"]);
  if (!name || !offered || !BUILT_ENDING.test(offered)) return undefined;
  const stem = resolve(folder.path, offered).replace(BUILT_ENDING, "");
  const sources = folder.at("src");
  const config = readTsconfig(folder, name);
  const isBuiltFromSources = dirname(stem).startsWith(`${folder.path}/`) &&
    !isWithin(sources.path, stem) &&
    sources.find([".ts", ".tsx"].map((end) => basename(stem) + end));
  // Declarations keep the library's aliases, which mean nothing to its users.
  if (!isBuiltFromSources || config.isSolution || config.aliases.length > 0) return undefined;
  return { config: config.path, sources: sources.path, entry: `${stem}.d.ts` };
}

function typesIn(target: unknown, depth: number = 0): string | undefined {
  const conditions = asObject(target);
  const next = conditions.types ?? conditions.import ?? conditions.default;
  return next && depth < MAX_CONDITIONS ? typesIn(next, depth + 1) : asString(target);
}

function isStale({ sources, entry }: Library): boolean {
  const built = modifiedAt(entry);
  return [...sourcesIn(sources, TYPESCRIPT)].some((path) => modifiedAt(path) >= built);
}
