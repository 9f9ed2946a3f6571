// The work in a working tree since a commit, whoever did it.
import { exists } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { lookAt, rootsOf, usableCaches } from "./roots.ts";
import type { Snapshot } from "./snapshot.ts";
import { pruneStore, type Store, withDraft } from "./store.ts";
import { changesFromCommit, cleanFiles } from "./checked_out.ts";
import { editTree, emptyTree } from "./trees.ts";
import { type Work, workBetween } from "./work.ts";

const FETCH_ALL = `"git fetch --unshallow", or give actions/checkout "fetch-depth: 0"`;

/** Throws an error that names the cause when there is nothing to compare with. */
export async function lookSince(
  machine: Machine,
  folder: string,
  ref: string,
): Promise<{ store: Store; now: Snapshot; base: string }> {
  const [root] = rootsOf([folder]);
  if (!root) throw new Error("this is not a git repository, so there is nothing to compare with");
  const look = await lookAt(usableCaches(machine), root);
  if ("problem" in look) throw new Error(look.problem);
  const { store, now } = look;
  pruneStore(store);
  return { store, now, base: await treeOf(store, ref) };
}

/** The tree that a commit would get from the index, or from a file that stands in for it. */
export function stagedTree(store: Store, index: string = store.userIndex): Promise<string> {
  return withDraft(store, async (draft) => {
    if (exists(index)) Deno.copyFileSync(index, draft);
    return (await store.git(["write-tree"], { index: draft })).trim();
  });
}

export async function workSince(machine: Machine, folder: string, ref: string): Promise<Work> {
  const { store, now, base } = await lookSince(machine, folder, ref);
  const changes = await changesFromCommit(store, base, now.tree);
  const earlier = new Map(changes.map(({ path, before }) => [path, before]));
  const work = await workBetween({
    store,
    now,
    baseline: await editTree(store, now.tree, earlier),
  });
  const tooLarge = Object.keys(now.tooLarge);
  const committed = await (tooLarge.length > 0 ? cleanFiles(store) : undefined);
  return {
    ...work,
    tooLarge: tooLarge.filter((path) => earlier.has(path) || !committed?.has(path)),
  };
}

/** Where HEAD left `ref`: what that branch has fixed since then is not the working tree's fault. */
async function treeOf(store: Store, ref: string): Promise<string> {
  if (ref === "HEAD" && !store.head) return emptyTree(store);
  const resolved = async (name: string) =>
    (await store.git(["rev-parse", "--verify", "--quiet", "--end-of-options", name])).trim();
  const commit = await resolved(ref).then((id) => resolved(`${id}^{commit}`)).catch(() => {
    throw new Error(
      `"${ref}" names no commit here (fetch it first; in a shallow clone, also run ${FETCH_ALL})`,
    );
  });
  const fork = await store.git(["merge-base", commit, "HEAD"]).catch(() => {
    throw new Error(
      `"${ref}" and HEAD have no commit in common here (in a shallow clone, run ${FETCH_ALL})`,
    );
  });
  return resolved(`${fork.trim()}^{tree}`);
}
