// What a node_modules folder holds, and which of that is the workspace's own code. Any copy of a tree
// must lead those packages into itself, or it would see the working tree's code.
import { exists, listDirectory, realPath } from "../../platform/files.ts";
import { ancestors, isWithin, join } from "../../platform/paths.ts";

export const PACKAGES_FOLDER = "node_modules";

export interface InstalledPackage {
  /** With its scope. The folder's own files and folders, such as `.bin`, count too. */
  readonly name: string;
  /** Where it lies, with links followed. */
  readonly path: string;
  /** For one of the workspace's own, its folder from the root. */
  readonly own?: string;
}

/** `path` from `root`, unless it lies outside or in an installed package. Neither holds a link. */
export function ownPath(root: string, path: string): string | undefined {
  const rest = path.slice(root.length);
  return isWithin(root, path) && !rest.includes(`/${PACKAGES_FOLDER}/`) ? rest.slice(1) : undefined;
}

/** `folder` is a node_modules folder of the tree at `root`. */
export function installedIn(folder: string, root: string): InstalledPackage[] {
  const [realRoot, realFolder] = [realPath(root), realPath(folder)];
  const listed = (scope: string): InstalledPackage[] =>
    listDirectory(join(folder, scope)).flatMap(({ name: last, isSymlink }) => {
      const name = scope ? `${scope}/${last}` : last;
      if (!scope && name[0] === "@") return listed(name);
      const path = isSymlink ? realPath(join(folder, name)) : join(realFolder, name);
      return [{ name, path, own: isSymlink ? ownPath(realRoot, path) : undefined }];
    });
  return listed("");
}

/** What Node would find as `name` from `folder`, or with no name the nearest node_modules. */
export function findInstalled(folder: string, name: string = ""): string | undefined {
  return [...ancestors(folder)].map((each) => join(each, PACKAGES_FOLDER, ...name ? [name] : []))
    .find(exists);
}
