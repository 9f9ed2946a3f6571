// All that is noted of a working tree before a turn or a call, and again after it.
import { linkInfo, stampAt } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { dirname } from "../platform/paths.ts";
import {
  changesFromCommit,
  type Git,
  listTree,
  type Present,
  stagedChanges,
  type Stash,
  stashesOf,
  type Store,
  type TreeEntry,
} from "../snapshots/mod.ts";
import { modeOf } from "./disk.ts";
import { foldersAround } from "./folders.ts";
import { MAX_FILES, updateMirror } from "./mirror.ts";
import { type Folders, type Head, type Modes, type Point, REMOVED } from "./point.ts";
import type { NamedFiles } from "./without_git.ts";

export interface History {
  readonly head: Head;
  /** By name, their commits. */
  readonly branches: Readonly<Record<string, string>>;
  /** Oldest first. */
  readonly stashes: readonly Stash[];
  readonly staged: readonly (TreeEntry & { readonly path: string })[];
  /** Of the index from which `staged` was read. */
  readonly indexStamp?: string;
}

export interface Condition {
  readonly root: string;
  readonly tree: string;
  readonly at: number;
  /** The folders that may hold its objects, but for the mirror's. The repository's is first. */
  readonly objects: string[];
  readonly mirror: string;
  /** Files of which the snapshot has no copy, and their stamps. */
  readonly skipped: readonly (readonly [string, string])[];
  /** Of files, their exact modes, which git does not keep. In a large tree, of the uncommitted. */
  readonly modes?: Modes;
  /** The folders of those files and the empty ones. */
  readonly folders?: Folders;
  readonly history?: History;
  /** Of a linked worktree, the git folder that it shares. */
  readonly repository?: string;
  /** The folder was in no repository. */
  readonly isPlainFolder?: boolean;
  /** Another worktree of the project, which counts only if the turn removes it. */
  readonly isAside?: boolean;
}

/** The condition of some working trees before a turn or a call. */
export interface Watch extends Pick<Point, "id" | "at" | "projects" | "command" | "turn"> {
  /** Its folder. */
  readonly session: string;
  /** Undefined for a turn. */
  readonly call?: string;
  readonly conditions: readonly Condition[];
  /** Of a call in a project without git. */
  readonly named?: NamedFiles;
  /** When it was settled at a stop, or begun with no prompt. Only a later call makes it count again. */
  readonly restsSince?: number;
  /** The restore points of the turn's commands. */
  readonly commands?: readonly string[];
}

/** What still holds of an `earlier` condition of the same tree is not asked of git again. */
export async function noteCondition(
  machine: Machine,
  present: Present,
  deadline: number,
  earlier?: Condition,
): Promise<Condition> {
  const { root, store, now: { tree, at, skipped } } = present;
  const { userObjects, gitFolder } = store;
  const history = await historyOf(present, earlier?.history);
  const { head, branches, stashes, staged } = history;
  const tips = [head.commit ?? [], Object.values(branches), stashes.map(({ id }) => id)].flat();
  const wanted = { tree, tips, staged: staged.filter(({ mode }) => mode !== REMOVED) };
  const { folder: mirror, isLarge } = await updateMirror(machine, store, wanted, deadline);
  const paths = isLarge && store.head
    ? (await changesFromCommit(store, store.head, tree)).map(({ path }) => path)
    : earlier?.tree === tree && earlier.modes?.map(([path]) => path) ||
      [...(await listTree(store, tree)).keys()];
  const modes = paths.slice(0, MAX_FILES).flatMap((path) => {
    const info = linkInfo(`${root}/${path}`);
    const mode = info && !info.isDirectory && modeOf(info);
    return mode ? [[path, mode] as const] : [];
  });
  return {
    root,
    tree,
    at,
    objects: objectFolders(store),
    mirror,
    skipped: skipped.map((path) => [path, stampAt(`${root}/${path}`)]),
    modes,
    folders: foldersAround(root, modes),
    history,
    repository: gitFolder === dirname(userObjects) ? undefined : dirname(userObjects),
    isPlainFolder: dirname(gitFolder) === store.folder || undefined,
  };
}

export const objectFolders = (
  store: Store,
): string[] => [store.userObjects, `${store.folder}/objects`];

export async function historyOf({ store, now }: Present, earlier?: History): Promise<History> {
  const { git, head } = store;
  const isAsStaged = earlier?.indexStamp === now.indexStamp && earlier?.head.commit === head;
  const listing = [
    "for-each-ref",
    "--format=%(HEAD)%(objectname) %(refname:lstrip=2)",
    "refs/heads",
  ];
  const [refs, stashes, staged] = await Promise.all([
    git.text(listing).catch(() => ""),
    stashesOf(store),
    isAsStaged ? earlier?.staged : stagedIn(git, head)
      .then((all) => all.map(({ path, staged }) => ({ path, ...staged })), () => undefined),
  ]);
  const rows = [...refs.matchAll(/^(.)(\w+) (.*)/gm)];
  return {
    head: { commit: head, branch: rows.find(([, mark]) => mark === "*")?.[3] },
    branches: Object.fromEntries(rows.map(([, , id, name]) => [name, id])),
    stashes,
    staged: staged ?? [],
    indexStamp: staged && now.indexStamp,
  };
}

/** The entries of the index that differ from HEAD, with `REMOVED` for an absent file. */
export async function stagedIn(git: Git, head: string | undefined) {
  return (await stagedChanges(git, head)).map(({ path, before, after }) => {
    const removed = { mode: REMOVED, id: "0".repeat((before ?? after)!.id.length) };
    return { path, committed: before ?? removed, staged: after ?? removed };
  });
}
