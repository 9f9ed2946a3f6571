// A project's files as bytes and modes. No link is ever followed. Paths are git's, from the root,
// and are not normalized: a name may hold a backslash.
import { areUint8ArraysEqual } from "uint8array-extras";
import { linkInfo, listDirectory, remove } from "../platform/files.ts";
import { foldersOf, SYMLINK_MODE, whyNeverKept } from "../snapshots/mod.ts";

const DRAFT = ".clawback-undo.tmp";
const REGULAR = 0o100000;

export interface Unkept {
  /** Absolute. An ignored folder is named as a whole. */
  readonly path: string;
  /** `repository` is the history in a `.git` folder. `failed` is as on a full disk. */
  readonly reason: "secret" | "ignored" | "too-large" | "repository" | "no-git" | "failed";
}

export interface Content {
  readonly mode: string;
  readonly bytes: Uint8Array;
}

export const isSameContent = (a: Content | undefined, b: Content | undefined): boolean =>
  a && b ? a.mode === b.mode && areUint8ArraysEqual(a.bytes, b.bytes) : a === b;

/** The file or link that stands where `path` needs a folder. */
export const obstacleAbove = (root: string, path: string): string | undefined =>
  foldersOf(path).find((folder) => linkInfo(`${root}/${folder}`)?.isDirectory === false);

/** Undefined unless something other than a folder lies at `path`. */
export function fileInfo(root: string, path: string): Deno.FileInfo | undefined {
  const info = linkInfo(`${root}/${path}`);
  if (!info || info.isDirectory || obstacleAbove(root, path)) return undefined;
  // Where case does not count, this may be the file that `path` was renamed to.
  const [asked, found] = [path, info.isFile ? Deno.realPathSync(`${root}/${path}`) : path]
    .map((it) => it.slice(-path.length).replaceAll("\\", "/"));
  return asked !== found && asked.toLowerCase() === found.toLowerCase() ? undefined : info;
}

/** Undefined where the system has no permissions. */
export function modeOf({ isSymlink, mode }: Deno.FileInfo): string | undefined {
  if (isSymlink) return SYMLINK_MODE;
  return mode === null || Deno.build.os === "windows"
    ? undefined
    : (REGULAR | mode & 0o777).toString(8);
}

/** Undefined for what cannot be read, such as a pipe. */
export function readContent(root: string, path: string, info: Deno.FileInfo): Content | undefined {
  const [file, mode = "100644"] = [`${root}/${path}`, modeOf(info)];
  try {
    if (info.isSymlink) return { mode, bytes: new TextEncoder().encode(Deno.readLinkSync(file)) };
    return info.isFile ? { mode, bytes: Deno.readFileSync(file) } : undefined;
  } catch {
    return undefined;
  }
}

/** What lies at `path`, or why no copy of that may be kept. Neither, for an absent file. */
export function readKeepable(
  root: string,
  path: string,
): { content?: Content; reason?: Unkept["reason"] } {
  const info = fileInfo(root, path);
  if (!info) return {};
  const reason = path.split("/").includes(".git") ? "repository" : whyNeverKept(`${root}/${path}`);
  const content = reason ? undefined : readContent(root, path, info);
  return content ? { content } : { reason: reason ?? "failed" };
}

/** Empty unless `path` is a folder. */
export function filesBelow(
  root: string,
  path: string,
  skips?: (folder: string) => boolean,
): string[] {
  if (!linkInfo(`${root}/${path}`)?.isDirectory || obstacleAbove(root, path)) return [];
  return listDirectory(`${root}/${path}`).flatMap(({ name, isDirectory }) => {
    if (!isDirectory) return `${path}/${name}`;
    return skips?.(name) ? [] : filesBelow(root, `${path}/${name}`, skips);
  });
}

/** The name is always the same, so that the next undo finds what a killed one left. */
export const draftBeside = (path: string): string =>
  path.slice(0, path.lastIndexOf("/") + 1) + DRAFT;

/** The file is as it was or as it should be, never in between. Empty folders give way. */
export function writeContent(root: string, path: string, { mode, bytes }: Content): void {
  const obstacle = obstacleAbove(root, path);
  if (obstacle) throw new Error(`${obstacle} is no folder`);
  const [file, draft] = [`${root}/${path}`, `${root}/${draftBeside(path)}`];
  Deno.mkdirSync(file.slice(0, file.lastIndexOf("/")), { recursive: true });
  try {
    if (mode === SYMLINK_MODE) {
      Deno.symlinkSync(new TextDecoder().decode(bytes), draft, { type: "file" });
    } else {
      Deno.writeFileSync(draft, bytes, { createNew: true, mode: 0o600 });
      if (Deno.build.os !== "windows") Deno.chmodSync(draft, parseInt(mode, 8) & 0o777);
    }
    if (linkInfo(file)?.isDirectory) removeEmptyFolders(file);
    Deno.renameSync(draft, file);
  } finally {
    remove(draft);
  }
}

function removeEmptyFolders(folder: string): void {
  for (const { name, isDirectory } of listDirectory(folder)) {
    if (isDirectory) removeEmptyFolders(`${folder}/${name}`);
  }
  Deno.removeSync(folder);
}
