// Inside Clawback every path uses forward slashes, on every system.
import { isAbsolute, normalize as normalizeKeepingSlash, resolve as resolveAll } from "pathe";

export { basename, dirname, extname, isAbsolute, join, relative } from "pathe";

/** Resolves `.` and `..`, and drops a trailing slash. */
export function normalize(path: string): string {
  const normal = normalizeKeepingSlash(path);
  return normal.endsWith("/") && !isRoot(normal) ? normal.slice(0, -1) : normal;
}

/** The base is required: the library ignores the working directory on the offline runtime. */
export function resolve(base: string, path: string): string {
  return isAbsolute(path) ? normalize(path) : resolveAll(base, path);
}

export function isRoot(path: string): boolean {
  return path === "/" || /^[A-Za-z]:\/?$/.test(path);
}

/** Whether `path` is `folder` or lies below it. Both must be normalized. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** `path`, then each of its parents up to the root. */
export function* ancestors(path: string): Generator<string> {
  let current = path;
  while (!isRoot(current)) {
    yield current;
    const cut = current.lastIndexOf("/");
    if (cut < 0) return;
    current = current.slice(0, cut) || "/";
  }
  yield current.endsWith("/") ? current : `${current}/`;
}

export function expandHome(path: string, home: string): string {
  return /^~($|[/\\])/.test(path) ? home + path.slice(1) : path;
}

/** The short form for a message: relative to `folder`, else to `~`, else as it is. */
export function displayPath(path: string, home: string, folder?: string): string {
  if (folder && !isRoot(folder) && path.startsWith(`${folder}/`)) {
    return path.slice(folder.length + 1);
  }
  return !isRoot(home) && isWithin(home, path) ? `~${path.slice(home.length)}` : path;
}
