// Which changed files can have broken files that the work did not touch.
import { dirname, extname, isWithin, join } from "../../platform/paths.ts";
import type { ChangedFile, Work } from "../../snapshots/mod.ts";
import { isCheckerConfig, isManifest } from "../../stacks/conventions.ts";
import { isSourceFile } from "../../stacks/languages.ts";
import { Folder, importsOf } from "../../stacks/mod.ts";

const MAX_VISITED = 500;
const TEST = /(^|\/)(tests?|__tests__|spec)\/|[._-](test|spec)\.|(^|\/)test_|Test\.\w+$/;

/** Those that `broken` files import, directly or not. Failing that, the likeliest by their kind. */
export function causesOf(broken: readonly string[], { root, files }: Work): ChangedFile[] {
  const tree = new Folder(root);
  const reached = new Set(broken.map((file) => join(root, file)));
  const stems = new Set<string>();
  const packages = new Set<string>();
  let visited = 0;
  for (const path of reached) {
    if (visited++ > MAX_VISITED) break;
    if (path.endsWith(".go")) packages.add(dirname(path));
    for (const each of importsOf(path, tree) ?? []) {
      for (const file of each.files) if (isWithin(root, file)) reached.add(file);
      for (const stem of each.stems) stems.add(stem);
    }
  }
  const isImported = ({ oldPath, status }: ChangedFile) => {
    const path = join(root, oldPath);
    const stem = path.replace(/(\/(index|__init__))?(\.d)?\.\w+$/, "");
    if (reached.has(path) || stems.has(stem) || stems.has(path)) return true;
    if (TEST.test(oldPath) || !isSourceFile(oldPath)) return false;
    // It may be part of a package that is imported whole.
    const home = tree.at(dirname(path)).nearestWith("package.json")?.path ?? "";
    return stems.has(home) || (status !== "modified" && packages.has(dirname(path)));
  };
  const kinds = new Set(broken.map((file) => extname(file)));
  const isSetting = ({ oldPath }: ChangedFile) => {
    const name = oldPath.split("/").at(-1)!;
    return isCheckerConfig(name) || isManifest(name) || name.endsWith(".d.ts");
  };
  const isAlike = ({ oldPath }: ChangedFile) => kinds.has(extname(oldPath));
  const guesses = [
    isImported,
    (file: ChangedFile) => isSetting(file) || (isAlike(file) && !TEST.test(file.oldPath)),
    isAlike,
  ];
  return guesses.map((fits) => files.filter(fits)).find(({ length }) => length > 0) ?? [...files];
}
