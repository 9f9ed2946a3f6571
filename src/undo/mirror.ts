// A snapshot borrows objects from the repository and the caches, and either may be pruned or
// wrecked while a turn runs. A mirror holds its own copy of them, and grows by what is new.
import { exists, listDirectory, makePrivateDirectory } from "../platform/files.ts";
import { asArray, asString } from "../platform/json.ts";
import type { Machine } from "../platform/machine.ts";
import { join } from "../platform/paths.ts";
import { fingerprint } from "../platform/text.ts";
import { isSecretFile } from "../secrets/secret_files.ts";
import {
  type Change,
  changesFromCommit,
  diffTrees,
  emptyTree,
  type Git,
  gitWritingTo,
  makeGitFolder,
  MAX_FILE_BYTES,
  type Store,
} from "../snapshots/mod.ts";
import { readState, writeState } from "../state/session.ts";
import { placeOf } from "./places.ts";

/** Past these, what the repository holds anyway is left to it. */
export const MAX_FILES = 5000;
export const MAX_BYTES = 32 << 20;
const MAX_COMMITS = 500;
/** A mirror is then begun afresh, which also sheds the versions that no turn needs any more. */
const MAX_PACKS = 100;
const FOLDER_MODE = "040000";

/** A git object, and the path at which it was found. */
export interface Named {
  readonly id: string;
  readonly path: string;
}

export interface Mirror {
  readonly folder: string;
  /** The working tree has more than `MAX_FILES` files. */
  readonly isLarge: boolean;
}

/** Those of `objects` that are there and may be kept, with their sizes. */
export async function keepable(
  git: Git,
  root: string,
  objects: readonly Named[],
): Promise<Map<string, number>> {
  if (objects.length === 0) return new Map();
  const stdin = objects.map(({ id }) => `${id}\n`).join("");
  const rows = (await git(["cat-file", "--batch-check", "--buffer"], { stdin })).split("\n");
  return new Map(objects.flatMap(({ id, path }, i) => {
    const [, type, size] = rows[i].split(" ");
    const isBarred = type === "blob" &&
      (Number(size) > MAX_FILE_BYTES || isSecretFile(`${root}/${path}`, false));
    return size === undefined || isBarred ? [] : [[id, Number(size)] as const];
  }));
}

/** As `keepable`, but undefined when they are too many. */
async function affordable(git: Git, root: string, objects: readonly Named[]) {
  if (objects.length > 2 * MAX_FILES) return undefined;
  const sizes = await keepable(git, root, objects);
  return [...sizes.values()].reduce((a, b) => a + b, 0) > MAX_BYTES ? undefined : sizes;
}

/** `git` must write to `folder`. */
async function pack(git: Git, folder: string, objects: ReadonlyMap<string, number>): Promise<void> {
  if (objects.size === 0) return;
  const stdin = [...objects.keys(), ""].join("\n");
  const quickly = ["--quiet", "--window=0", "--compression=1"];
  await git(["pack-objects", ...quickly, join(folder, "objects/pack/pack")], { stdin });
}

/** What the commits `tips` need, less what `known` has: commits, and options such as `--all`. */
export async function objectsOf(
  git: Git,
  tips: readonly string[],
  known: readonly string[],
  ...options: string[]
): Promise<Named[]> {
  const listing = await git([
    "rev-list",
    "--objects",
    ...options,
    "--stdin",
    "--not",
    ...known,
    "--",
  ], {
    stdin: [...tips, ""].join("\n"),
  });
  return [...listing.matchAll(/^(\w+) ?(.*)/gm)].map(([, id, path]) => ({ id, path }));
}

/**
 * Copies the unpushed history of `tips` to `folder`, to which `git` must write. Where that is too
 * much, it copies only what no ref leads to.
 */
