// Brings back what a restore point holds of the repository itself. No branch is ever moved.
import { exists, listDirectory, readBytes, remove } from "../platform/files.ts";
import { git as runGit } from "../platform/git.ts";
import { join, resolve } from "../platform/paths.ts";
import { type Git, joinNul } from "../snapshots/mod.ts";
import { REMOVED, stagedIn, stashesIn } from "./condition.ts";
import { isSameEntry } from "./history_changes.ts";
import { mend, type Mended } from "./mending.ts";
import { objectsOf } from "./mirror.ts";
import { commitsFolder, type FileChange, type TreeChanges, versionFile } from "./point.ts";

/** Git that writes to the user's repository, with none of their hooks. */
function gitIn(folder: string, env: Record<string, string> = {}): Git {
  return async (args, { stdin } = {}) => {
    const result = await runGit(folder, ["-c", "core.hooksPath=/dev/null", ...args], {
      stdin,
      env,
      timeoutMs: 120_000,
    });
    if (result.kind !== "exited") throw new Error(`git ${result.problem}`);
    if (result.code !== 0) throw new Error(result.stderr.trim().split("\n")[0]);
    return result.stdout;
  };
}

const commitOf = (git: Git, name: string): Promise<string | undefined> =>
  git(["rev-parse", "--verify", "--quiet", `${name}^{commit}`]).then(
    (id) => id.trim(),
    () => undefined,
  );

/** Undefined when the repository lacks it. The bytes pass through a file in `scratch`. */
export async function blobIn(
  root: string,
  id: string,
  scratch: string,
): Promise<Uint8Array | undefined> {
  const gitFolder = await gitIn(root)(["rev-parse", "--absolute-git-dir"]).catch(() => undefined);
  const name = gitFolder &&
    await gitIn(scratch)([`--git-dir=${gitFolder.trim()}`, "unpack-file", id]).catch(() =>
      undefined
    );
  if (!name) return undefined;
  const bytes = readBytes(join(scratch, name.trim()), Infinity);
  remove(join(scratch, name.trim()));
  return bytes;
}

/** One thing that comes back. */
export interface Repair {
  readonly kind: "worktree" | "stash" | "branch" | "commits";
  readonly name: string;
  readonly commit: string;
  /** Resolves to the commit that came back, which is another if it lacks a file. */
  run(): Promise<Mended>;
}

/** What is missing from the repository, in the order in which it must come back. */
export async function repairsOf(point: string, tree: TreeChanges): Promise<Repair[]> {
  const { root, worktree, head } = tree;
  const folder = exists(`${root}/.git`) ? root : worktree?.repository;
  if (!folder || !exists(folder)) return [];
  const git = gitIn(folder);
  const kept = join(commitsFolder(point, root), "objects");
  const index = join(point, "index");
  const borrowing = gitIn(folder, {
    GIT_INDEX_FILE: index,
    ...exists(kept) && { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(kept) },
  });
  const copy = async (mended: Mended) => {
    // This fails if an object is missing, so the repository never gets half a commit.
    const objects = await objectsOf(borrowing, [mended.commit], ["--all"]);
    const stdin = objects.map(({ id }) => `${id}\n`).join("");
    const packs = resolve(folder, (await git(["rev-parse", "--git-path", "objects/pack"])).trim());
    if (stdin) await borrowing(["pack-objects", "--quiet", join(packs, "pack")], { stdin });
    return mended;
  };
  const bringBack = (commit: string) =>
    copy({ commit, lost: [] }).catch(() => mend(borrowing, commit).then(copy)).finally(() =>
      remove(index)
    );
  const repairs: Repair[] = [];
  const add = (
    kind: Repair["kind"],
    name: string,
    commit: string,
    attach?: (commit: string) => Promise<unknown>,
  ) => {
    const run = async () => {
      const mended = await bringBack(commit);
      await attach?.(mended.commit);
      return mended;
    };
    repairs.push({ kind, name, commit, run });
  };

  const stashed = new Set((await stashesIn(git)).map(({ id }) => id));
  for (const { id, message } of tree.stashes.filter(({ id }) => !stashed.has(id))) {
    const store = ["update-ref", "--create-reflog", "-m", message || "stash", "refs/stash"];
    add("stash", message, id, (commit) => git([...store, commit]));
  }
  for (const { name, before, after } of tree.branches) {
    const ref = `refs/heads/${name}`;
    const present = await commitOf(git, ref);
    if (!after && !present) {
      add("branch", name, before, (id) => git(["update-ref", "-m", "clawback undo", ref, id, ""]));
    } else if (present !== before) add("commits", name, before);
  }
  if (head?.before.commit && !head.before.branch) add("commits", "HEAD", head.before.commit);
  if (worktree?.commit && folder !== root && listDirectory(root).length === 0) {
    const { branch } = worktree;
    add("worktree", root, worktree.commit, async (commit) => {
      const isThere = branch && await commitOf(git, `refs/heads/${branch}`) === commit;
      const start = isThere ? ["--", root, branch] : ["--detach", "--", root, commit];
      await git(["worktree", "add", "--quiet", "--force", "--no-checkout", ...start]);
      await gitIn(root)(["read-tree", "HEAD"]);
    });
  }
  return repairs;
}

