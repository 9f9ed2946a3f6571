// A snapshot holds the bytes on disk, and a commit holds what filters and line ends made of them.
// The user's index tells which of them are the same file.
import { exists } from "../platform/files.ts";
import type { Store } from "./store.ts";
import { diffTrees } from "./trees.ts";

/** A row of `ls-files -v --stage`. The tag is H, but for a file in conflict, changed or unwatched. */
export function readIndexRow(row: string): Record<"tag" | "mode" | "id" | "path", string> {
  const tab = row.indexOf("\t");
  const [tag, mode, id] = row.slice(0, tab).split(" ");
  return { tag, mode, id, path: row.slice(tab + 1) };
}

/** By path, git's id for each file that is as the index has it, or is not checked out. */
export async function cleanFiles(store: Store): Promise<Map<string, string>> {
  const ids = new Map<string, string>();
  for (const row of await store.git.rows(["ls-files", "-z", "-v", "--stage", "--modified"])) {
    const { tag, id, path } = readIndexRow(row);
    if (tag === "H" || (/s/i.test(tag) && !exists(`${store.root}/${path}`))) ids.set(path, id);
    else ids.delete(path);
  }
  return ids;
}

/** Those of `paths` that are not as the index has them. */
export async function unstagedAmong(store: Store, paths: readonly string[]): Promise<string[]> {
  const clean = await (paths.length > 0 ? cleanFiles(store) : undefined);
  return paths.filter((path) => !clean?.has(path));
}

/** How `present`, the tree of a fresh snapshot, differs from a commit in git's own eyes. */
export async function changesFromCommit(store: Store, commit: string | undefined, present: string) {
  const changes = await diffTrees(store, commit, present);
  const clean = await (changes.length > 0 ? cleanFiles(store) : undefined);
  return changes.filter(({ path, before }) => !before || before.id !== clean?.get(path));
}
