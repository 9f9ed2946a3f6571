import { exists, readText, realPath } from "./files.ts";
import { ancestors, basename, dirname, join, resolve } from "./paths.ts";

/** The nearest folder with a `.git`, found without starting git. */
export function repositoryRoot(folder: string): string | undefined {
  for (const ancestor of ancestors(folder)) if (exists(join(ancestor, ".git"))) return ancestor;
  return undefined;
}

/** Where a real path of a linked worktree lies in the repository's main one. Any other stays. */
export function inMainWorktree(path: string): string {
  const root = repositoryRoot(path);
  if (!root) return path;
  const follow = (folder: string, name: string) => {
    const target = readText(join(folder, name), 4096)?.replace(/^gitdir: /, "").trim();
    return target && realPath(resolve(folder, target));
  };
  const own = follow(root, ".git");
  // Any folder can name a repository. Only a true worktree is named by it in return.
  const common = own && follow(own, "gitdir") === join(root, ".git") && dirname(dirname(own));
  if (!common || follow(own, "commondir") !== common) return path;
  return (basename(common) === ".git" ? dirname(common) : common) + path.slice(root.length);
}
