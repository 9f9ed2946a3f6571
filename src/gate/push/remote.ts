// What others already have, and so what a push or a pull request adds to.
import type { Publication } from "../../shell/mod.ts";
import { emptyTree, type Store } from "../../snapshots/mod.ts";
import { mergedTree } from "./rehearsal.ts";

const USUAL_BASES = ["HEAD", "main", "master", "trunk", "develop"];

/** The tips of the remotes' branches as last fetched, or for a pull request those of its target. */
export async function knownToRemote(store: Store, { kind, base }: Publication): Promise<string[]> {
  const targets = kind === "push" ? [] : base ? [base] : USUAL_BASES;
  for (const pattern of [...targets.map((name) => `refs/remotes/*/${name}`), "refs/remotes"]) {
    const tips = await store.git.rows(["for-each-ref", "--format=%(objectname)", pattern]);
    if (tips.length > 0) return tips;
  }
  return [];
}

/** What `commit` builds on among the history of `known`. Undefined when it adds nothing. */
export async function baselineOf(store: Store, commit: string, known: readonly string[]) {
  const stdin = [commit, ...known.map((id) => `^${id}`)];
  const rows = await store.git.rows(["rev-list", "--boundary", "--stdin"], { stdin });
  if (rows.length === 0) return undefined;
  const edge = rows.filter((row) => row[0] === "-").map((row) => row.slice(1));
  if (edge.length === 0) return emptyTree(store.git);
  // After a merge of the main branch, its errors are as old as those of the branch itself.
  const [first, second] = await store.git.rows(["merge-base", "--independent", ...edge]);
  return second && await mergedTree(store, first, second) || first;
}
