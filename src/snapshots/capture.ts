// The working tree as a git tree, byte for byte. The store keeps an index of its own from one
// capture to the next, so only files that have changed in between are read.
import { exists, remove, stampAt } from "../platform/files.ts";
import { basename, join } from "../platform/paths.ts";
import { readState, writeState } from "../state/session.ts";
import { backdate, type IndexOrigin, ownGit, startIndex, trackedButIgnored } from "./own_index.ts";
import { ignoreRules, selectFiles } from "./selection.ts";
import { gitWritingTo, type Store, type StorePlace, withDraft } from "./store.ts";

/** A new index writes its objects again, which keeps them from being pruned. */
const INDEX_LIFE_MS = 24 * 3_600_000;

export interface Capture {
  /** With modes and links, and with no filter or change of line ends. Ignored files are not in it. */
  readonly tree: string;
  /** Files whose present bytes the tree lacks. Of some it holds git's own version. */
  readonly skipped: readonly string[];
  /** By path, the stamps of source files that were skipped for their size. */
  readonly tooLarge: Readonly<Record<string, string>>;
  /** Submodules and other repositories within this one. */
  readonly nested: readonly string[];
}

/** The index lies in `indexes/<tree>`, so that captures which run at once need no lock. */
interface KeptIndex extends IndexOrigin {
  readonly tree: string;
  readonly surplus?: readonly string[];
}

/** `open` is called only when the index has to be made anew. */
export function capture(
  place: StorePlace,
  open: () => Promise<Store>,
  deadline: number = Infinity,
): Promise<Capture> {
  return withDraft(place.folder, async (index) => {
    const kept = readState(place, "index") as KeptIndex | undefined;
    // Whatever is wrong with a kept index, a new one mends it.
    const quick = kept && await fromKept(place, kept, index, deadline).catch(() => undefined);
    if (quick) return quick;
    remove(index);
    if (kept?.tree) remove(join(place.folder, "indexes", basename(kept.tree)));
    const origin = await startIndex(await open(), index);
    const listing = await listChanges(place, origin, index, deadline);
    return update(place, origin, listing, index, deadline);
  });
}

async function fromKept(place: StorePlace, kept: KeptIndex, index: string, deadline: number) {
  if (Date.now() - kept.startedAt > INDEX_LIFE_MS) return undefined;
  const stored = join(place.folder, "indexes", kept.tree);
  const { mtime } = Deno.statSync(stored);
  Deno.copyFileSync(stored, index);
  Deno.utimeSync(index, mtime!, mtime!);
  const userStamp = stampAt(kept.userIndex);
  const userGit = gitWritingTo({ ...place, userObjects: kept.userObjects }, [], deadline);
  const [listing, forced] = await Promise.all([
    listChanges(place, kept, index, deadline),
    userStamp === kept.userStamp ? kept.forced : trackedButIgnored(place, userGit),
  ]);
  // Only a new index forgets the files that have become ignored.
  const hasNewRules = String(forced) !== String(kept.forced) ||
    stampAt(kept.excludes) !== kept.excludesStamp ||
    [...listing.changed.keys(), ...listing.others].some((path) => basename(path) === ".gitignore");
  return hasNewRules ? undefined : update(place, { ...kept, userStamp }, listing, index, deadline);
}

async function listChanges(place: StorePlace, from: IndexOrigin, index: string, deadline: number) {
  const git = ownGit(place, from, deadline);
  const excludes = exists(from.excludes) ? [`--exclude-from=${from.excludes}`] : [];
  const at = Date.now();
  const [differing, others] = await Promise.all([
    git.rows(["diff-files", "-z", "--name-status"], { index }),
    git.rows(["ls-files", "-z", "--others", ...ignoreRules(place), ...excludes], { index }),
  ]);
  /** By path, whether the file is still there. */
  const changed = new Map<string, boolean>();
  for (let i = 0; i < differing.length; i += 2) changed.set(differing[i + 1], differing[i] !== "D");
  return { at, changed, others };
}

async function update(
  place: StorePlace,
  kept: IndexOrigin & Partial<KeptIndex>,
  { at, changed, others }: Awaited<ReturnType<typeof listChanges>>,
  index: string,
  deadline: number,
): Promise<Capture> {
  const git = ownGit(place, kept, deadline);
  const nested = others.filter((path) => path.endsWith("/")).map((path) => path.slice(0, -1));
  const present = [...changed.keys()].filter((path) => changed.get(path));
  const { taken, skipped, tooLarge, surplus } = selectFiles(
    place.root,
    new Set([...present, ...others, ...kept.unlisted]),
    new Set(kept.surplus),
  );
  const [isTaken, isForced] = [new Set(taken), new Set(kept.forced)];
  const dropped = [...changed.keys()].filter((path) => !isTaken.has(path));
  const updateIndex = (flags: string[], stdin: readonly string[]) =>
    git.text(["update-index", ...flags, "-z", "--stdin"], { index, stdin });
  if (dropped.length > 0) await updateIndex(["--force-remove"], dropped);
  if (taken.length > 0) await updateIndex(["--add", "--remove", "--replace"], taken);
  const isSame = dropped.length + taken.length === 0;
  // A partial clone lacks the objects of files that are not checked out.
  const tree = (isSame && kept.tree) ||
    await git.word(["write-tree", "--missing-ok"], { index });

  const unread = kept.unread.filter((path) => !changed.has(path));
  const unlisted = [...kept.unlisted, ...dropped]
    .filter((path) => isForced.has(path) && !isTaken.has(path));
  backdate(index, at);
  Deno.renameSync(index, join(place.folder, "indexes", tree));
  writeState(place, "index", { ...kept, tree, unread, unlisted, surplus } satisfies KeptIndex);
  if (kept.tree && kept.tree !== tree) remove(join(place.folder, "indexes", kept.tree));
  return { tree, skipped: [...skipped, ...unread], tooLarge, nested };
}
