// All that is noted of a working tree before a turn or a call, and again after it.
import { linkInfo, stampAt } from "../platform/files.ts";
import { splitNul } from "../platform/git.ts";
import type { Machine } from "../platform/machine.ts";
import { dirname, join } from "../platform/paths.ts";
import {
  changesFromCommit,
  type Git,
  listTree,
  readChanges,
  type Snapshot,
  type Store,
  SYMLINK_MODE,
  type TreeEntry,
} from "../snapshots/mod.ts";
import { foldersOf, modeOf } from "./disk.ts";
import { MAX_FILES, updateMirror } from "./mirror.ts";
import type { Head, Stash } from "./point.ts";

/** Of a staged removal. */
export const REMOVED = "0";

export interface History {
  readonly head: Head;
  /** By name, their commits. */
  readonly branches: Readonly<Record<string, string>>;
  /** Oldest first. */
  readonly stashes: readonly Stash[];
  readonly staged: readonly (TreeEntry & { readonly path: string })[];
}

/** Git tells only whether a file is executable. */
export interface Modes {
  /** That of most files that are not executable. */
  readonly usual: string;
  /** Paths, and their modes where these do not follow from the usual one. */
  readonly unusual: readonly (readonly [string, string])[];
  /** The folders above those files, and their permissions. */
  readonly folders?: readonly (readonly [string, number])[];
  /** In a large working tree, only the uncommitted files are looked at. */
  readonly isComplete: boolean;
}

export interface Condition {
  readonly root: string;
  readonly tree: string;
  readonly at: number;
  /** The folders that may hold its objects, but for the mirror's. The repository's is first. */
  readonly objects: readonly string[];
  readonly mirror: string;
  /** Files of which the snapshot has no copy, and their stamps. */
  readonly skipped: readonly (readonly [string, string])[];
  readonly modes?: Modes;
  readonly history?: History;
  /** Of a linked worktree, the git folder that it shares. */
  readonly repository?: string;
  /** The folder was in no repository. */
  readonly isPlainFolder?: boolean;
  /** Another worktree of the project, which counts only if the turn removes it. */
  readonly isAside?: boolean;
}

export async function noteCondition(
  machine: Machine,
  store: Store,
  now: Snapshot,
  deadline: number,
): Promise<Condition> {
  const { root, userObjects, gitFolder } = store;
  const { tree, at } = now;
  const history = await historyOf(store, now);
  const { head, branches, stashes, staged } = history;
  const tips = [head.commit ?? [], Object.values(branches), stashes.map(({ id }) => id)].flat();
  const wanted = {
    tree,
    tips: [...new Set(tips)],
    staged: staged.filter(({ mode }) => mode !== REMOVED),
  };
  const { folder: mirror, isLarge } = await updateMirror(machine, store, wanted, deadline);
  return {
    root,
    tree,
    at,
    objects: [userObjects, join(store.folder, "objects")],
    mirror,
    skipped: now.skipped.map((path) => [path, stampAt(`${root}/${path}`)]),
    modes: await modesOf(store, tree, isLarge),
    history,
    repository: gitFolder === dirname(userObjects) ? undefined : dirname(userObjects),
    isPlainFolder: dirname(gitFolder) === store.folder || undefined,
  };
}

export async function historyOf({ git, head }: Store, now: Snapshot): Promise<History> {
  const [refs, stashes, staged] = await Promise.all([
    git(["for-each-ref", "--format=%(HEAD)%(objectname) %(refname:lstrip=2)", "refs/heads"]).catch(
      () => "",
    ),
    now.stashes.length > 0 ? stashesIn(git) : [],
    stagedIn(git, head).catch(() => []),
  ]);
  const rows = [...refs.matchAll(/^(.)(\w+) (.*)/gm)];
  return {
    head: { commit: head, branch: rows.find(([, mark]) => mark === "*")?.[3] },
    branches: Object.fromEntries(rows.map(([, , id, name]) => [name, id])),
    stashes,
    staged: staged.map(({ path, staged }) => ({ path, ...staged })),
  };
}

export async function stashesIn(git: Git): Promise<Stash[]> {
  const listing = await git(["log", "--walk-reflogs", "--format=%H %gs", "refs/stash", "--"]).catch(
    () => "",
  );
  return [...listing.matchAll(/^(\w+) (.*)/gm)].map(([, id, message]) => ({ id, message }))
    .reverse();
}

/** The entries of the index that differ from HEAD, but for those in conflict. */
export async function stagedIn(git: Git, head: string | undefined) {
  const base = head ?? (await git(["hash-object", "-t", "tree", "--stdin"], { stdin: "" })).trim();
  const flags = [
    "--no-renames",
    "--ignore-submodules",
    "--ita-invisible-in-index",
    "--diff-filter=u",
  ];
  const changes = readChanges(
    splitNul(await git(["diff-index", "--cached", "-z", ...flags, base, "--"])),
  );
  const removed = { mode: REMOVED, id: "0".repeat(base.length) };
  return changes.map(({ path, before = removed, after = removed }) => ({
    path,
    committed: before,
    staged: after,
  }));
}

async function modesOf(store: Store, tree: string, isLarge: boolean): Promise<Modes> {
  const entries = isLarge && store.head
    ? (await changesFromCommit(store, store.head, tree)).flatMap(({ path, after }) =>
      after ? [[path, after] as const] : []
    )
    : [...await listTree(store, tree)];
  const seen = entries.slice(0, MAX_FILES).flatMap(([path, { mode }]) => {
    const info = linkInfo(`${store.root}/${path}`);
    const exact = info && modeOf(info);
    return exact ? [{ path, mode, exact }] : [];
  });
  const [commonest] = [
    ...Map.groupBy(seen.filter(({ mode }) => mode === "100644"), ({ exact }) => exact),
  ]
    .sort(([, a], [, b]) => b.length - a.length);
  const isComplete = !isLarge && entries.length <= MAX_FILES;
  const usual = isComplete && commonest ? commonest[0] : "100644";
  const unusual = seen.filter(({ mode, exact }) => exact !== usualMode(mode, usual));
  const folders = [...new Set(seen.flatMap(({ path }) => foldersOf(path)))]
    .map((path) => [path, (linkInfo(`${store.root}/${path}`)?.mode ?? 0) & 0o7777] as const);
  return { usual, unusual: unusual.map(({ path, exact }) => [path, exact]), folders, isComplete };
}

/** The exact mode that git's stands for. Whoever may read an executable file may run it. */
export function usualMode(gitMode: string, usual: string = "100644"): string {
  if (gitMode === SYMLINK_MODE) return gitMode;
  const bits = parseInt(usual, 8);
  return (gitMode === "100755" ? bits | (bits & 0o444) >> 2 : bits).toString(8);
}
