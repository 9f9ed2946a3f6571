// Git-ignored files are in no snapshot, yet the baseline cannot be checked without them.
import {
  exists,
  linkInfo,
  listDirectory,
  readText,
  realPath,
  stampOf,
} from "../../platform/files.ts";
import { basename, isWithin } from "../../platform/paths.ts";
import { holdsSecret } from "../../secrets/redact.ts";
import { isSecretFile } from "../../secrets/secret_files.ts";
import { isWorthCopying } from "../../snapshots/mod.ts";
import {
  isCache,
  isDependencyFolder,
  isOutputFolder,
  isSourceFile,
  isVendorFolder,
} from "../../stacks/languages.ts";
import { installedIn, ownPath, PACKAGES_FOLDER } from "../../stacks/mod.ts";

const MAX_FILES_IN_FOLDER = 5000;
const MAX_HANDWRITTEN_BYTES = 32 << 10;
/** Copied like source, since some tools skip or refuse a link. Other files are linked. */
const BUILT_IN = /\.(vue|svelte|html|css|svg|sql|proto|tmpl|lock)$/;

const isInOutput = (path: string): boolean => path.split("/").some(isOutputFolder);

/** A file of the copy that comes from the working tree. */
export type Borrowed =
  | { readonly kind: "copied"; readonly stamp: string }
  | { readonly kind: "link"; readonly target: string };

export type Part = readonly [path: string, source: Borrowed];

export const copyOf = (info: Deno.FileInfo): Borrowed => ({ kind: "copied", stamp: stampOf(info) });

export const linkTo = (target: string): Borrowed => ({ kind: "link", target });

/** A file that is ignored on its own, such as `config.js`, is often so for the password in it. */
export const holdsLocalSecret = (root: string, path: string): boolean =>
  !isInOutput(path) && isSourceFile(path) &&
  holdsSecret(readText(`${root}/${path}`, MAX_HANDWRITTEN_BYTES) ?? "");

/** Whether a folder is a virtual environment, or holds vendored packages. */
export const holdsInstalled = (folder: string): boolean =>
  isVendorFolder(basename(folder)) ||
  ["pyvenv.cfg", "conda-meta"].some((mark) => exists(`${folder}/${mark}`));

/** What the copy gets for one ignored file or folder. */
export function ignoredParts(root: string, copy: string, path: string): Part[] {
  const parts: Part[] = [];
  for (const part of partsOf(root, copy, path)) {
    if (parts.push(part) <= MAX_FILES_IN_FOLDER || basename(path) === PACKAGES_FOLDER) continue;
    return isInOutput(path) ? parts : [[path, linkTo(`${root}/${path}`)]];
  }
  return parts;
}

function* partsOf(root: string, copy: string, path: string): Generator<Part> {
  const live = `${root}/${path}`;
  const name = basename(path);
  const info = linkInfo(live);
  const holds = (marker: string) => exists(`${live}/${marker}`);
  if (!info || isCache(name) || isWithin(live, copy)) return;
  if (name === PACKAGES_FOLDER) yield* packageParts(root, copy, path);
  else if (info.isSymlink) yield [path, linkTo(counterpart(root, copy, realPath(live)))];
  else if (!info.isDirectory) {
    // Build output is never linked: a check that builds would write through to the user's.
    const isOutput = isInOutput(path);
    const isSource = isSourceFile(name) || BUILT_IN.test(name) ||
      (isOutput && name.endsWith(".json"));
    if (isSource && info.isFile && isWorthCopying(live, info.size) && !isSecretFile(live, true)) {
      yield [path, copyOf(info)];
    } else if (!isOutput) yield [path, linkTo(live)];
  } else if (isDependencyFolder(name) || holdsInstalled(live) || holds(".git")) {
    yield [path, linkTo(live)];
  } else if (!holds("CACHEDIR.TAG")) {
    for (const { name } of listDirectory(live)) yield* partsOf(root, copy, `${path}/${name}`);
  }
}

/** A workspace's own packages must lead into the copy, or the baseline would see the new code. */
function packageParts(root: string, copy: string, modules: string): Part[] {
  const packages = installedIn(`${root}/${modules}`, root).filter(({ name }) => name !== ".cache");
  if (packages.every(({ own }) => own === undefined)) {
    return [[modules, linkTo(`${root}/${modules}`)]];
  }
  return packages.map((it) => [`${modules}/${it.name}`, linkTo(counterpart(root, copy, it.path))]);
}

/** The copy's version of a path of the project, and any other path as it is. */
export function counterpart(root: string, copy: string, path: string): string {
  return ownPath(root, path) === undefined ? path : copy + path.slice(root.length);
}
