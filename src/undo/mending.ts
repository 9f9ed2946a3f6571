// No copy is kept of a secret or a large file, so after `git gc` a stash or commit may lack one. Git
// cannot use such a commit at all, so it is made again without that file's change.
import { splitNul } from "../platform/git.ts";
import { type Git, joinNul, readChanges } from "../snapshots/mod.ts";

export interface Mended {
  readonly commit: string;
  /** From the repository's root. */
  readonly lost: readonly string[];
}

/** `git` must have an index of its own. */
export async function mend(git: Git, tip: string): Promise<Mended> {
  const list = async (...options: string[]) =>
    (await git(["rev-list", ...options, tip, "--not", "--all", "--"])).split("\n").filter(Boolean);
  const missing = new Set(
    (await list("--objects", "--missing=print")).flatMap((row) =>
      row[0] === "?" ? row.slice(1) : []
    ),
  );
  const empty = (await git(["hash-object", "-t", "tree", "--stdin"], { stdin: "" })).trim();
  const [successors, lost] = [new Map<string, string>(), new Set<string>()];
  for (const commit of await list("--topo-order", "--reverse")) {
    const text = (await git(["cat-file", "commit", commit]))
      .replace(/(?<=^parent )\w+$/gm, (id) => successors.get(id) ?? id);
    const parent = /^tree \w+\nparent (\w+)/.exec(text)?.[1] ?? empty;
    const changes = readChanges(
      splitNul(await git(["diff-tree", "-r", "-z", "--no-renames", parent, commit])),
    ).filter(({ after }) => after && missing.has(after.id));
    const rows = changes.map(({ path, before = { mode: "0", id: empty } }) => {
      lost.add(path);
      return `${before.mode} ${before.id}\t${path}`;
    });
    await git(["read-tree", commit]);
    await git(["update-index", "-z", "--index-info"], { stdin: joinNul(rows) });
    const stdin = text.replace(/^tree \w+\n/, `tree ${await git(["write-tree"])}`);
    const id = await git(["hash-object", "-w", "-t", "commit", "--stdin"], { stdin });
    successors.set(commit, id.trim());
  }
  return { commit: successors.get(tip) ?? tip, lost: [...lost] };
}
