// One file has many names. Rules see each place that a path may stand for, in one spelling.
import { isDirectory, linkInfo, realPath } from "../platform/files.ts";
import { basename, dirname, displayPath, isAbsolute, join } from "../platform/paths.ts";
import type { Scope } from "./scope.ts";

/** Windows' short names for the two that matter most, for where the disk cannot be asked. */
const SHORT_NAMES: Readonly<Record<string, string>> = {
  "git~1": ".git",
  "env~1": ".env",
  "envrc~1": ".envrc",
};

/** `\\?\C:\a` is `C:\a`, and `\\?\UNC\server` is `\\server`. */
const withoutDevicePrefix = (path: string): string =>
  path.replace(/^\/{1,2}[?.]\/(?:(?=[a-z]:)|unc(\/))/i, "$1$1");

/**
 * Lower case, without what Windows and macOS ignore in a name: trailing dots and spaces, a stream
 * such as `::$DATA`, a device prefix, and characters of no width.
 */
export function canonical(path: string): string {
  return withoutDevicePrefix(path).toLowerCase()
    .replace(/[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]/g, "")
    .split("/").map((segment, index) => {
      const name = index === 0 ? segment : segment.split(":", 1)[0];
      let end = name.length;
      while (end > 0 && (name[end - 1] === "." || name[end - 1] === " ")) end--;
      const bare = name.slice(0, end) || segment;
      return Object.hasOwn(SHORT_NAMES, bare) ? SHORT_NAMES[bare] : bare;
    }).join("/");
}

/**
 * Where a path leads, in the case that the disk has and git knows. A delete removes a link, not
 * what the link points at.
 */
export function realPlace(given: string, followLastLink: boolean): string {
  const path = withoutDevicePrefix(given);
  const real = followLastLink || !isLink(path)
    ? realPath(path)
    : join(realPath(dirname(path)), basename(path));
  // Windows puts Git Bash's `/usr` and `/tmp` on the current drive.
  return path[0] === "/" && real[0] !== "/" ? path : real;
}

/** The path as given, and where it leads. */
export function placesOf(
  { path, spelled }: { readonly path: string; readonly spelled?: string },
  followLastLink: boolean,
): string[] {
  const follow = (place: string) => realPlace(place, followLastLink);
  const places = [path, follow(path)];
  // The system takes `link/..` for the parent of the link's target, not of the link.
  if (spelled && isAbsolute(spelled) && spelled.includes("/../")) places.push(follow(spelled));
  return [...new Set(places)];
}

/** A folder of ours or of the user's, in the spellings under which `placesOf` may reach it. */
export function spellingsOf(path: string): string[] {
  return [path, realPath(path)].map(canonical);
}

export const isLink = (path: string): boolean => linkInfo(path)?.isSymlink ?? false;

/** A folder itself, and no link to one. */
export const isFolder = (path: string): boolean => isDirectory(path) && !isLink(path);

/** For a message. */
export const shownPath = (path: string, { machine, project }: Scope): string =>
  displayPath(path, machine.home, project);
