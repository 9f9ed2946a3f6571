import picomatch from "picomatch";

/** A wildcard also matches names that start with a dot. */
export function matchesGlob(globs: readonly string[], path: string): boolean {
  return picomatch([...globs], { dot: true })(path);
}

/** As `matchesGlob`, in any letter case, and with `!` and `+(…)` as plain text. */
export function matchesPlainGlob(globs: readonly string[], path: string): boolean {
  const options = { dot: true, nocase: true, windows: false, noextglob: true, nonegate: true };
  return picomatch([...globs], options)(path);
}

/** The leading folders of a glob that hold no wildcard. */
export const globBase = (glob: string): string => picomatch.scan(glob, { unescape: true }).base;
