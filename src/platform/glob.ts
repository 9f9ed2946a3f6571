// Globs from a project's files. Libraries turn them into regular expressions, on which a few
// wildcards can backtrack for hours. Here the cost is at most the pattern's length by the path's.
import { checkTime } from "./time_limit.ts";
import { hasWildcard, matchesWildcard } from "./wildcard.ts";

export const MAX_ALTERNATIVES = 64;
const INNERMOST_BRACES = /(?<!\\)\{([^{},]*,[^{}]*)\}/;

const unescape = (text: string): string => text.replace(/\\(.)/g, "$1");

/** `a.{js,ts}` as two globs. Undefined when there would be too many. */
export function alternativesOf(glob: string): string[] | undefined {
  const done: string[] = [];
  const open = [glob];
  while (open.length > 0) {
    const text = open.pop()!;
    const braces = INNERMOST_BRACES.exec(text);
    if (!braces) done.push(text);
    else {
      const [head, tail] = [
        text.slice(0, braces.index),
        text.slice(braces.index + braces[0].length),
      ];
      open.push(...braces[1].split(",", MAX_ALTERNATIVES + 1).map((each) => head + each + tail));
    }
    if (done.length + open.length > MAX_ALTERNATIVES) return undefined;
  }
  return done;
}

/** A test of paths, for a glob without braces. A wildcard also matches a leading dot. */
export function globMatcher(glob: string): (path: string) => boolean {
  const segments = glob.split("/");
  // Most paths lack a pattern's plain text, and that is far quicker to find out.
  const plain = segments.flatMap((segment) => segment.split(/[[\\]/)[0].split(/[*?]/))
    .filter(Boolean).reverse();
  return (path) =>
    plain.every((text) => path.includes(text)) && matchesSegments(segments, path.split("/"));
}

/** Backs up only to the last `**`. */
function matchesSegments(segments: readonly string[], names: readonly string[]): boolean {
  let [at, position, star, resume] = [0, 0, -1, 0];
  while (position < names.length) {
    checkTime();
    if (segments[at] === "**") [star, resume] = [++at, position];
    else if (at < segments.length && matchesWildcard(segments[at], names[position])) {
      [at, position] = [at + 1, position + 1];
    } else if (star < 0) return false;
    else [at, position] = [star, ++resume];
  }
  return segments.slice(at).every((segment) => segment === "**");
}

export function matchesGlob(globs: readonly string[], path: string): boolean {
  return globs.flatMap((glob) => alternativesOf(glob) ?? []).some((glob) =>
    globMatcher(glob)(path)
  );
}

/** The leading folders of a glob that hold no wildcard, and the segment that follows them. */
export function splitGlob(glob: string): { base: string; next: string | undefined } {
  const segments = glob.split("/");
  const end = segments.findIndex((segment) => hasWildcard(segment.replace(/\\./g, "")));
  return {
    base: unescape(segments.slice(0, end < 0 ? undefined : end).join("/")),
    next: segments[end],
  };
}
