// Keeps one copy of the baseline per repository, at a fixed path so that tools' caches stay warm.
import {
  inFolderOf,
  isDirectory,
  linkInfo,
  listDirectory,
  makePrivateDirectory,
  readBytes,
  readObject,
  remove,
  stampAt,
  writeAtomic,
} from "../../platform/files.ts";
import { asObject } from "../../platform/json.ts";
import { basename, dirname, isAbsolute, isWithin, join, resolve } from "../../platform/paths.ts";
import { fingerprint } from "../../platform/text.ts";
import {
  type Check,
  findInstalled,
  linkWithFolders as link,
  PACKAGES_FOLDER,
} from "../../stacks/mod.ts";
import { type CopyPlan, type CopySource, planCopy } from "./plan.ts";
import {
  isWorthCopying,
  pathsIn,
  type Store,
  SYMLINK_MODE,
  type TreeEntry,
  withBlobs,
  type Work,
} from "../../snapshots/mod.ts";
import { counterpart } from "./ignored_files.ts";

const FORMAT = 1;
const MAX_SIBLINGS = 200;

/** A file that only git still has. */
type Stored = TreeEntry & { readonly path: string };

/** Resolves to the copy's root. The caller holds the repository's lock. */
export async function updateCopy(
  work: Work,
  folder: string,
  checks: readonly Check[],
): Promise<string> {
  const copy = join(folder, "copy", basename(work.root) || "root");
  await writeCopy(work, await planCopy(work, copy, checks), copy, join(folder, "copy.json"));
  linkSurroundings(work.root, copy);
  return copy;
}

/** Makes `copy` hold the plan and nothing else. `place` is where its readers will find it. */
export async function writeCopy(
  { root, comparison }: Pick<Work, "root" | "comparison">,
  plan: CopyPlan,
  copy: string,
  manifest: string,
  place: string = copy,
): Promise<void> {
  const stored = readObject(manifest);
  const known = stored.v === FORMAT ? asObject(stored.stamps) : {};
  makePrivateDirectory(copy);
  removeStrays(copy, "", plan);

  // A stamp covers the copied file too, so what a tool or a killed run left there is written anew.
  const stamps: Record<string, string> = Object.create(null);
  const stale: [string, CopySource][] = [];
  const inGit: Stored[] = [];
  for (const [path, source] of plan) {
    const [live, target] = [`${root}/${path}`, `${copy}/${path}`];
    stamps[path] = markOf(source, target);
    if (stamps[path] === known[path]) continue;
    stale.push([path, source]);
    remove(target);
    if (source.kind === "link") link(source.target, target);
    else if (source.kind === "text") write(target, new TextEncoder().encode(source.text), 0o644);
    else if (source.kind === "copied") copyLive(live, target, Infinity);
    else if (!source.isLive || !copyLive(live, target, comparison?.now.at ?? 0)) {
      inGit.push({ path, ...source.entry });
    }
  }
  if (comparison) await checkOut(comparison.store, inGit, copy, place);
  for (const [path, source] of stale) stamps[path] = markOf(source, `${copy}/${path}`);
  writeAtomic(manifest, JSON.stringify({ v: FORMAT, stamps }));
  markAsRepository(copy);
}

function checkOut(store: Store, files: readonly Stored[], copy: string, place: string) {
  return withBlobs(store, files, (read) => {
    for (const file of files) {
      const [bytes, target] = [read(file), `${copy}/${file.path}`];
      if (file.mode !== SYMLINK_MODE) write(target, bytes, parseInt(file.mode, 8));
      else link(linkInCopy(store.root, place, file.path, new TextDecoder().decode(bytes)), target);
    }
  });
}

/** Where a committed link must point when it lies in the copy. */
function linkInCopy(root: string, copy: string, path: string, target: string): string {
  const reached = resolve(dirname(`${root}/${path}`), target);
  return isWithin(root, reached) && !isAbsolute(target) ? target : counterpart(root, copy, reached);
}

const markOf = (source: CopySource, target: string): string =>
  fingerprint(JSON.stringify([source.kind === "entry" ? source.entry : source, stampAt(target)]));

/** True when nothing is left in the folder. */
function removeStrays(copy: string, folder: string, plan: CopyPlan): boolean {
  let isEmpty = true;
  for (const { name, isDirectory } of listDirectory(`${copy}/${folder}`)) {
    const path = folder + name;
    const isWanted = plan.has(path) || (isDirectory && !removeStrays(copy, `${path}/`, plan));
    if (isWanted) isEmpty = false;
    else remove(`${copy}/${path}`);
  }
  return isEmpty;
}

/**
 * The working tree's file is truer than git's, whose filters and line ends may have changed it.
 * False when it cannot stand in: it is a link, is not checked out, or changed after `time`.
 */
function copyLive(live: string, target: string, time: number): boolean {
  const info = linkInfo(live);
  if (!info) return linkInfo(dirname(live)) === undefined; // left out by a sparse checkout
  if (!info.isFile) return false;
  const bytes = isWorthCopying(live, info.size) ? readBytes(live) : undefined;
  if (!bytes) link(live, target);
  else if (isChangedSince(live, time)) return false;
  else write(target, bytes, info.mode ?? 0o644);
  return true;
}

function isChangedSince(path: string, time: number): boolean {
  const changed = linkInfo(path)?.mtime?.getTime() ?? 0;
  return changed > time && changed <= Date.now();
}

function write(path: string, bytes: Uint8Array, mode: number): void {
  inFolderOf(path, () => Deno.writeFileSync(path, bytes, { mode: mode & 0o100 ? 0o700 : 0o600 }));
}

/** Tools then obey the copy's ignore files, and not those of a repository that holds our folder. */
function markAsRepository(copy: string): void {
  for (const name of ["objects", "refs"]) makePrivateDirectory(join(copy, ".git", name));
  Deno.writeTextFileSync(join(copy, ".git/HEAD"), "ref: refs/heads/baseline\n");
}

/**
 * Configs and manifests reach out of a project with `../`, and packages may be installed further
 * up, as for a worktree within its main checkout.
 */
function linkSurroundings(root: string, copy: string): void {
  for (const path of pathsIn(dirname(copy))) if (path !== copy) remove(path);
  const beside = pathsIn(dirname(root)).filter((it) => basename(it)[0] !== "." && it !== root);
  const links = new Map(beside.length > MAX_SIBLINGS ? [] : beside.map((it) => [basename(it), it]));
  const modules = findInstalled(dirname(root));
  for (const [name, target] of modules ? links.set(PACKAGES_FOLDER, modules) : links) {
    if (isDirectory(target) || isWorthCopying(target, linkInfo(target)?.size ?? 0)) {
      link(target, join(dirname(copy), name));
    }
  }
}
