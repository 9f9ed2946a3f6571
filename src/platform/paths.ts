// Inside Clawback every path uses forward slashes, on every system.
import * as library from "pathe";

export { extname, relative } from "pathe";

/** Nearly every path is such, and then the library's code, which is slow to start, is not needed. */
function isClean(path: string): boolean {
  const closed = `${path}/`;
  return path[0] === "/" && !["//", "/./", "/../", "\\", ":"].some((part) => closed.includes(part));
}

export const isAbsolute = (path: string): boolean => isClean(path) || library.isAbsolute(path);

export function basename(path: string, extension?: string): string {
  if (extension || !isClean(path)) return library.basename(path, extension);
  return path.slice(path.lastIndexOf("/") + 1);
}

export function dirname(path: string): string {
  return isClean(path) ? path.slice(0, path.lastIndexOf("/")) || "/" : library.dirname(path);
}

export function join(...parts: string[]): string {
  const joined = parts[0] === "/" ? `/${parts.slice(1).join("/")}` : parts.join("/");
  return parts[0] && isClean(joined) ? joined : library.join(...parts);
}

/** Resolves `.` and `..`, and drops a trailing slash. */
export function normalize(path: string): string {
  if (isClean(path)) return path;
  const normal = library.normalize(path);
  return normal.endsWith("/") && !isRoot(normal) ? normal.slice(0, -1) : normal;
}

/** The base is required: the library ignores the working directory on the offline runtime. */
export function resolve(base: string, path: string): string {
  if (isAbsolute(path)) return normalize(path);
  // The library's own would drop a slash from `//server/share`.
  return /^[/\\]{2}/.test(base) ? normalize(join(base, path)) : library.resolve(base, path);
}

export function isRoot(path: string): boolean {
  return path === "/" || path[1] === ":" && /^[A-Za-z]:\/?$/.test(path);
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
  return path[0] === "~" && /^~($|[/\\])/.test(path) ? home + path.slice(1) : path;
}

/** The short form for a message: relative to `folder`, else to `~`, else as it is. */
export function displayPath(path: string, home: string, folder?: string): string {
  if (folder && !isRoot(folder) && path.startsWith(`${folder}/`)) {
    return path.slice(folder.length + 1);
  }
  return !isRoot(home) && isWithin(home, path) ? `~${path.slice(home.length)}` : path;
}
