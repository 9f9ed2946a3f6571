// The store's own index. It starts as a copy of the user's, so that committed files need not be
// read, and is then worked on from a git folder of ours, in which no file is ever converted.
import { linkInfo, makePrivateDirectory, stampAt, stat, writeAtomic } from "../platform/files.ts";
import { dirname, join } from "../platform/paths.ts";
import { readIndexRow } from "./checked_out.ts";
import { Git, sizesOf } from "./git.ts";
import { ignoreRules, isWorthCopying } from "./selection.ts";
import { gitWritingTo, type Store, type StorePlace } from "./store.ts";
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

export function ownGit(place: StorePlace, from: IndexOrigin, deadline: number): Git {
  const flags = [`--git-dir=${join(place.folder, "git")}`, `--work-tree=${place.root}`];
  return gitWritingTo({ ...from, ...place }, [...flags, ...from.flags], deadline);
}

export const trackedButIgnored = (place: StorePlace, git: Git): Promise<string[]> =>
  git.rows(["ls-files", "-z", "--cached", "--ignored", ...ignoreRules(place)]);

/** Git reads every file that is as new as its index, since a second change may not show in its time. */
export function backdate(index: string, time: number): void {
  Deno.utimeSync(index, new Date(time - MAX_LAG_MS), new Date(time - MAX_LAG_MS));
}

/** Writes `index`, with only those of the user's entries that are the bytes on disk. */
export async function startIndex(store: Store, index: string): Promise<IndexOrigin> {
  const { root, userIndex, userObjects, git } = store;
  const excludes = join(dirname(userObjects), "info/exclude");
  const startedAt = Date.now();
  const stamps = { userStamp: stampAt(userIndex), excludesStamp: stampAt(excludes) };
  const repository = { startedAt, userObjects, userIndex, excludes, ...stamps };
  const written = stat(userIndex)?.mtime?.getTime();
  if (written !== undefined) {
    Deno.copyFileSync(userIndex, index);
    backdate(index, written);
  }
  const [rows, filtered, forced, settings] = await Promise.all([
    git.rows(["ls-files", "-z", "-v", "--stage"], { index }),
    git.rows(["ls-files", "-z", "--", ".", ":(exclude,attr:!filter)"], { index }),
    trackedButIgnored(store, git),
    git.rows(["config", "-z", "--get-regexp", FILE_SETTINGS]).catch(() => []),
    git.word(["rev-parse", "--show-object-format"])
      .then((format) => makeGitFolder(join(store.folder, "git"), format === "sha256")),
  ]);

  const entries = rows.map(readIndexRow);
  const isPlain = ({ tag, mode }: typeof entries[number]) => tag === "H" && mode !== SUBMODULE_MODE;
  // Without an entry, a file is new to the index and is read from the disk.
  const removed = new Set(entries.filter((entry) => !isPlain(entry)).map(({ path }) => path));
  const files = entries.filter((entry) => isPlain(entry) && entry.mode !== SYMLINK_MODE);
  const sizes = await sizesOf(git, files.map(({ id }) => id));
  const isFiltered = new Set(filtered);
  const unread: string[] = [];
  let room = MAX_CONVERTED_BYTES;
  for (const { id, path } of files) {
    // Every conversion but a filter's changes the size.
    const size = linkInfo(`${root}/${path}`)?.size;
    if (size === undefined || (size === sizes.get(id) && !isFiltered.has(path))) continue;
    if (isWorthCopying(`${root}/${path}`, size) && (room -= size) >= 0) removed.add(path);
    else unread.push(path);
  }
  // This also joins a split index, whose other half only the user's git folder has.
  const removal = ["update-index", "--force-write-index", "--force-remove", "-z", "--stdin"];
  await git.text(removal, { index, stdin: [...removed] });
  backdate(index, written ?? startedAt);

  const flags = settings.flatMap((setting) => ["-c", setting.replace("\n", "=")]);
  const unlisted = forced.filter((path) => removed.has(path));
  return { ...repository, flags, forced, unlisted, unread };
}

/** One in which no file is ever converted. */
export function makeGitFolder(folder: string, isSha256: boolean): void {
  const format = "[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n";
  makePrivateDirectory(join(folder, "refs"));
  writeAtomic(join(folder, "config"), isSha256 ? format : "");
  writeAtomic(join(folder, "info/attributes"), NO_CONVERSION);
  writeAtomic(join(folder, "HEAD"), "ref: refs/heads/snapshots\n");
}
