import picomatch from "picomatch";

/** A wildcard also matches names that start with a dot. */
export function matchesGlob(globs: readonly string[], path: string): boolean {
  return picomatch([...globs], { dot: true })(path);
}
