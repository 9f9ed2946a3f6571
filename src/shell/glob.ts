import { exists, isDirectory, listDirectory } from "../platform/files.ts";
import { isAbsolute, resolve } from "../platform/paths.ts";
import { LimitExceeded } from "./limits.ts";
import { isKnown } from "./run.ts";
import { hasWildcard, matchesWildcard } from "../platform/wildcard.ts";

const MAX_ENTRIES = 100_000;

export type Glob = (pattern: string, cwd: string) => string[];

/**
 * Expands patterns as a shell would: PowerShell's match hidden names too, and in any case. All the
 * patterns of one line share a limit on work.
 */
export function newGlob(isPowerShell: boolean): Glob {
  let entries = 0;
  const namesIn = (folder: string, segment: string): string[] => {
    if (entries > MAX_ENTRIES) {
      throw new LimitExceeded(`has patterns that look through more than ${MAX_ENTRIES} files`);
    }
    const names = listDirectory(folder).map(({ name }) => name);
    entries += names.length + 10;
    return names.filter((name) =>
      isPowerShell
        ? matchesWildcard(segment.toLowerCase(), name.toLowerCase())
        : (segment[0] === "." || name[0] !== ".") && matchesWildcard(segment, name)
    );
  };
  return (pattern, cwd) => {
    if (!isKnown(pattern) || (!isKnown(cwd) && !isAbsolute(pattern))) return [];
    const at = (path: string) => resolve(cwd, path || ".");
    let paths = [""];
    pattern.split("/", 100).forEach((segment, i) => {
      paths = paths.map((path) => i === 0 ? path : `${path}/`).flatMap((path) =>
        hasWildcard(segment)
          ? namesIn(at(path), segment).sort().map((name) => path + name)
          : path + segment
      );
    });
    return paths.filter((path) => (pattern.endsWith("/") ? isDirectory : exists)(at(path)));
  };
}
