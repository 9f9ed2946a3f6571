// Files that git brought in from existing commits while HEAD stayed where it was.
import {
  type Change,
  changesFromCommit,
  cleanFiles,
  type Commit,
  commitsOf,
  isAuthored,
  log,
  type Moment,
  movesOfHead,
  type Store,
  storedAt,
  type Versions,
  versionsOf,
  writtenAt,
} from "../snapshots/mod.ts";

const MAX_SEARCHED_COMMITS = 500;

/**
 * Those of `changes` that only made a file as another branch or a stash has it, as
 * `git checkout other -- file` does, or that took the whole tree back to the last commit.
 */
export async function takenFromCommits(
  store: Store,
  start: Moment,
  now: Moment,
  since: number,
  changes: readonly Change[],
): Promise<Versions> {
  const present = changes.filter(({ path, after }) => after && !path.includes("\n"));
  // Every such command writes the index.
  if (present.length === 0 || !start.head || start.indexStamp === now.indexStamp) return new Map();
  const elsewhere = ["--exclude=refs/stash", "--all", ...start.stashes, `^${start.head}`];
  const [[head], others, uncommitted, moves, clean] = await Promise.all([
    commitsOf(store, [start.head]),
    log(store, [`-${MAX_SEARCHED_COMMITS}`, "--ignore-missing", ...elsewhere]),
    changesFromCommit(store, start.head, now.tree),
    movesOfHead(store, start.reflogBytes ?? 0),
    cleanFiles(store),
  ]);
  // A commit that was just fetched has an old date in a new file. So may one that was just made.
  const authored = moves?.filter(isAuthored).map(({ to }) => to);
  const isOld = (commit: Commit) =>
    writtenAt(store, commit) < since && !authored?.includes(commit.to) &&
    !(authored?.length !== 0 && (storedAt(store, commit) ?? 0) > since);
  const paths = present.map(({ path }) => path);
  const known = new Set(await versionsIn(store, others.filter(isOld).map(({ to }) => to), paths));

  const changed = new Set(changes.map(({ path }) => path));
  const differing = new Set(uncommitted.map(({ path }) => path));
  const isWhollyReset = head && isOld(head) &&
    uncommitted.every(({ path, before }) => !before || changed.has(path));
  const taken = present.filter(({ path, after }) =>
    [after?.id, clean.get(path)].some((id) => known.has(`${id} ${path}`)) ||
    (isWhollyReset && !differing.has(path))
  );
  return versionsOf(taken, "after");
}

/** An `id path` for each time that one of `commits` wrote one of `paths`. */
async function versionsIn(
  store: Store,
  commits: readonly string[],
  paths: readonly string[],
): Promise<string[]> {
  if (commits.length === 0) return [];
  const listing = ["--raw", "-z", "-m", "--root", "--no-renames", "--no-abbrev", "--format="];
  const args = ["--literal-pathspecs", "log", "--no-walk", ...listing, "--stdin"];
  // This list is read by lines, whatever is printed.
  const fields = await store.git.rows(args, { stdin: [...commits, "--", ...paths, ""].join("\n") });
  return fields.flatMap((field, i) => i % 2 ? [] : `${field.split(" ")[3]} ${fields[i + 1]}`);
}
