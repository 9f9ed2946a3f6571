// Reading, comparing and editing the trees in a store.
import { makePrivateDirectory } from "../platform/files.ts";
import { splitNul } from "../platform/git.ts";
import { join } from "../platform/paths.ts";
import { Git } from "./git.ts";
import { type Store, withDraft } from "./store.ts";

export const FOLDER_MODE = "040000";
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

export const isSameEntry = (a: TreeEntry | undefined, b: TreeEntry | undefined): boolean =>
  a?.id === b?.id && a?.mode === b?.mode;

/** The folders above a path of a tree, outermost first. */
export const foldersOf = (path: string): string[] =>
  [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

/** By path, a version of a file. Undefined stands for a deleted one. */
export type Versions = Map<string, TreeEntry | undefined>;

/** Small files that were moved and then edited keep little of their text, hence the low bar. */
export const FIND_RENAMES = ["--find-renames=30%", "-l2000"];
const MAX_NAMED_PATHS = 50;
const RAW_DIFF = ["-r", "-z", "--ignore-submodules", "--no-renames"];

/** A stop asks for the same difference several times, and what an id names never changes. */
const knownDiffs = new Map<string, readonly Change[]>();

/** No tree stands for the empty one, as before the first commit. */
export async function diffTrees(
  { git }: Pick<Store, "git">,
  from: string | undefined,
  to: string | undefined,
  ...flags: string[]
): Promise<readonly Change[]> {
  if (from === to) return [];
  const trees = [from ?? await emptyTree(git), to ?? await emptyTree(git)];
  const args = ["diff-tree", ...RAW_DIFF, ...flags, ...trees, "--"];
  const changes = knownDiffs.get(String(args)) ?? readChanges(await git.rows(args));
  if (trees.every((name) => /^[0-9a-f]{40,}$/.test(name))) knownDiffs.set(String(args), changes);
  return changes;
}

export async function diffWithRenames(store: Store, from: string, to: string) {
  const changes = await diffTrees(store, from, to);
  const mayRename = changes.some(({ before }) => !before) && changes.some(({ after }) => !after);
  return mayRename ? diffTrees(store, from, to, ...FIND_RENAMES) : changes;
}

/** The entries of the user's index that differ from `head`, but for those in conflict. */
export async function stagedChanges(git: Git, head: string | undefined): Promise<Change[]> {
  const args = ["diff-index", "--cached", "--ita-invisible-in-index", "--diff-filter=u"];
  return readChanges(await git.rows([...args, ...RAW_DIFF, head ?? await emptyTree(git), "--"]));
}

/** From the fields of a raw diff. */
function readChanges(fields: readonly string[]): Change[] {
  const entryOf = (mode: string, id: string) => mode === "000000" ? undefined : { mode, id };
  const changes: Change[] = [];
  for (let i = 0; i < fields.length;) {
    const [oldMode, mode, oldId, id, status] = fields[i++].slice(1).split(" ");
    const oldPath = fields[i++];
    const path = status.startsWith("R") ? fields[i++] : oldPath;
    changes.push({ path, oldPath, before: entryOf(oldMode, oldId), after: entryOf(mode, id) });
  }
  return changes;
}

/** The files of `changes` as they were, or as they became. */
export const versionsOf = (changes: readonly Change[], side: "before" | "after"): Versions =>
  new Map(changes.map((change) => [change.path, change[side]]));

/** For each of `trees` but the first, how it differs from the one before it, at least in `paths`. */
export async function diffSeries(
  store: Store,
  trees: readonly string[],
  paths: readonly string[],
): Promise<(readonly Change[])[]> {
  if (trees.length <= 2) {
    return trees.length < 2 ? [] : [await diffTrees(store, trees[0], trees[1])];
  }
  const pairs = trees.slice(1).map((tree, i) => `${trees[i]} ${tree}\n`);
  const args = ["--literal-pathspecs", "diff-tree", ...RAW_DIFF, "--stdin", "--"];
  const named = paths.length > MAX_NAMED_PATHS ? [] : paths;
  const output = await store.git.text([...args, ...named], { stdin: pairs.join("") });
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
  const rows = await store.git.rows(["ls-tree", "-r", "-z", tree]);
  return new Map(rows.map((row) => {
    const tab = row.indexOf("\t");
    const [mode, , id] = row.slice(0, tab).split(" ");
    return [row.slice(tab + 1), { mode, id }];
  }));
}

export const emptyTree = (git: Git): Promise<string> =>
  git.word(["hash-object", "-t", "tree", "--stdin"], { stdin: "" });

/** `tree` with some files replaced. */
export async function editTree(
  { git, folder }: Pick<Store, "git" | "folder">,
  tree: string,
  edits: Versions,
) {
  if (edits.size === 0) return tree;
  const removal = { mode: "0", id: "0".repeat(tree.length) };
  const stdin = [...edits].map(([path, { mode, id } = removal]) => `${mode} ${id}\t${path}`);
  return await withDraft(folder, async (index) => {
    await git.text(["read-tree", "--no-sparse-checkout", tree], { index });
    await git.text(["update-index", "-z", "--index-info"], { index, stdin });
    return git.word(["write-tree", "--missing-ok"], { index });
  });
}

export async function storeText(store: Store, text: string, mode = "100644"): Promise<TreeEntry> {
  const args = ["hash-object", "-w", "--no-filters", "--stdin"];
  return { mode, id: await store.git.word(args, { stdin: text }) };
}

/** Lends a reader of the exact bytes of `entries`, which wait on disk rather than in memory. */
export function withBlobs<T>(
  { git, folder: storeFolder, gitFolder }: Store,
  entries: readonly TreeEntry[],
  use: (read: (entry: TreeEntry) => Uint8Array) => T,
): Promise<T> {
  return withDraft(storeFolder, async (folder) => {
    if (entries.length > 0) {
      makePrivateDirectory(folder);
      // In a working tree of its own, none of the project's attributes apply.
      const place = [`--git-dir=${gitFolder}`, `--work-tree=${folder}`, "-C", folder];
      const verbatim = ["-c", "core.autocrlf=false", "-c", "core.eol=lf", ...place];
      const index = join(folder, "index");
      const stdin = entries.map(({ id }) => `100644 ${id}\t${id}`);
      await git.text([...verbatim, "update-index", "-z", "--index-info"], { index, stdin });
      await git.text([...verbatim, "checkout-index", "--all"], { index });
    }
    return use(({ id }) => Deno.readFileSync(join(folder, id)));
  });
}

/** Without their byte order marks. An absent file reads as empty. */
export async function readTexts(
  { git }: Store,
  entries: readonly (TreeEntry | undefined)[],
): Promise<string[]> {
  const stdin = entries.flatMap((entry) => entry?.id ?? []);
  if (stdin.length === 0) return entries.map(() => "");
  const heading = crypto.randomUUID();
  const output = await git.text(["cat-file", `--batch=${heading}`, "--buffer"], { stdin });
  const texts = output.split(`${heading}\n`).slice(1).reverse();
  if (texts.length < stdin.length) throw new Error("a snapshot is incomplete");
  return entries.map((entry) => entry ? texts.pop()!.slice(0, -1).replace(/^\ufeff/, "") : "");
}
