// Brings back what a restore point holds of the repository itself. No branch is ever moved.
import { exists, listDirectory, readBytes, remove } from "../platform/files.ts";
import { join, resolve } from "../platform/paths.ts";
import { commitNamed, Git, isAncestor, isSameEntry, sizesOf } from "../snapshots/mod.ts";
import { stagedIn } from "./condition.ts";
import { mend, type Mended } from "./mending.ts";
import { objectsOf } from "./mirror.ts";
import {
  commitsFolder,
  REMOVED,
  type SavedChange,
  type TreeChanges,
  versionFile,
} from "./point.ts";

/** Git that writes to the user's repository. */
const gitIn = (folder: string, env: Record<string, string> = {}): Git =>
  new Git(folder, { flagsFor: () => [], env, timeoutMs: () => 120_000 });

/** Undefined when the repository lacks it. The bytes pass through a file in `scratch`. */
export async function blobIn(root: string, id: string, scratch: string) {
  const gitFolder = await gitIn(root).answer("rev-parse", "--absolute-git-dir");
  const name = gitFolder &&
    await gitIn(scratch).answer(`--git-dir=${gitFolder}`, "unpack-file", id);
  if (!name) return undefined;
  const bytes = readBytes(join(scratch, name), Infinity);
  remove(join(scratch, name));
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

/** Gives a commit that has come back its ref or its worktree. */
type Attach = (commit: string) => Promise<unknown>;

/** What is missing from the repository, in the order in which it must come back. */
export async function repairsOf(point: string, tree: TreeChanges): Promise<Repair[]> {
  const { root, worktree, head } = tree;
  const folder = exists(`${root}/.git`) ? root : worktree?.repository;
  if (!folder || !exists(folder)) return [];
  const git = gitIn(folder);
  const kept = join(commitsFolder(point, root), "objects");
  const borrowing = exists(kept)
    ? gitIn(folder, { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(kept) })
    : git;
  const copy = async (mended: Mended) => {
    // This fails if an object is missing, so the repository never gets half a commit.
    const stdin = (await objectsOf(borrowing, [mended.commit], "--all")).map(({ id }) => id);
    const pack = resolve(folder, await git.word(["rev-parse", "--git-path", "objects/pack/pack"]));
    if (stdin.length > 0) await borrowing.text(["pack-objects", "--quiet", pack], { stdin });
    return mended;
  };
  const repairs: Repair[] = [];
  const add = (kind: Repair["kind"], name: string, commit: string, attach?: Attach) => {
    const run = async () => {
      const mended = await copy({ commit, lost: [] }).catch(() =>
        mend(borrowing, point, commit).then(copy)
      );
      await attach?.(mended.commit);
      return mended;
    };
    repairs.push({ kind, name, commit, run });
  };

  const stashed = await git.answer("rev-list", "--walk-reflogs", "refs/stash", "--");
  for (const { id, message } of tree.stashes.filter(({ id }) => !stashed?.includes(id))) {
    const store = ["update-ref", "--create-reflog", "-m", message || "stash", "refs/stash"];
    add("stash", message, id, (commit) => git.text([...store, commit]));
  }
  for (const { name, before, after } of tree.branches) {
    const present = await commitNamed(git, `refs/heads/${name}`);
    const create = ["update-ref", "-m", "clawback undo", `refs/heads/${name}`];
    if (!after && !present) add("branch", name, before, (id) => git.text([...create, id, ""]));
    else if (present !== before) add("commits", name, before);
  }
  if (head?.before.commit && !head.before.branch) add("commits", "HEAD", head.before.commit);
  if (worktree?.commit && folder !== root && listDirectory(root).length === 0) {
    const { branch } = worktree;
    add("worktree", root, worktree.commit, async (commit) => {
      const isThere = branch && await commitNamed(git, `refs/heads/${branch}`) === commit;
      const start = isThere ? ["--", root, branch] : ["--detach", "--", root, commit];
      await git.text(["worktree", "add", "--quiet", "--force", "--no-checkout", ...start]);
      await gitIn(root).text(["read-tree", "HEAD"]);
    });
  }
  return repairs;
}

/** Those changes of the index that nothing has been staged over since. */
export async function stagedToTakeBack({ root, staged, worktree }: TreeChanges) {
  if (staged.length === 0) return [];
  if (!exists(`${root}/.git`)) return worktree ? [...staged] : [];
  const present = await stagedNow(root);
  return staged.filter(({ path, after }) => isSameEntry(present.get(path)?.staged, after));
}

async function stagedNow(root: string) {
  const git = gitIn(root);
  return new Map((await stagedIn(git, await commitNamed(git, "HEAD"))).map((it) => [it.path, it]));
}

export async function restoreIndex(point: string, root: string, changes: readonly SavedChange[]) {
  if (changes.length === 0) return;
  const git = gitIn(root);
  const copies = changes.flatMap(({ before }) => before ? [versionFile(point, before)] : []);
  const storing = ["hash-object", "-w", "--no-filters", "--stdin-paths"];
  await git.text(storing, { stdin: copies.filter(exists) });
  const present = await stagedNow(root);
  const entries = changes.flatMap(({ path, before = present.get(path)?.committed }) =>
    before ? [{ path, ...before }] : []
  );
  const stored = await sizesOf(git, entries.map(({ id }) => id));
  const stdin = entries.filter(({ mode, id }) => mode === REMOVED || stored.has(id))
    .map(({ mode, id, path }) => `${mode} ${id}\t${path}`);
  await git.text(["update-index", "-z", "--index-info"], { stdin });
}

/** A branch that is not where the restore point had it, and the command that would put it there. */
export interface BranchMove {
  readonly root: string;
  readonly name: string;
  readonly kind: "committed" | "moved" | "switched";
  readonly commands: readonly (readonly string[])[];
}

/** `successors` are the commits that came back in the place of others. */
export async function movesOf(
  { root, head, branches }: TreeChanges,
  successors: ReadonlyMap<string, string>,
): Promise<BranchMove[]> {
  if (!exists(`${root}/.git`) || (!head && branches.length === 0)) return [];
  const git = gitIn(root);
  const short = (id: string) => (successors.get(id) ?? id).slice(0, 12);
  const current = (await git.answer("symbolic-ref", "--quiet", "HEAD"))?.replace("refs/heads/", "");
  const moves: BranchMove[] = [];
  const add = (name: string, kind: BranchMove["kind"], ...commands: string[][]) =>
    moves.push({ root, name, kind, commands });
  for (const { name, before } of branches.filter(({ name }) => name !== current || !head)) {
    const ref = `refs/heads/${name}`;
    const present = await commitNamed(git, ref);
    if (present && present !== before) add(name, "moved", ["update-ref", ref, short(before)]);
  }
  if (!head) return moves;
  const { commit, branch } = head.before;
  const [name, tip] = [current ?? "HEAD", await commitNamed(git, "HEAD")];
  if (!commit) {
    if (current && tip) add(name, "committed", ["update-ref", "-d", "HEAD"]);
  } else if (branch !== current) {
    const back = branch
      ? ["symbolic-ref", "HEAD", `refs/heads/${branch}`]
      : ["checkout", "--detach"];
    add(name, "switched", back, ["reset", short(commit)]);
  } else if (tip !== commit) {
    const kind = await isAncestor(git, commit, "HEAD") ? "committed" : "moved";
    add(name, kind, ["reset", short(commit)]);
  }
  return moves;
}
