// The user's and the team's own patterns. Loaded only where some are configured.
import { anchorPattern, escapeGlob } from "../config/patterns.ts";
import { exists, realPath } from "../platform/files.ts";
import { alternativesOf, globMatcher, splitGlob } from "../platform/glob.ts";
import { isWithin } from "../platform/paths.ts";
import { checkTime } from "../platform/time_limit.ts";
import type { Scope } from "./scope.ts";

interface Prepared {
  /** Takes a folded path. */
  covers(path: string): boolean;
  /** The folder in which all matches lie, unless the pattern matches at any depth. */
  readonly base?: string;
}

/** macOS and Windows ignore letter case, and macOS also how an accent is composed. */
const folded = (text: string): string => text.toLowerCase().normalize();

/** One command may name thousands of paths. */
const prepared = new WeakMap<readonly string[], { project: string; globs: Prepared[] }>();

function prepare(patterns: readonly string[], { machine, project }: Scope): Prepared[] {
  const known = prepared.get(patterns);
  if (known?.project === project) return known.globs;
  const roots = [...new Set([project, realPath(project)])];
  const globs = patterns.flatMap((pattern) => {
    checkTime();
    const anchored = roots.map((root) => anchorPattern(pattern, root));
    // A leading slash may mean the project's root, as in `.gitignore`, or the system's.
    if (pattern.startsWith("/")) anchored.push(pattern.replace(/\/$/, ""));
    return anchored.map((glob) => glob.replace(/^~/, () => escapeGlob(machine.home)))
      .flatMap((glob) => alternativesOf(glob) ?? [glob])
      .map((glob): Prepared => {
        const { base, next } = splitGlob(glob);
        const isAnchored = base !== project && (next !== "**" || glob.endsWith("/**"));
        return {
          covers: globMatcher(`${folded(glob)}/**`),
          base: isAnchored ? base : undefined,
        };
      });
  });
  prepared.set(patterns, { project, globs });
  return globs;
}

/** Whether a pattern covers `path`, or with `wholeTree` something that exists below it. */
export function isCovered(
  patterns: readonly string[],
  path: string,
  scope: Scope,
  wholeTree: boolean = false,
): boolean {
  const key = folded(path);
  return prepare(patterns, scope).some(({ covers, base }) =>
    covers(key) || (wholeTree && base !== undefined && isWithin(path, base) && exists(base))
  );
}
