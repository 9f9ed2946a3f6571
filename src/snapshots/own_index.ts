// The store's own index. It starts as a copy of the user's, so that committed files need not be
// read, and is then worked on from a git folder of ours, in which no file is ever converted.
import { linkInfo, makePrivateDirectory, stampAt, stat, writeAtomic } from "../platform/files.ts";
import { splitNul } from "../platform/git.ts";
import { dirname, join } from "../platform/paths.ts";
import { readIndexRow } from "./checked_out.ts";
import { ignoreRules, isWorthCopying } from "./selection.ts";
import { type Git, gitWritingTo, joinNul, type Store } from "./store.ts";
import { SUBMODULE_MODE, SYMLINK_MODE } from "./trees.ts";

/** How far file times may trail the clock, as on a network mount, or be rounded. */
const MAX_LAG_MS = 3000;
const MAX_CONVERTED_BYTES = 128 << 20;
const NO_CONVERSION = "* -text -filter -ident !eol !working-tree-encoding\n";
const FILE_SETTINGS =
  "^core\\.(excludesfile|filemode|symlinks|ignorecase|precomposeunicode|trustctime|checkstat|longpaths)$";

/** What a capture must know of the repository, so that it need not ask git each time. */
export interface IndexOrigin {
  readonly startedAt: number;
  readonly userObjects: string;
  readonly userIndex: string;
  readonly userStamp: string;
  /** The repository's `info/exclude`. */
  readonly excludes: string;
  readonly excludesStamp: string;
  /** Git's flags for how this repository treats files. */
  readonly flags: readonly string[];
  /** Files that are tracked though a rule ignores them. */
  readonly forced: readonly string[];
  /** Those of them that the index lacks, and that git would therefore not list. */
  readonly unlisted: readonly string[];
  /** Converted files that are not worth reading, of which the index keeps git's version. */
  readonly unread: readonly string[];
}

export function ownGit(
  { root, folder }: Pick<Store, "root" | "folder">,
  { userObjects, flags }: IndexOrigin,
  deadline: number,
): Git {
  const place = [`--git-dir=${join(folder, "git")}`, `--work-tree=${root}`];
  return gitWritingTo({ root, folder, userObjects }, [...place, ...flags], deadline);
}

export const trackedButIgnored = (place: Pick<Store, "root" | "folder">, git: Git) =>
  git(["ls-files", "-z", "--cached", "--ignored", ...ignoreRules(place)]).then(splitNul);

/** Git reads every file that is as new as its index, since a second change may not show in its time. */
export function backdate(index: string, time: number): void {
  Deno.utimeSync(index, new Date(time - MAX_LAG_MS), new Date(time - MAX_LAG_MS));
}

/** Writes `index`, with only those of the user's entries that are the bytes on disk. */
export async function startIndex(store: Store, index: string): Promise<IndexOrigin> {
  const { root, userIndex, userObjects } = store;
  const excludes = join(dirname(userObjects), "info/exclude");
  const startedAt = Date.now();
  const stamps = { userStamp: stampAt(userIndex), excludesStamp: stampAt(excludes) };
  const written = stat(userIndex)?.mtime?.getTime();
  if (written !== undefined) {
    Deno.copyFileSync(userIndex, index);
    backdate(index, written);
  }
  const list = (...args: string[]) =>
    store.git(["ls-files", "-z", ...args], { index }).then(splitNul);
  const [rows, filtered, forced, settings] = await Promise.all([
    list("-v", "--stage"),
    list("--", ".", ":(exclude,attr:!filter)"),
    trackedButIgnored(store, store.git),
    store.git(["config", "-z", "--get-regexp", FILE_SETTINGS]).then(splitNul, () => []),
    store.git(["rev-parse", "--show-object-format"])
      .then((format) => makeGitFolder(join(store.folder, "git"), format.startsWith("sha256"))),
  ]);

  const entries = rows.map(readIndexRow);
  const isPlain = ({ tag, mode }: typeof entries[number]) => tag === "H" && mode !== SUBMODULE_MODE;
  // Without an entry, a file is new to the index and is read from the disk.
  const removed = new Set(entries.filter((entry) => !isPlain(entry)).map(({ path }) => path));
  const files = entries.filter((entry) => isPlain(entry) && entry.mode !== SYMLINK_MODE);
  const stdin = files.map(({ id }) => `${id}\n`).join("");
  const sizes =
    (await store.git(["cat-file", "--batch-check=%(objectsize)", "--buffer"], { stdin }))
      .split("\n");
  const isFiltered = new Set(filtered);
  const unread: string[] = [];
  let room = MAX_CONVERTED_BYTES;
  for (const [i, { path }] of files.entries()) {
    // Every conversion but a filter's changes the size.
    const size = linkInfo(`${root}/${path}`)?.size;
    if (size === undefined || (size === Number(sizes[i]) && !isFiltered.has(path))) continue;
    if (isWorthCopying(`${root}/${path}`, size) && (room -= size) >= 0) removed.add(path);
    else unread.push(path);
  }
  // This also joins a split index, whose other half only the user's git folder has.
  await store.git(["update-index", "--force-write-index", "--force-remove", "-z", "--stdin"], {
    index,
    stdin: joinNul([...removed]),
  });
  backdate(index, written ?? startedAt);

  const flags = settings.flatMap((setting) => ["-c", setting.replace("\n", "=")]);
  const unlisted = forced.filter((path) => removed.has(path));
  return {
    startedAt,
    userObjects,
    userIndex,
    excludes,
    ...stamps,
    flags,
    forced,
    unlisted,
    unread,
  };
}

/** One in which no file is ever converted. */
export function makeGitFolder(folder: string, isSha256: boolean): void {
  const format = "[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n";
  makePrivateDirectory(join(folder, "refs"));
  writeAtomic(join(folder, "config"), isSha256 ? format : "");
  writeAtomic(join(folder, "info/attributes"), NO_CONVERSION);
  writeAtomic(join(folder, "HEAD"), "ref: refs/heads/snapshots\n");
}
