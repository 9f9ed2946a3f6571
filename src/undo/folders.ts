// Git sees no empty folder and no folder's permissions, so those are read from the disk.
import { linkInfo, listDirectory } from "../platform/files.ts";
import { CLOCK_TICK_MS, foldersOf, holdsNoSource } from "../snapshots/mod.ts";
import { obstacleAbove } from "./disk.ts";
import type { Folders, Modes } from "./point.ts";

/** A larger folder holds, or has held, too much to be read on the chance that it is empty. */
const MAX_EMPTY_FOLDER_BYTES = 4096;

/** The folders above `files`, and those beside them that hold no file. */
export function foldersAround(root: string, files: Modes = []): Folders {
  const withFiles = new Set(["", ...files.flatMap(([path]) => foldersOf(path))]);
  const all = new Set(withFiles);
  const found: [string, number][] = [];
  for (const folder of all) {
    const info = linkInfo(`${root}/${folder}`);
    if (!info?.isDirectory || !withFiles.has(folder) && info.size > MAX_EMPTY_FOLDER_BYTES) {
      continue;
    }
    const entries = listDirectory(`${root}/${folder}`);
    const inner = entries.filter(({ isDirectory }) => isDirectory).map(({ name }) => name);
    if (!withFiles.has(folder) && inner.length < entries.length) continue;
    if (folder) found.push([folder, (info.mode ?? 0) & 0o7777]);
    for (const name of inner) {
      if (!holdsNoSource(name)) all.add(folder ? `${folder}/${name}` : name);
    }
  }
  return found;
}

/** Of `folders`, makes those that are absent. Their owner may always write there. */
export function makeFolders(root: string, folders: Folders): void {
  for (const [path, mode] of folders) {
    if (linkInfo(`${root}/${path}`) || obstacleAbove(root, path)) continue;
    Deno.mkdirSync(`${root}/${path}`, { recursive: true });
    if (Deno.build.os !== "windows") Deno.chmodSync(`${root}/${path}`, mode | 0o700);
  }
}

/** Of `paths`, which are outermost first, the empty folders go unless they are older than `since`. */
export function removeIfEmpty(root: string, paths: readonly string[], since: number): void {
  for (const path of paths.toReversed()) {
    const [folder, info] = [`${root}/${path}`, linkInfo(`${root}/${path}`)];
    const isNew = info?.isDirectory &&
      (info.birthtime?.getTime() ?? since) >= since - CLOCK_TICK_MS;
    if (isNew && !obstacleAbove(root, path) && listDirectory(folder).length === 0) {
      Deno.removeSync(folder);
    }
  }
}
