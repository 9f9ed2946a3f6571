// In a large repository the copy holds only what the checks are about, and links to the rest.
import { foldersOf } from "../../snapshots/mod.ts";
import type { Check } from "../../stacks/mod.ts";

const MAX_FILES_COPIED_WHOLE = 5000;
/** A smaller folder within a project may be embedded in it, and Go refuses to embed a link. */
const MIN_DATA_FILES = 50;
const DATA = /\.(txt|[ct]sv|jsonl?|xml|md|rst|dat|bin|snap|svg|png|jpe?g|gif|webp|pdf)$/i;
const MANIFEST = /(^|\/)(package|[tj]sconfig[^/]*|deno|composer)\.json$/;

/**
 * The outermost folders in which nothing changed, and which either lie outside every checked
 * project or hold only data. All paths are relative to the root.
 */
export function foldersToLink(
  files: readonly string[],
  changed: readonly string[],
  checks: readonly Pick<Check, "role" | "project">[],
): Set<string> {
  // An extra check may write anywhere, and through a link it would write to the user's files.
  if (files.length <= MAX_FILES_COPIED_WHOLE || checks.some(({ role }) => role === "extra")) {
    return new Set();
  }
  const projects = new Set(checks.map(({ project }) => project));
  const isChecked = (folders: string[]) =>
    projects.has("") || folders.some((folder) => projects.has(folder));
  const real = new Set([...changed, ...[...projects].map((it) => `${it}/_`)].flatMap(foldersOf));
  const sizes = new Map<string, number>();
  for (const file of files) {
    const folders = foldersOf(file);
    const isNeeded = isChecked(folders) && (!DATA.test(file) || MANIFEST.test(file));
    for (const folder of folders) {
      if (isNeeded) real.add(folder);
      sizes.set(folder, (sizes.get(folder) ?? 0) + 1);
    }
  }
  return new Set(
    [...sizes].filter(([folder, size]) => {
      const above = foldersOf(folder);
      return !real.has(folder) && above.every((each) => real.has(each)) &&
        (size >= MIN_DATA_FILES || !isChecked(above));
    }).map(([folder]) => folder),
  );
}
