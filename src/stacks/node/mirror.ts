// A copy of a tree's sources in which tsc may write declarations.
import {
  exists,
  inFolderOf,
  makePrivateDirectory,
  readObject,
  remove,
  stampOf,
  stat,
  writeAtomic,
} from "../../platform/files.ts";
import { asObject } from "../../platform/json.ts";
import { basename, join } from "../../platform/paths.ts";
import { leadsToSecret, linkWithFolders } from "../stand_in.ts";
import { hasExtension, walk } from "../walk.ts";
import { COMPONENTS, SCRIPTS } from "./extensions.ts";
import { installedIn, type InstalledPackage, PACKAGES_FOLDER } from "./installed.ts";

const FORMAT = 1;
const COPIED = [...SCRIPTS, ...COMPONENTS, ".json"];
const DECLARATION = /\.d\.[cm]?ts$/;
/** Bundles and other checkouts are large, change all the time, and hold no types that we need. */
const BULK = /(^|\/)\.(next|turbo|output|vercel)\/.*\.(js|json)$|^(\.claude\/|\.)worktrees\//;

/**
 * Brings `mirror` up to date with `root`, less the folders that `isOutput` names. `own` are the
 * files that git does not ignore. True when anything had changed.
 */
export function updateMirror(
  root: string,
  mirror: string,
  own: ReadonlySet<string>,
  isOutput: (path: string) => boolean,
): boolean {
  const record = `${mirror}.json`;
  const stored = readObject(record);
  let known = stored.v === FORMAT && exists(mirror) ? asObject(stored.stamps) : {};
  const stamps: Record<string, string> = {};
  for (const { path, kind } of walk(root)) {
    const file = path.slice(root.length + 1);
    if (BULK.test(file)) continue;
    if (kind === "skipped" && basename(path) === PACKAGES_FOLDER) {
      stamps[file] = packagesIn(path, root).map(({ name }) => name).join();
    }
    if (kind === "skipped" || !hasExtension(path, COPIED) || isOutput(path)) continue;
    const info = stat(path);
    stamps[file] = stampOf(info);
  }
  const changed = Object.keys(stamps).filter((file) => stamps[file] !== known[file]);
  const hasLostFiles = Object.keys(known).some((file) => !(file in stamps));
  if (changed.length === 0 && !hasLostFiles) return false;
  // The declarations of a deleted or no longer included source would go on satisfying its importers.
  if (
    hasLostFiles || Object.keys(known).length === 0 ||
    changed.some((file) => /tsconfig[^/]*$/.test(file))
  ) {
    remove(mirror);
    known = {};
  }
  remove(record);
  for (const file of Object.keys(stamps).filter((file) => stamps[file] !== known[file])) {
    const [path, copy] = [join(root, file), join(mirror, file)];
    remove(copy);
    if (basename(file) === PACKAGES_FOLDER) linkPackages(root, mirror, file);
    else if (!leadsToSecret(path, !own.has(file))) {
      inFolderOf(copy, () => Deno.copyFileSync(path, copy));
    } // tsc would write a declaration through its link.
    else if (!DECLARATION.test(file)) linkWithFolders(path, copy);
  }
  writeAtomic(record, JSON.stringify({ v: FORMAT, stamps }));
  return true;
}

/** Names that start with a dot are caches, which nothing may write to. */
const packagesIn = (modules: string, root: string): InstalledPackage[] =>
  installedIn(modules, root).filter(({ name }) => name[0] !== ".");

function linkPackages(root: string, mirror: string, modules: string): void {
  for (const { name, path, own } of packagesIn(join(root, modules), root)) {
    const target = own === undefined ? path : join(mirror, own);
    if (own !== undefined) makePrivateDirectory(target);
    linkWithFolders(target, join(mirror, modules, name));
  }
}
