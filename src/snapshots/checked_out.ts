// A snapshot holds the bytes on disk, and a commit holds what filters and line ends made of them.
// The user's index tells which of them are the same file.
import { exists, makePrivateDirectory, readText } from "../platform/files.ts";
import { type Store, withDraft } from "./store.ts";
import { type Change, diffTrees, versionsOf } from "./trees.ts";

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

/** The committed side of `changes`, with the line ends that a checkout here would give each file. */
export async function committedVersions(store: Store, changes: readonly Change[]) {
  const { root, git } = store;
  const versions = versionsOf(changes, "before");
  const convertible = changes.filter(({ path, before, after }) =>
    before?.mode.startsWith("100") && after && !path.includes("\n") &&
    readText(`${root}/${path}`)?.includes("\r\n")
  );
  if (convertible.length === 0) return versions;
  await withDraft(store.folder, async (folder) => {
    makePrivateDirectory(folder);
    const [index, prefix] = [`${folder}/index`, `${folder}/files/`];
    const stdin = convertible.map(({ path, before }) => `100644 ${before!.id}\t${path}`);
    await git.text(["update-index", "-z", "--index-info"], { index, stdin });
    await git.text(["checkout-index", "--all", `--prefix=${prefix}`], { index });
    const files = convertible.map(({ path }) => prefix + path);
    const ids = await git.rows(["hash-object", "-w", "--no-filters", "--stdin-paths"], {
      stdin: files,
    });
    convertible.forEach(({ path, before }, i) => versions.set(path, { ...before!, id: ids[i] }));
  });
  return versions;
}
