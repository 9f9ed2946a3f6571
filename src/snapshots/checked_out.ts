// A snapshot holds the bytes on disk, and a commit holds what filters and line ends made of them.
// The user's index tells which of them are the same file.
import { exists } from "../platform/files.ts";
import { splitNul } from "../platform/git.ts";
import type { Store } from "./store.ts";
import { type Change, diffTrees } from "./trees.ts";

/** A row of `ls-files -v --stage`. The tag is H, but for a file in conflict, changed or unwatched. */
export function readIndexRow(row: string): Record<"tag" | "mode" | "id" | "path", string> {
  const tab = row.indexOf("\t");
  const [tag, mode, id] = row.slice(0, tab).split(" ");
  return { tag, mode, id, path: row.slice(tab + 1) };
}

/** By path, git's id for each file that is as the index has it, or is not checked out. */
export async function cleanFiles(store: Store): Promise<Map<string, string>> {
  const ids = new Map<string, string>();
  for (const row of splitNul(await store.git(["ls-files", "-z", "-v", "--stage", "--modified"]))) {
    const { tag, id, path } = readIndexRow(row);
    if (tag === "H" || (/s/i.test(tag) && !exists(`${store.root}/${path}`))) ids.set(path, id);
    else ids.delete(path);
  }
  return ids;
}

/** How `present`, the tree of a fresh snapshot, differs from a commit in git's own eyes. */
export async function changesFromCommit(
  store: Store,
  commit: string,
  present: string,
  flags?: readonly string[],
): Promise<Change[]> {
  const changes = await diffTrees(store, commit, present, flags);
  const clean = await (changes.length > 0 ? cleanFiles(store) : undefined);
  return changes.filter(({ oldPath, before }) => !before || before.id !== clean?.get(oldPath));
}
