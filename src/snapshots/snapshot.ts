// The working tree as a git tree, made with a private copy of the index.
import { exists, readText, stat } from "../platform/files.ts";
import { dirname, join } from "../platform/paths.ts";
import { looksSecret } from "../state/versions.ts";
import { joinNul, splitNul, type Store, withDraft } from "./store.ts";

const MAX_FILE_BYTES = 5 << 20;
const MAX_TOTAL_BYTES = 256 << 20;
const MAX_STASHES = 50;
const NEVER_CHECKED =
  /\.(zip|gz|tgz|bz2|xz|zst|7z|tar|jar|iso|dmg|mp[34]|mov|mkv|wav|pdf|psd|sqlite3?|db|parquet|log|png|jpe?g|gif|webp|tiff?|woff2?|ttf|np[yz]|pkl|pt|onnx)$/i;

/** Dependencies and caches count as ignored even where a project forgot to say so. */
export function ignoreRules({ root, folder }: Store): string[] {
  const patterns = ["node_modules", ".venv", "__pycache__"];
  // Clawback's own state can lie in the repository, as in one that tracks the home folder.
  const state = dirname(dirname(folder));
  if (state.startsWith(`${root}/`)) {
    patterns.push(state.slice(root.length).replace(/[\\*?[]/g, "\\$&"));
  }
  return ["--exclude-standard", ...patterns.map((pattern) => `--exclude=${pattern}`)];
}

/** A working tree at one time. */
export interface Moment {
  readonly tree: string;
  readonly head: string | undefined;
  readonly at: number;
  /** The length of HEAD's reflog, from which later moves of HEAD can be read. */
  readonly reflogBytes: number | undefined;
  readonly stashes: readonly string[];
}

export interface Snapshot extends Moment {
  /** Changed or untracked files that the tree leaves out: secrets, archives and huge files. */
  readonly skipped: readonly string[];
  /** Submodules and other repositories within this one. */
  readonly nested: readonly string[];
  /** Files that git left in conflict. */
  readonly unmerged: ReadonlySet<string>;
}

export const reflogOf = (store: Store): string => join(store.gitFolder, "logs/HEAD");

/** The newest stashes' commits. Worktrees share them, as they do the objects. */
export function stashesOf({ userObjects }: Store): string[] {
  const reflog = readText(join(dirname(userObjects), "logs/refs/stash")) ?? "";
  return [...reflog.matchAll(/^\w+ (\w+) /gm)].map(([, id]) => id).slice(-MAX_STASHES);
}

export function takeSnapshot(store: Store): Promise<Snapshot> {
  const moment = {
    head: store.head,
    at: Date.now(),
    reflogBytes: stat(reflogOf(store))?.size,
    stashes: stashesOf(store),
  };
  return withDraft(store, async (index) => {
    copyIndex(store.userIndex, index);
    const listing = [
      "ls-files",
      "-z",
      "-v",
      "--stage",
      "--modified",
      "--others",
      ...ignoreRules(store),
    ];
    const listed = readListing(store, await store.git(listing, { index }));
    const { unwatched, nested, unmerged } = listed;
    const { taken, dropped, skipped } = selectFiles(store.root, listed);
    const update = (flags: string[], paths: readonly string[]) =>
      store.git(["update-index", ...flags, "-z", "--stdin"], { index, stdin: joinNul(paths) });
    if (unwatched.length > 0) {
      await update(["--no-assume-unchanged"], unwatched);
      await update(["--no-skip-worktree"], unwatched);
    }
    if (dropped.length > 0) await update(["--force-remove"], dropped);
    if (taken.length > 0) await update(["--add", "--remove", "--replace"], taken);
    // A partial clone lacks the objects of files that are not checked out.
    const tree = (await store.git(["write-tree", "--missing-ok"], { index })).trim();
    return { ...moment, tree, skipped, nested, unmerged };
  });
}

/** With its time, by which git knows the entries that changed too soon for their own to tell. */
function copyIndex(from: string, to: string): void {
  const time = stat(from)?.mtime;
  if (!time) return;
  Deno.copyFileSync(from, to);
  Deno.utimeSync(to, time, time);
}

interface Listing {
  readonly dirty: readonly string[];
  /** Git was told not to look at these files, but checkers still do. */
  readonly unwatched: readonly string[];
  readonly unmerged: ReadonlySet<string>;
  readonly nested: readonly string[];
}

/** Each row is `? path`, or a tag and `mode id stage<tab>path`. */
function readListing({ root }: Store, listing: string): Listing {
  const dirty = new Set<string>();
  const unwatched = new Set<string>();
  const nested = new Set<string>();
  const unmerged = new Set<string>();
  for (const row of splitNul(listing)) {
    const tag = row[0];
    const path = row.slice(tag === "?" ? 2 : row.indexOf("\t") + 1);
    if (tag === "?" && path.endsWith("/")) nested.add(path.slice(0, -1));
    else if (tag === "M") unmerged.add(path);
    else if (tag !== "?" && row.startsWith("160000", 2)) nested.add(path);
    else if (tag === "?" || tag === "C") dirty.add(path);
    else if (tag !== "H" && exists(`${root}/${path}`)) unwatched.add(path);
  }
  return { dirty: [...dirty], unwatched: [...unwatched], unmerged, nested: [...nested] };
}

function selectFiles(root: string, { dirty, unwatched, unmerged }: Listing) {
  const taken: string[] = [];
  const dropped: string[] = [];
  const skipped: string[] = [];
  let bytes = 0;
  for (const path of new Set([...dirty, ...unwatched, ...unmerged])) {
    const info = linkInfo(`${root}/${path}`);
    if (!info || !(info.isFile || info.isSymlink)) dropped.push(path);
    else if (isWorthCopying(path, info.size) && (info.isSymlink || isReadable(`${root}/${path}`))) {
      taken.push(path);
      bytes += info.size;
    } else {
      skipped.push(path);
      // No tree can be written while a conflict is in the index.
      if (unmerged.has(path)) dropped.push(path);
    }
  }
  if (bytes > MAX_TOTAL_BYTES) {
    throw new Error(
      `more than ${MAX_TOTAL_BYTES >> 20} MB of files are neither committed nor ignored`,
    );
  }
  return { taken, dropped, skipped };
}

export function isWorthCopying(path: string, size: number): boolean {
  return size <= MAX_FILE_BYTES && !NEVER_CHECKED.test(path) && !looksSecret(path);
}

/** One file that git cannot open would fail the whole snapshot. */
function isReadable(path: string): boolean {
  try {
    Deno.openSync(path).close();
    return true;
  } catch {
    return false;
  }
}

export function linkInfo(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.lstatSync(path);
  } catch {
    return undefined;
  }
}