/** Those changes of the index that nothing has been staged over since. */
export async function stagedToTakeBack(
  { root, staged, worktree }: TreeChanges,
): Promise<FileChange[]> {
  if (staged.length === 0) return [];
  if (!exists(`${root}/.git`)) return worktree ? [...staged] : [];
  const present = await stagedNow(root);
  return staged.filter(({ path, after }) => isSameEntry(present.get(path)?.staged, after));
}

async function stagedNow(root: string) {
  const git = gitIn(root);
  return new Map((await stagedIn(git, await commitOf(git, "HEAD"))).map((it) => [it.path, it]));
}

export async function restoreIndex(
  point: string,
  root: string,
  changes: readonly FileChange[],
): Promise<void> {
  if (changes.length === 0) return;
  const git = gitIn(root);
  const copies = changes.flatMap(({ before }) => before ? [versionFile(point, before)] : []).filter(
    exists,
  );
  await git(["hash-object", "-w", "--no-filters", "--stdin-paths"], {
    stdin: copies.map((it) => `${it}\n`).join(""),
  });
  const present = await stagedNow(root);
  const entries = changes.flatMap(({ path, before = present.get(path)?.committed }) =>
    before ? [{ path, ...before }] : []
  );
  const stored = await git(["cat-file", "--batch-check=%(objectname)"], {
    stdin: entries.map(({ id }) => `${id}\n`).join(""),
  });
  const ids = new Set(stored.split("\n"));
  const rows = entries.filter(({ mode, id }) => mode === REMOVED || ids.has(id)).map((
    { mode, id, path },
  ) => `${mode} ${id}\t${path}`);
  await git(["update-index", "-z", "--index-info"], { stdin: joinNul(rows) });
}

/** A branch that is not where the restore point had it, and the command that would put it there. */
export interface Move {
  readonly root: string;
  readonly name: string;
  readonly kind: "committed" | "moved" | "switched";
  readonly commands: readonly (readonly string[])[];
}

/** `successors` are the commits that came back in the place of others. */
export async function movesOf(
  { root, head, branches }: TreeChanges,
  successors: ReadonlyMap<string, string>,
): Promise<Move[]> {
  if (!exists(`${root}/.git`) || (!head && branches.length === 0)) return [];
  const git = gitIn(root);
  const short = (id: string) => (successors.get(id) ?? id).slice(0, 12);
  const current = await git(["symbolic-ref", "--quiet", "HEAD"]).then(
    (ref) => ref.trim().replace("refs/heads/", ""),
    () => undefined,
  );
  const moves: Move[] = [];
  for (const { name, before } of branches.filter(({ name }) => name !== current || !head)) {
    const present = await commitOf(git, `refs/heads/${name}`);
    if (!present || present === before) continue;
    moves.push({
      root,
      name,
      kind: "moved",
      commands: [["update-ref", `refs/heads/${name}`, short(before)]],
    });
  }
  if (!head) return moves;
  const { commit, branch } = head.before;
  const name = current ?? "HEAD";
  if (!commit) {
    return current && await commitOf(git, "HEAD")
      ? [...moves, { root, name, kind: "committed", commands: [["update-ref", "-d", "HEAD"]] }]
      : moves;
  }
  const reset = ["reset", short(commit)];
  if (branch !== current) {
    const back = branch
      ? ["symbolic-ref", "HEAD", `refs/heads/${branch}`]
      : ["checkout", "--detach"];
    moves.push({ root, name, kind: "switched", commands: [back, reset] });
  } else if (await commitOf(git, "HEAD") !== commit) {
    const isAhead = await git(["merge-base", "--is-ancestor", commit, "HEAD"]).then(
      () => true,
      () => false,
    );
    moves.push({ root, name, kind: isAhead ? "committed" : "moved", commands: [reset] });
  }
  return moves;
}
