// A snapshot borrows objects from the repository and the caches, and either may be pruned or
// wrecked while a turn runs. A mirror holds its own copy of them, and grows by what is new.
import { exists, makePrivateDirectory } from "../platform/files.ts";
import { asString, asStrings } from "../platform/json.ts";
import type { Machine } from "../platform/machine.ts";
import { dirname, join } from "../platform/paths.ts";
import { fingerprint } from "../platform/text.ts";
import {
  type Change,
  changesFromCommit,
  diffTrees,
  FOLDER_MODE,
  type Git,
  gitWritingTo,
  makeGitFolder,
  pathsIn,
  standAlone,
  type Store,
  whyNeverKept,
} from "../snapshots/mod.ts";
import { readState, writeState } from "../state/session.ts";
import { placeOf } from "./places.ts";

/** Past these, what the repository holds anyway is left to it. */
export const MAX_FILES = 5000;
export const MAX_BYTES = 32 << 20;
const MAX_COMMITS = 500;
/** A mirror is then begun afresh, which also sheds the versions that no turn needs any more. */
const MAX_PACKS = 100;

/** A git object, and the path at which it was found. */
export interface ObjectAtPath {
  readonly id: string;
  readonly path: string;
}

/** Those of `objects` that are there and may be kept, with their sizes. */
export async function keepable(git: Git, root: string, objects: readonly ObjectAtPath[]) {
  const stdin = objects.map(({ id }) => id);
  const rows = stdin.length > 0
    ? await git.rows(["cat-file", "--batch-check", "--buffer"], { stdin })
    : [];
  return new Map(objects.flatMap(({ id, path }, i) => {
    const [, type, size] = rows[i].split(" ");
    const isBarred = type === "blob" && whyNeverKept(`${root}/${path}`, Number(size));
    return size === undefined || isBarred ? [] : [[id, Number(size)] as const];
  }));
}

/** As `keepable`, but undefined when they are too many. */
async function affordable(git: Git, root: string, objects: readonly ObjectAtPath[]) {
  if (objects.length > 2 * MAX_FILES) return undefined;
  const sizes = await keepable(git, root, objects);
  return [...sizes.values()].reduce((a, b) => a + b, 0) > MAX_BYTES ? undefined : sizes;
}

/** `git` must write to `folder`. */
async function pack(git: Git, folder: string, objects: ReadonlyMap<string, number>): Promise<void> {
  if (objects.size === 0) return;
  const args = ["pack-objects", "--quiet", "--window=0", "--compression=1"];
  await git.text([...args, join(folder, "objects/pack/pack")], { stdin: [...objects.keys()] });
}

/** What the commits `tips` need, less what the refs have that `known` names, as `--all` does. */
export async function objectsOf(
  git: Git,
  tips: readonly string[],
  known: string,
  ...options: string[]
) {
  const args = ["rev-list", "--objects", ...options, "--stdin", "--not", known, "--"];
  const listing = await git.text(args, { stdin: tips });
  return [...listing.matchAll(/^(\w+) ?(.*)/gm)].map(([, id, path]): ObjectAtPath => ({
    id,
    path,
  }));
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
    objectsOf(git, revisions, known, "--ignore-missing", "--missing=allow-any", ...options);
  const [unpushed, loose] = await Promise.all([
    list("--remotes", `--max-count=${MAX_COMMITS}`).catch(() => []),
    list("--all"),
  ]);
  const objects = await affordable(git, root, [...loose, ...unpushed]);
  await pack(git, folder, objects ?? await keepable(git, root, loose));
}

/**
 * Brings the mirror of a working tree up to date with a snapshot, the staged files and `tips`. It
 * `isLarge` past `MAX_FILES`.
 */
export async function updateMirror(
  machine: Machine,
  store: Store,
  { tree, staged, tips }: {
    tree: string;
    staged: readonly ObjectAtPath[];
    tips: readonly string[];
  },
  deadline: number,
): Promise<{ folder: string; isLarge: boolean }> {
  const { root } = store;
  const folder = currentFolder(machine, root, tree);
  const held = readState({ folder }, "mirror");
  const flags = [`--git-dir=${store.gitFolder}`];
  const git = gitWritingTo({ ...store, folder }, flags, deadline, [`${store.folder}/objects`]);
  const changes = await diffTrees({ git }, asString(held?.tree), tree, "-t");
  const heldIds = new Set(asStrings(held?.ids));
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
  const copyFiles = async () => {
    const all = await affordable(git, root, [...always, ...added(changes)]);
    await pack(git, folder, all ?? await keepable(git, root, [...always, ...await uncommitted()]));
  };
  const newTips = tips.filter((id) => !heldIds.has(id));
  // The repository still has its history, and a broken ref there must not cost the files.
  const copying = copyHistory(git, root, folder, newTips, asStrings(held?.tips)).catch(() => {});
  await Promise.all([copyFiles(), copying]);
  const isLarge = held ? held.isLarge === true : changes.length > MAX_FILES;
  const ids = [...tips, ...staged.map(({ id }) => id)];
  writeState({ folder }, "mirror", { tree, tips, ids, isLarge });
  return { folder, isLarge };
}

/** How the names of a working tree's mirrors start. `tree` tells the format of its ids. */
export const mirrorStem = (machine: Machine, root: string, tree: string): string =>
  join(placeOf(machine, "mirrors"), fingerprint(`${tree.length} ${root}`));

function currentFolder(machine: Machine, root: string, tree: string): string {
  const stem = `${mirrorStem(machine, root, tree)}-`;
  const own = pathsIn(dirname(stem)).filter((it) => it.startsWith(stem));
  const newest = own.sort().at(-1);
  const packs = newest && pathsIn(`${newest}/objects/pack`).filter((it) => it.endsWith(".pack"));
  const folder = packs && packs.length < MAX_PACKS ? newest : stem + Date.now();
  makeStoreFolder(folder, tree);
  return folder;
}

function makeStoreFolder(folder: string, tree: string): void {
  if (exists(join(folder, "git/HEAD"))) return;
  makePrivateDirectory(join(folder, "objects/pack"));
  makeGitFolder(join(folder, "git"), tree.length === 64);
}

/** As a store that works though the repository or the working tree is gone. */
export function openMirror(folder: string, tree: string, objects: string[]): Store {
  makeStoreFolder(folder, tree);
  return standAlone(folder, folder, objects, Infinity);
}
