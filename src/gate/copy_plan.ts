// What a checkable copy of the baseline holds: its own files, and the ignored ones that they need.
import { exists, listDirectory, realPath } from "../platform/files.ts";
import {
  ancestors,
  basename,
  dirname,
  isAbsolute,
  isWithin,
  join,
  resolve,
} from "../platform/paths.ts";
import { ignoreRules, isWorthCopying, linkInfo } from "./snapshot.ts";
import { splitNul } from "./store.ts";
import { diffTrees, type Entry, listTree, SUBMODULE_MODE } from "./trees.ts";
import type { Comparison } from "./work.ts";

const MAX_IGNORED_FILES = 2000;
const MAX_SIBLINGS = 200;
const CACHE =
  /^(__pycache__|\.(\w+_)?cache|\.eslintcache|\.turbo|\.DS_Store|.*\.tsbuildinfo|.*\.cache)$/;
const DEPENDENCIES = /^(vendor|\.yarn|\.pnpm-store|\.tox|\.nox|\.pixi)$/;
/** Copied, since tools skip or refuse a link, or would write through it. Other files may be secret. */
const GENERATED =
  /\.([cm]?[jt]sx?|map|vue|svelte|go|rs|pyi?|php|html|css|svg|sql|proto|tmpl|lock)$/;

export type Source =
  /** `isLive` when the working tree holds the same file. `now` is its present entry. */
  | {
    readonly kind: "entry";
    readonly entry: Entry;
    readonly isLive: boolean;
    readonly now?: Entry;
  }
  | { readonly kind: "ignored"; readonly stamp: string }
  | { readonly kind: "link"; readonly target: string };

/** By path relative to the copy's root. */
export type CopyPlan = Map<string, Source>;

export async function planCopy(
  { store, baseline, now }: Comparison,
  copy: string,
): Promise<CopyPlan> {
  const [entries, changes, ignored] = await Promise.all([
    listTree(store, baseline),
    diffTrees(store, baseline, now.tree),
    store.git(["ls-files", "-z", "--others", "--ignored", "--directory", ...ignoreRules(store)]),
  ]);
  const changed = new Map(changes.map(({ path, after }) => [path, after]));
  const borrowed = new Set([...now.nested, ...now.skipped]);
  const plan: CopyPlan = new Map();
  for (const [path, entry] of entries) {
    if (entry.mode === SUBMODULE_MODE || borrowed.has(path)) continue;
    plan.set(path, { kind: "entry", entry, isLive: !changed.has(path), now: changed.get(path) });
  }

  const folders = new Set([...plan.keys()].map((path) => dirname(path)).flatMap(foldersUpFrom()));
  const isFree = (path: string) =>
    !folders.has(path) && ![...ancestors(path)].some((it) => plan.has(it));
  for (const path of borrowed) if (isFree(path)) plan.set(path, linkTo(`${store.root}/${path}`));
  const listed = splitNul(ignored).map((path) => path.replace(/\/$/, ""));
  // Git also lists the contents of a folder that holds only ignored files, and those say more.
  const parents = new Set(listed.map((path) => dirname(path)).flatMap(foldersUpFrom()));
  for (const path of listed.filter((path) => !parents.has(path))) {
    const room = { files: MAX_IGNORED_FILES };
    const whole: Part[] = [[path, linkTo(`${store.root}/${path}`)]];
    const parts = ignoredParts(store.root, copy, path, room);
    for (const [part, source] of room.files < 0 ? whole : parts) {
      if (isFree(part)) plan.set(part, source);
    }
  }
  return plan;
}

/** Gives each folder's ancestors once. */
function foldersUpFrom(): (folder: string) => string[] {
  const seen = new Set<string>();
  return (folder) => seen.has(folder) ? [] : (seen.add(folder), [...ancestors(folder)]);
}

const linkTo = (target: string): Source => ({ kind: "link", target });

type Part = [path: string, source: Source];

function ignoredParts(root: string, copy: string, path: string, room: { files: number }): Part[] {
  const live = `${root}/${path}`;
  const name = basename(path);
  const info = linkInfo(live);
  if (!info || CACHE.test(name) || isWithin(live, copy) || room.files-- <= 0) return [];
  if (name === "node_modules") return packageParts(root, copy, path);
  if (info.isSymlink) return [[path, linkTo(counterpart(root, copy, realPath(live)))]];
  if (!info.isDirectory) {
    const isCopied = info.isFile && GENERATED.test(name) && isWorthCopying(path, info.size);
    const stamp = `${info.size} ${info.mtime?.getTime()}`;
    return [[path, isCopied ? { kind: "ignored", stamp } : linkTo(live)]];
  }
  const holds = (marker: string) => exists(`${live}/${marker}`);
  if (DEPENDENCIES.test(name) || ["pyvenv.cfg", "conda-meta", ".git"].some(holds)) {
    return [[path, linkTo(live)]];
  }
  // Build output that two trees shared would let one tree's result stand for the other's.
  if (holds("CACHEDIR.TAG")) return [];
  return listDirectory(live).flatMap(({ name }) =>
    ignoredParts(root, copy, `${path}/${name}`, room)
  );
}

/** A workspace's own packages must lead into the copy, or the baseline would see the new code. */
function packageParts(root: string, copy: string, modules: string): Part[] {
  const packagesIn = (folder: string): Part[] =>
    listDirectory(`${root}/${folder}`).flatMap(({ name, isSymlink }): Part[] => {
      const path = `${folder}/${name}`;
      const live = `${root}/${path}`;
      if (CACHE.test(name)) return [];
      if (name.startsWith("@") && folder === modules) return packagesIn(path);
      return [[path, linkTo(isSymlink ? counterpart(root, copy, realPath(live)) : live)]];
    });
  const parts = packagesIn(modules);
  const hasOwn = parts.some(([, source]) =>
    source.kind === "link" && isWithin(copy, source.target)
  );
  return hasOwn ? parts : [[modules, linkTo(`${root}/${modules}`)]];
}

/** The copy's version of a path of the project, and any other path as it is. */
function counterpart(root: string, copy: string, path: string): string {
  const rest = path.slice(root.length);
  return isWithin(root, path) && !rest.includes("/node_modules/") ? copy + rest : path;
}

/** Where a committed link must point when it lies in the copy. */
export function linkInCopy(root: string, copy: string, path: string, target: string): string {
  const reached = resolve(dirname(`${root}/${path}`), target);
  return isWithin(root, reached) && !isAbsolute(target) ? target : counterpart(root, copy, reached);
}

/**
 * What lies beside the project, by name: configs and manifests reach out with `../`, and packages
 * may be installed further up, as for a worktree within its main checkout.
 */
export function surroundings(root: string): Map<string, string> {
  const parent = dirname(root);
  const names = listDirectory(parent).map(({ name }) => name)
    .filter((name) => !name.startsWith(".") && name !== basename(root));
  const links = new Map(
    names.length > MAX_SIBLINGS ? [] : names.map((name) => [name, join(parent, name)]),
  );
  const modules = [...ancestors(parent)].map((folder) => join(folder, "node_modules")).find(exists);
  return modules ? links.set("node_modules", modules) : links;
}
