// What arrived in the working tree from commits that the agent did not write.
import { readBytes, readText, stat } from "../platform/files.ts";
import { join } from "../platform/paths.ts";
import { replayChanges } from "./replay.ts";
import { type Moment, reflogOf, stashesOf } from "./snapshot.ts";
import { splitNul, type Store } from "./store.ts";
import { type Change, diffTrees, emptyTree } from "./trees.ts";

const MAX_OWN_COMMITS = 100;
const MAX_SEARCHED_COMMITS = 500;
/** The reflog's words for a commit of new work, as against a checkout, pull, merge or rebase. */
const AUTHORING = /^(commit( \((initial|amend)\))?|revert|am):/;
/** Steps of a rebase after which a commit can no longer be known by its subject. */
const REWRITING = /^rebase.* \((fixup|squash|reword)\):/;

interface Move {
  /** Undefined for the first commit. */
  readonly from: string | undefined;
  readonly to: string;
  readonly at: number;
  readonly message: string;
}

const isAuthored = ({ message }: Move): boolean => AUTHORING.test(message);

/** Undefined where git keeps no reflog that can be read as a file. */
function movesOfHead(store: Store, offset: number): Move[] | undefined {
  const bytes = readBytes(reflogOf(store));
  if (!bytes || bytes.length < offset) return undefined;
  return new TextDecoder().decode(bytes.subarray(offset)).split("\n").filter(Boolean).map((row) => {
    const [fields, message = ""] = row.split("\t");
    const words = fields.split(" ");
    const from = /^0+$/.test(words[0]) ? undefined : words[0];
    return { from, to: words[1], at: Number(words.at(-2)) * 1000, message };
  });
}

/** The commit that the work since `time` started from, for a tree that has no snapshot of then. */
export function headAt(store: Store, time: number): string | undefined {
  let head = store.head;
  for (const move of (movesOfHead(store, 0) ?? []).reverse()) {
    if (!isAuthored(move) || writtenAt(store, move) <= time) break;
    head = move.from;
  }
  return head;
}

/** Undefined for a commit that has no file of its own. */
const storedAt = ({ userObjects }: Store, { to }: Step): number | undefined =>
  stat(join(userObjects, to.slice(0, 2), to.slice(2)))?.mtime?.getTime();

/** Git counts in whole seconds, but a fresh commit's own file tells its exact time. */
const writtenAt = (store: Store, commit: Move | Commit): number =>
  Math.min(storedAt(store, commit) ?? commit.at, commit.at + 1000);

/** The commit that an unfinished operation of git's names in one of these files. */
function commitIn({ gitFolder }: Store, names: readonly string[], since: number) {
  const path = names.map((name) => join(gitFolder, name))
    .find((path) => (stat(path)?.mtime?.getTime() ?? 0) >= since - 2000);
  return path && readText(path)?.match(/^(?:commit )?([0-9a-f]{40,64})$/m)?.[1];
}

/**
 * The changes that a checkout, pull, merge, rebase or popped stash has brought since `start`.
 * Commits from before `since` are not the agent's.
 */
export async function arrivedSince(store: Store, start: Moment, since: number): Promise<Change[]> {
  const merging = commitIn(store, ["MERGE_HEAD", "SQUASH_MSG"], start.at);
  const picking = commitIn(store, ["CHERRY_PICK_HEAD", "REBASE_HEAD"], start.at);
  const stashes = stashesOf(store);
  const applied = [
    ...picking ? [picking] : [],
    ...start.stashes.filter((id) => !stashes.includes(id)),
  ];
  const isPending = merging || applied.length > 0;
  if (!store.head || (store.head === start.head && !isPending)) return [];
  const moves = movesOfHead(store, start.reflogBytes ?? 0);
  if (!isPending && moves?.length && moves.every(isAuthored)) return [];

  let tree = (await store.git(["rev-parse", `${store.head}^{tree}`])).trim();
  const takeIn = async (from: string | undefined, to: string) => {
    const changes = await diffTrees(store, from ?? await emptyTree(store), to);
    tree = await replayChanges(store, changes, tree, "both");
  };
  if (merging) {
    const fork = await store.git(["merge-base", store.head, merging]).catch(() => undefined);
    await takeIn(fork?.trim(), merging);
  }
  for (const commit of await commitsOf(store, applied)) {
    if (writtenAt(store, commit) < since) await takeIn(commit.from, commit.to);
  }
  for (const { from, to } of await ownCommits(store, start, moves, merging)) {
    const undoing = await diffTrees(store, to, from ?? await emptyTree(store));
    tree = await replayChanges(store, undoing, tree);
  }
  return diffTrees(store, start.head ?? await emptyTree(store), tree);
}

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

type Step = Pick<Move, "from" | "to">;

/** The commits written since `start` whose work is under HEAD or being merged, newest first. */
async function ownCommits(
  store: Store,
  start: Moment,
  moves: readonly Move[] | undefined,
  merging: string | undefined,
): Promise<Step[]> {
  const range = ["--no-merges", "--topo-order", "HEAD", ...start.head ? [`^${start.head}`] : []];
  if (!moves?.length) {
    const commits = await log(store, ["--first-parent", `-${MAX_OWN_COMMITS}`, ...range]);
    return commits.filter((commit) => writtenAt(store, commit) > start.at);
  }
  const written = moves.filter(isAuthored).slice(-MAX_OWN_COMMITS).reverse();
  if (written.length === 0) return [];
  const [originals, present] = await Promise.all([
    commitsOf(store, written.map(({ to }) => to)),
    log(store, ["-5000", ...range, ...merging ? [merging] : []]),
  ]);
  const identities = new Set(present.map(({ identity }) => identity));
  const lastRewrite = moves.findLastIndex(({ message }) => REWRITING.test(message));
  const kept = new Set<string | undefined>([
    ...originals.filter(({ identity }) => identities.has(identity)),
    ...moves.slice(0, lastRewrite + 1).filter(isAuthored),
  ].map(({ to }) => to));
  // A commit that was amended is gone, but its work lives on in the one that took its place.
  return written.filter(({ from, to }) => kept.has(to) && kept.add(from));
}

interface Commit extends Step {
  readonly at: number;
  /** What a commit keeps through a rebase. */
  readonly identity: string;
}

const commitsOf = (store: Store, ids: readonly string[]): Promise<Commit[]> =>
  ids.length > 0 ? log(store, ["--no-walk", "--ignore-missing", ...ids]) : Promise.resolve([]);

async function log(store: Store, args: readonly string[]): Promise<Commit[]> {
  const output = await store.git(["log", "--format=%H%x00%P%x00%ct%x00%at %ae %s", ...args, "--"]);
  return output.split("\n").filter(Boolean).map((row) => {
    const [to, parents, seconds, identity] = row.split("\0");
    return { from: parents.split(" ")[0] || undefined, to, at: Number(seconds) * 1000, identity };
  });
}
