// The user's and the team's own patterns. Loaded only where some are configured.
import { anchorPattern, escapeGlob } from "../config/patterns.ts";
import { exists, realPath } from "../platform/files.ts";
import { globBase, matchesPlainGlob } from "../platform/glob.ts";
import { isWithin } from "../platform/paths.ts";
import type { Scope } from "./scope.ts";

/** A leading slash may mean the project's root, as in `.gitignore`, or the system's. */
function globsOf(pattern: string, { machine, project }: Scope): string[] {
  const globs = [project, realPath(project)].map((root) => anchorPattern(pattern, root));
  if (pattern.startsWith("/")) globs.push(pattern.replace(/\/$/, ""));
  return [...new Set(globs)]
    .map((glob) => glob.replace(/^~/, () => escapeGlob(machine.home)))
    // Parentheses are plain characters, as in `app/(auth)`.
    .map((glob) => glob.replace(/\\?([()])/g, "\\$1"));
}

/** The first pattern that covers `path`, or with `wholeTree` something that exists below it. */
export function matchingPattern(
  patterns: readonly string[],
  path: string,
  scope: Scope,
  wholeTree: boolean = false,
): string | undefined {
  return patterns.find((pattern) =>
    globsOf(pattern, scope).some((glob) => {
      if (matchesPlainGlob([glob, `${glob}/**`], path)) return true;
      const base = globBase(glob);
      const isAnchored = base !== scope.project && !glob.startsWith(`${escapeGlob(base)}/**/`);
      return wholeTree && isAnchored && isWithin(path, base) && exists(base);
    })
  );
}