export async function copyHistory(
  git: Git,
  root: string,
  folder: string,
  tips: readonly string[],
  copied: readonly string[] = [],
): Promise<void> {
  if (tips.length === 0) return;
  makePrivateDirectory(join(folder, "objects/pack"));
  const revisions = [...tips, ...copied.map((id) => `^${id}`)];
  const list = (known: string, ...options: string[]) =>
    objectsOf(git, revisions, [known], "--ignore-missing", "--missing=allow-any", ...options);
  const [unpushed, loose] = await Promise.all([
    list("--remotes", `--max-count=${MAX_COMMITS}`).catch(() => []),
    list("--all"),
  ]);
  const objects = await affordable(git, root, [...loose, ...unpushed]);
  await pack(git, folder, objects ?? await keepable(git, root, loose));
}

/** Brings the mirror of a working tree up to date with a snapshot, the staged files and `tips`. */
export async function updateMirror(
  machine: Machine,
  store: Store,
  { tree, staged, tips }: { tree: string; staged: readonly Named[]; tips: readonly string[] },
  deadline: number,
): Promise<Mirror> {
  const { root } = store;
  const folder = currentFolder(machine, root, tree);
  const held = readState({ folder }, "mirror");
  const git = gitWritingTo({ ...store, folder }, [`--git-dir=${store.gitFolder}`], deadline, [
    join(store.folder, "objects"),
  ]);
  const own = { ...store, git };
  const changesSince = async (earlier?: string) =>
    diffTrees(own, earlier ?? await emptyTree(own), tree, ["--no-renames", "-t"]);
  const changes = await changesSince(asString(held?.tree));
  const heldIds = new Set(asArray(held?.ids).map(String));
  const added = (changes: readonly Change[]) =>
    changes.flatMap(({ path, after }) => after ? [{ path, ...after }] : []);
  const always = [
    ...held?.tree === tree ? [] : [{ id: tree, path: "" }],
    ...staged.filter(({ id }) => !heldIds.has(id)),
  ];
  const uncommitted = async () => [
    ...added(changes).filter(({ mode }) => mode === FOLDER_MODE),
    ...added(store.head ? await changesFromCommit(store, store.head, tree) : changes),
  ];
  const copyFiles = async () =>
    pack(
      git,
      folder,
      await affordable(git, root, [...always, ...added(changes)]) ??
        await keepable(git, root, [...always, ...await uncommitted()]),
    );
  await Promise.all([
    copyFiles(),
    // The repository still has its history, and a broken ref there must not cost the files.
    copyHistory(
      git,
      root,
      folder,
      tips.filter((id) => !heldIds.has(id)),
      asArray(held?.tips).map(String),
    ).catch(() => {}),
  ]);
  const isLarge = held ? held.isLarge === true : changes.length > MAX_FILES;
  const ids = [...tips, ...staged.map(({ id }) => id)];
  writeState({ folder }, "mirror", { tree, tips, ids, isLarge });
  return { folder, isLarge };
}

function currentFolder(machine: Machine, root: string, tree: string): string {
  const parent = placeOf(machine, "mirrors");
  const prefix = `${fingerprint(`${tree.length} ${root}`)}-`;
  const newest = listDirectory(parent).map(({ name }) => name).filter((name) =>
    name.startsWith(prefix)
  ).sort().at(-1);
  const packs = newest &&
    listDirectory(join(parent, newest, "objects/pack")).filter(({ name }) =>
      name.endsWith(".pack")
    );
  const folder = join(parent, packs && packs.length < MAX_PACKS ? newest : prefix + Date.now());
  makeStoreFolder(folder, tree);
  return folder;
}

function makeStoreFolder(folder: string, tree: string): void {
  if (exists(join(folder, "git/HEAD"))) return;
  for (const child of ["objects/pack", "drafts"]) makePrivateDirectory(join(folder, child));
  makeGitFolder(join(folder, "git"), tree.length === 64);
}

/** The mirror of `tree` as a store that works without the repository, but also reads `objects`. */
export function openMirror(
  folder: string,
  root: string,
  tree: string,
  objects: readonly string[],
): Store {
  makeStoreFolder(folder, tree);
  const gitFolder = join(folder, "git");
  const [userObjects, ...more] = objects;
  const git = gitWritingTo(
    { root: folder, folder, userObjects },
    [`--git-dir=${gitFolder}`],
    Infinity,
    more,
  );
  return { root, folder, gitFolder, userObjects, userIndex: "", head: undefined, git };
}
