// No copy is kept of a secret or a large file, so after `git gc` a stash or commit may lack one. Git
// cannot use such a commit at all, so it is made again without that file's change.
import { diffTrees, editTree, type Git, versionsOf } from "../snapshots/mod.ts";

export interface Mended {
  readonly commit: string;
  /** From the repository's root. */
  readonly lost: readonly string[];
}

/** Drafts are made in `folder`. */
export async function mend(git: Git, folder: string, tip: string): Promise<Mended> {
  const list = (...options: string[]) =>
    git.rows(["rev-list", ...options, tip, "--not", "--all", "--"]);
  const objects = new Set(await list("--objects", "--missing=print"));
  const [successors, lost] = [new Map<string, string>(), new Set<string>()];
  for (const commit of await list("--topo-order", "--reverse")) {
    const text = (await git.text(["cat-file", "commit", commit]))
      .replace(/(?<=^parent )\w+$/gm, (id) => successors.get(id) ?? id);
    const [, tree, parent] = /^tree (\w+)(?:\nparent (\w+))?/.exec(text)!;
    const missing = (await diffTrees({ git }, parent, commit)).filter(({ after }) =>
      objects.has(`?${after?.id}`)
    );
    for (const { path } of missing) lost.add(path);
    const stdin = text.replace(
      tree,
      await editTree({ git, folder }, tree, versionsOf(missing, "before")),
    );
    successors.set(
      commit,
      await git.word(["hash-object", "-w", "-t", "commit", "--stdin"], { stdin }),
    );
  }
  return { commit: successors.get(tip) ?? tip, lost: [...lost] };
}
