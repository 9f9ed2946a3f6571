import { exists, listDirectory, realPath, stat } from "../platform/files.ts";
import { isWithin } from "../platform/paths.ts";

const NEVER_SOURCE = new Set([".git", "node_modules", "__pycache__"]);
/** Files by which caches and virtual environments make themselves known. */
const CACHE_MARKS = ["CACHEDIR.TAG", "pyvenv.cfg"];

export interface WalkedPath {
  readonly path: string;
  /** `skipped` is a folder of dependencies or caches, which is not entered. */
  readonly kind: "file" | "skipped";
}

/** Everything below `folder`. Links are followed, unless they lead back up. */
export function* walk(
  folder: string,
  trail: readonly string[] = [realPath(folder)],
): Generator<WalkedPath> {
  for (const entry of listDirectory(folder)) {
    const path = `${folder}/${entry.name}`;
    const info = entry.isSymlink ? stat(path) : entry;
    if (info?.isFile) yield { path, kind: "file" };
    if (!info?.isDirectory) continue;
    if (NEVER_SOURCE.has(entry.name) || CACHE_MARKS.some((mark) => exists(`${path}/${mark}`))) {
      yield { path, kind: "skipped" };
      continue;
    }
    const real = entry.isSymlink ? realPath(path) : `${trail.at(-1)}/${entry.name}`;
    if (!trail.some((visited) => isWithin(real, visited))) yield* walk(path, [...trail, real]);
  }
}

export function hasExtension(path: string, extensions: readonly string[]): boolean {
  return extensions.some((extension) => path.endsWith(extension));
}

export function* sourcesIn(folder: string, extensions: readonly string[]): Generator<string> {
  for (const { path, kind } of walk(folder)) {
    if (kind === "file" && hasExtension(path, extensions)) yield path;
  }
}
