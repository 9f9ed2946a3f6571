import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { asObject, type JsonObject, parseJson } from "./json.ts";
import { ancestors, dirname, join, normalize, resolve } from "./paths.ts";

const MAX_LINK_HOPS = 40;

/** Follows links. Undefined when the path is absent or out of reach. */
export function stat(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch {
    return undefined;
  }
}

/** As `stat`, but of a link itself. */
export function linkInfo(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.lstatSync(path);
  } catch {
    return undefined;
  }
}

/** Changes when the file is written. It is only ever compared with another stamp, never a clock. */
export const stampOf = (info: Deno.FileInfo | undefined): string =>
  [info?.size, info?.mtime?.getTime(), info?.ino, info?.mode].join();

/** The stamp of what lies at `path`, be it a link. */
export const stampAt = (path: string): string => stampOf(linkInfo(path));

export const exists = (path: string): boolean => stat(path) !== undefined;
export const isDirectory = (path: string): boolean => stat(path)?.isDirectory ?? false;
export const isFile = (path: string): boolean => stat(path)?.isFile ?? false;
/** When it last changed, in milliseconds since the epoch, or 0 when it is absent. */
export const modifiedAt = (path: string): number => stat(path)?.mtime?.getTime() ?? 0;

/** Undefined unless `path` is a readable regular file within the limit, so a pipe cannot hang us. */
export function readBytes(path: string, maxBytes: number = 64 << 20): Uint8Array | undefined {
  const info = stat(path);
  if (!info?.isFile || info.size > maxBytes) return undefined;
  try {
    return Deno.readFileSync(path);
  } catch {
    return undefined;
  }
}

/** Text as people save it. A byte order mark names the encoding, and is dropped. */
export function readText(path: string, maxBytes?: number): string | undefined {
  const bytes = readBytes(path, maxBytes);
  return bytes && new TextDecoder(getBOMEncoding(bytes) ?? "utf-8").decode(bytes);
}

/** Empty unless the file holds a JSON object. */
export const readObject = (path: string): JsonObject => asObject(parseJson(readText(path)));

/** Empty when the folder is absent or out of reach. */
export function listDirectory(path: string): Deno.DirEntry[] {
  try {
    return [...Deno.readDirSync(path)];
  } catch {
    return [];
  }
}

/** Where a write to `path` would land, even when it, or the target of a link, does not exist yet. */
export function realPath(path: string, hops: number = 0): string {
  for (const ancestor of ancestors(path)) {
    const rest = path.slice(ancestor.length + (path[ancestor.length] === "/" ? 1 : 0));
    const below = (folder: string) => normalize(rest ? join(folder, rest) : folder);
    try {
      const real = Deno.realPathSync(ancestor);
      return below(
        real[0] === "/" ? real : real.replace(/^\\\\\?\\(?=.:)|(?<=^\\\\)\?\\UNC\\/, ""),
      );
    } catch {
      const target = hops < MAX_LINK_HOPS ? linkTarget(ancestor) : undefined;
      if (target) return realPath(below(target), hops + 1);
    }
  }
  return path;
}

function linkTarget(path: string): string | undefined {
  try {
    const target = Deno.readLinkSync(path);
    return resolve(realPath(dirname(path), MAX_LINK_HOPS), target);
  } catch {
    return undefined;
  }
}

/** Creates the folder and its parents, for the owner alone. */
export function makePrivateDirectory(path: string): void {
  Deno.mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** Runs `write`, and once more after creating the folder of `path` if that was missing. */
export function inFolderOf<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    makePrivateDirectory(dirname(path));
    return write();
  }
}

/** A reader sees the old content or the new, never a part. For Clawback's own files. */
export function writeAtomic(path: string, content: string | Uint8Array): void {
  const draft = `${path}.${Deno.pid}.tmp`;
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  try {
    inFolderOf(path, () => Deno.writeFileSync(draft, bytes, { mode: 0o600 }));
    Deno.renameSync(draft, path);
  } catch (error) {
    remove(draft);
    throw error;
  }
}

/** Removes a file, link or tree. False when there was none, or it would not go. */
export function remove(path: string): boolean {
  try {
    Deno.removeSync(path, { recursive: true });
    return true;
  } catch {
    return false;
  }
}
