// Reading, comparing and editing the trees in a store.
import { makePrivateDirectory } from "../platform/files.ts";
import { splitNul } from "../platform/git.ts";
import { join } from "../platform/paths.ts";
import { joinNul, type Store, withDraft } from "./store.ts";

export const SYMLINK_MODE = "120000";
export const SUBMODULE_MODE = "160000";

export interface TreeEntry {
  readonly mode: string;
  readonly id: string;
}

export interface Change {
  readonly path: string;
  /** Differs from `path` for a renamed file. */
  readonly oldPath: string;
  /** Undefined where the file is absent. */
  readonly before: TreeEntry | undefined;
  readonly after: TreeEntry | undefined;
}

/** By path, a version of a file. Undefined stands for a deleted one. */
export type Versions = Map<string, TreeEntry | undefined>;

const entryOf = (mode: string, id: string): TreeEntry | undefined =>
  mode === "000000" ? undefined : { mode, id };

/** Small files that were moved and then edited keep little of their text, hence the low bar. */
export const FIND_RENAMES = ["--find-renames=30%", "-l2000"];

export async function diffTrees(
  store: Store,
  from: string,
  to: string,
  flags: readonly string[] = ["--no-renames"],
): Promise<Change[]> {
  if (from === to) return [];
  const args = ["diff-tree", "-r", "-z", "--ignore-submodules", ...flags, from, to, "--"];
  return readChanges(splitNul(await store.git(args)));
}

/** From the fields of a raw diff. */
export function readChanges(fields: readonly string[]): Change[] {
  const changes: Change[] = [];
  for (let i = 0; i < fields.length;) {
    const [oldMode, mode, oldId, id, status] = fields[i++].slice(1).split(" ");
    const oldPath = fields[i++];
    const path = status.startsWith("R") ? fields[i++] : oldPath;
    changes.push({ path, oldPath, before: entryOf(oldMode, oldId), after: entryOf(mode, id) });
  }
  return changes;
}

/** Those of `trees` that have not been pruned. */
export async function storedTrees(store: Store, trees: readonly string[]): Promise<Set<string>> {
  if (trees.length === 0) return new Set();
  const stdin = [...new Set(trees), ""].join("\n");
  const listing = await store.git(["cat-file", "--batch-check"], { stdin });
  return new Set(listing.match(/^\w+(?= tree )/gm));
}

/** For each of `trees` but the first, how it differs from the one before it. One git serves all. */
export async function diffSeries(
  store: Store,
  trees: readonly string[],
  paths: readonly string[] = [],
): Promise<Change[][]> {
  const pairs = trees.slice(1).map((tree, i) => `${trees[i]} ${tree}\n`);
  if (pairs.length === 0) return [];
  const flags = ["-r", "-z", "--ignore-submodules", "--no-renames", "--stdin"];
  const output = await store.git(["--literal-pathspecs", "diff-tree", ...flags, "--", ...paths], {
    stdin: pairs.join(""),
  });
  // Git repeats each pair before its changes.
  let start = 0;
  return pairs.map((pair, i) => {
    start += pair.length;
    const end = i + 1 < pairs.length ? output.indexOf(pairs[i + 1], start) : output.length;
    if (end < 0) throw new Error("a snapshot is incomplete");
    return readChanges(splitNul(output.slice(start, start = end)));
  });
}

export async function listTree(store: Store, tree: string): Promise<Map<string, TreeEntry>> {
  const rows = splitNul(await store.git(["ls-tree", "-r", "-z", tree]));
  return new Map(rows.map((row) => {
    const tab = row.indexOf("\t");
    const [mode, , id] = row.slice(0, tab).split(" ");
    return [row.slice(tab + 1), { mode, id }];
  }));
}

export async function emptyTree(store: Store): Promise<string> {
  return (await store.git(["mktree"], { stdin: "" })).trim();
}

/** `tree` with some files replaced. An undefined entry removes its file. */
export function editTree(
  store: Store,
  tree: string,
  edits: ReadonlyMap<string, TreeEntry | undefined>,
): Promise<string> {
  if (edits.size === 0) return Promise.resolve(tree);
  const removal = { mode: "0", id: "0".repeat(tree.length) };
  const rows = [...edits].map(([path, { mode, id } = removal]) => `${mode} ${id}\t${path}`);
  return withDraft(store, async (index) => {
    await store.git(["read-tree", "--no-sparse-checkout", tree], { index });
    await store.git(["update-index", "-z", "--index-info"], { index, stdin: joinNul(rows) });
    return (await store.git(["write-tree", "--missing-ok"], { index })).trim();
  });
}

export async function storeText(store: Store, text: string, mode = "100644"): Promise<TreeEntry> {
  const id = await store.git(["hash-object", "-w", "--no-filters", "--stdin"], { stdin: text });
  return { mode, id: id.trim() };
}

/** Lends a reader of the exact bytes of `entries`, which wait on disk rather than in memory. */
export function withBlobs<T>(
  store: Store,
  entries: readonly (TreeEntry | undefined)[],
  use: (read: (entry: TreeEntry) => Uint8Array) => T,
): Promise<T> {
  const ids = new Set(entries.flatMap((entry) => entry ? [entry.id] : []));
  return withDraft(store, async (folder) => {
    if (ids.size > 0) {
      makePrivateDirectory(folder);
      // In a working tree of its own, none of the project's attributes apply.
      const place = [`--git-dir=${store.gitFolder}`, `--work-tree=${folder}`, "-C", folder];
      const verbatim = ["-c", "core.autocrlf=false", "-c", "core.eol=lf", ...place];
      const index = join(folder, "index");
      const stdin = joinNul([...ids].map((id) => `100644 ${id}\t${id}`));
      await store.git([...verbatim, "update-index", "-z", "--index-info"], { index, stdin });
      await store.git([...verbatim, "checkout-index", "--all"], { index });
    }
    return use(({ id }) => Deno.readFileSync(join(folder, id)));
  });
}

/** An absent file reads as empty. */
export function readTexts(
  store: Store,
  entries: readonly (TreeEntry | undefined)[],
): Promise<string[]> {
  return withBlobs(
    store,
    entries,
    (read) => entries.map((it) => it ? new TextDecoder().decode(read(it)) : ""),
  );
}
