// The work since a commit, or between two, whoever did it.
import { exists } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { commitNamed } from "./git.ts";
import { type Present, presentOf, rootsOf } from "./roots.ts";
import { pruneStore, type Store, withDraft } from "./store.ts";
import { changesFromCommit, committedVersions, unstagedAmong } from "./checked_out.ts";
import { diffTrees, editTree, emptyTree } from "./trees.ts";
import { type Work, workBetween } from "./work.ts";

const FETCH_ALL = `"git fetch --unshallow", or give actions/checkout "fetch-depth: 0"`;

/** Throws an error that names the cause when there is nothing to compare with. */
export async function lookSince(machine: Machine, folder: string, ref: string) {
  const [root] = rootsOf([folder]);
  if (!root) throw new Error("this is not a git repository, so there is nothing to compare with");
  const look = await presentOf(machine, root);
  pruneStore(look.store);
  return { ...look, base: await forkFrom(look.store, ref) };
}

/** The tree that a commit would get from the index, or from a file that stands in for it. */
export function stagedTree(store: Store, index: string = store.userIndex): Promise<string> {
  return withDraft(store.folder, (draft) => {
    if (exists(index)) Deno.copyFileSync(index, draft);
    return store.git.word(["write-tree"], { index: draft });
  });
}

/** A commit or tree as a snapshot would hold it: with this checkout's line ends and filters. */
async function asCheckedOut({ store, now }: Present, revision: string): Promise<string> {
  const changes = (await changesFromCommit(store, revision, now.tree))
    .filter(({ path }) => !Object.hasOwn(now.tooLarge, path));
  return editTree(store, now.tree, await committedVersions(store, changes));
}

/** From one commit or tree to another, or else to the working tree. */
export async function workFrom(present: Present, from: string, to?: string): Promise<Work> {
  const { store, now } = present;
  const [baseline, tree] = await Promise.all([
    asCheckedOut(present, from),
    to && asCheckedOut(present, to),
  ]);
  const work = await workBetween(
    tree ? { store, baseline, now: { ...now, tree }, present: now } : { store, baseline, now },
  );
  const large = Object.keys(now.tooLarge);
  if (large.length === 0) return work;
  const changes =
    await (to ? diffTrees(store, from, to) : changesFromCommit(store, from, now.tree));
  const unstaged = to ? [] : await unstagedAmong(store, large);
  const paths = new Set([...changes.map(({ path }) => path), ...unstaged]);
  return { ...work, tooLarge: large.filter((path) => paths.has(path)) };
}

/** Where HEAD left `ref`: what that branch has fixed since then is not the working tree's fault. */
async function forkFrom({ git, head }: Store, ref: string): Promise<string> {
  if (ref === "HEAD" && !head) return emptyTree(git);
  // In two steps, since a name such as `:/fix` takes all that follows it as its text.
  const id = await git.answer("rev-parse", "--verify", "--quiet", "--end-of-options", ref);
  const commit = id && await commitNamed(git, id);
  const fork = commit && await git.answer("merge-base", commit, "HEAD");
  if (fork) return fork;
  throw new Error(
    commit
      ? `"${ref}" and HEAD have no commit in common here (in a shallow clone, run ${FETCH_ALL})`
      : `"${ref}" names no commit here (fetch it first; in a shallow clone, also run ${FETCH_ALL})`,
  );
}
