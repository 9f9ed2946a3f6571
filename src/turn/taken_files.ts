// Files that git brought in from existing commits while HEAD stayed where it was.
import { stat } from "../platform/files.ts";
import {
  type Commit,
  commitsOf,
  isAuthored,
  log,
  movesOfHead,
  storedAt,
  writtenAt,
} from "../snapshots/commits.ts";
import type { Moment } from "../snapshots/snapshot.ts";
import { splitNul, type Store } from "../snapshots/store.ts";
import { type Change, diffTrees } from "../snapshots/trees.ts";

const MAX_SEARCHED_COMMITS = 500;

/**
 * Those of `changes` that only made a file as another branch or a stash has it, as
 * `git checkout other -- file` does, or that took the whole tree back to the last commit.
 */
export async function takenFromCommits(
  store: Store,
  start: Moment,
  since: number,
  changes: readonly Change[],
): Promise<Change[]> {
  const present = changes.filter(({ path, after }) => after && !path.includes("\n"));
  // Every such command writes the index.
  const hasGitRun = (stat(store.userIndex)?.mtime?.getTime() ?? 0) > start.at;
  if (present.length === 0 || !start.head || !hasGitRun) return [];
  const elsewhere = ["--exclude=refs/stash", "--all", ...start.stashes, `^${start.head}`];
  const [[head], others, uncommitted] = await Promise.all([
    commitsOf(store, [start.head]),
    log(store, [`-${MAX_SEARCHED_COMMITS}`, "--ignore-missing", ...elsewhere]),
    diffTrees(store, start.head, start.tree),
  ]);
  // A commit that was just fetched has an old date in a new file. So may one that was just made.
  const mayHaveCommitted = movesOfHead(store, start.reflogBytes ?? 0)?.some(isAuthored) ?? true;
  const isOld = (commit: Commit) =>
    writtenAt(store, commit) < since &&
    !(mayHaveCommitted && (storedAt(store, commit) ?? 0) > since);
  const paths = present.map(({ path }) => path);
  const known = new Set(await versionsIn(store, others.filter(isOld).map(({ to }) => to), paths));

  const changed = new Set(changes.map(({ path }) => path));
  const tracked = uncommitted.filter(({ before }) => before);
  if (head && isOld(head) && tracked.every(({ path }) => changed.has(path))) {
    for (const { path, before } of tracked) known.add(`${before?.id} ${path}`);
  }
  return present.filter(({ path, after }) => known.has(`${after?.id} ${path}`));
}

/** An `id path` for each time that one of `commits` wrote one of `paths`. */
async function versionsIn(
  store: Store,
  commits: readonly string[],
  paths: readonly string[],
): Promise<string[]> {
  if (commits.length === 0) return [];
  const listing = ["--raw", "-z", "-m", "--root", "--no-renames", "--no-abbrev", "--format="];
  const fields = splitNul(
    await store.git(["--literal-pathspecs", "log", "--no-walk", ...listing, "--stdin"], {
      stdin: [...commits, "--", ...paths, ""].join("\n"),
    }),
  );
  return fields.flatMap((field, i) => i % 2 ? [] : `${field.split(" ")[3]} ${fields[i + 1]}`);
}
