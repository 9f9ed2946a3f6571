// What a checkable copy of the baseline holds: its own files, and what they need from around them.
import { linkInfo, listDirectory } from "../platform/files.ts";
import {
  ancestors,
  basename,
  dirname,
  isAbsolute,
  isWithin,
  join,
  resolve,
} from "../platform/paths.ts";
import { type Check, findInstalled, PACKAGES_FOLDER } from "../stacks/mod.ts";
import {
  type Borrowed,
  copyOf,
  counterpart,
  holdsLocalSecret,
  ignoredParts,
  linkTo,
  type Part,
} from "./ignored_files.ts";
import { foldersToLink } from "./linked_folders.ts";
import { isSecretFile } from "../secrets/secret_files.ts";
import {
  type Comparison,
  diffTrees,
  foldersOf,
  isWorthCopying,
  listIgnored,
  listTree,
  type Store,
  SUBMODULE_MODE,
  type TreeEntry,
  type Work,
} from "../snapshots/mod.ts";

const MAX_SIBLINGS = 200;
const MAX_FILES_WITHOUT_GIT = 10_000;
const SMALL_FILE_BYTES = 256 << 10;

export type Source =
  /** `isLive` when the working tree holds the same file. `now` is its present entry. */
  | {
    readonly kind: "entry";
    readonly entry: TreeEntry;
    readonly isLive: boolean;
    readonly now?: TreeEntry;
  }
  | { readonly kind: "text"; readonly text: string }
  | Borrowed;

/** By path relative to the copy's root. */
export type CopyPlan = Map<string, Source>;

export function planCopy(work: Work, copy: string, checks: readonly Check[]): Promise<CopyPlan> {
  return work.comparison ? planFromTree(work.comparison, copy, checks) : planFromFolder(work, copy);
}

/** With no snapshot: the folder as it is, and the earlier texts that are known. */
async function planFromFolder(work: Work, copy: string): Promise<CopyPlan> {
  const plan: CopyPlan = new Map();
  for (const { name } of listDirectory(work.root).filter(({ name }) => name !== ".git")) {
    for (const [path, source] of ignoredParts(work.root, copy, name)) {
      // A check that writes to a linked file would write to the user's.
      const live = `${work.root}/${path}`;
      const info = linkInfo(live);
      const isSmall = info?.isFile && info.size < SMALL_FILE_BYTES &&
        isWorthCopying(live, info.size) && !isSecretFile(live, true);
      plan.set(path, isSmall ? copyOf(info) : source);
    }
    if (plan.size > MAX_FILES_WITHOUT_GIT) throw new Error("too many files to copy");
  }
  const known = work.files.map(({ path }) => path).filter((path) => !work.unknown.has(path));
  for (const [path, text] of await work.earlierTexts(known)) {
    // It would be written through that link, into the user's folder.
    if ([...ancestors(dirname(path))].some((above) => plan.has(above))) {
      throw new Error(`${path} lies in a folder that is not copied`);
    }
    if (text) plan.set(path, { kind: "text", text });
    else plan.delete(path);
  }
  return plan;
}

async function planFromTree(
  { store, baseline, now }: Comparison,
  copy: string,
  checks: readonly Check[],
): Promise<CopyPlan> {
  const [entries, changes, ignored] = await Promise.all([
    listTree(store, baseline),
    diffTrees(store, baseline, now.tree),
    ignoredPaths(store),
  ]);
  const changed = new Map(changes.map(({ path, after }) => [path, after]));
  const borrowed = new Set([...now.nested, ...now.skipped]);
  const linked = foldersToLink([...entries.keys()], [...changed.keys()], checks);
  const isInLinked = (path: string) =>
    linked.size > 0 && [...ancestors(path)].some((above) => linked.has(above));
  const plan: CopyPlan = new Map(
    [...linked].map((path) => [path, linkTo(`${store.root}/${path}`)]),
  );
  for (const [path, entry] of entries) {
    if (entry.mode === SUBMODULE_MODE || borrowed.has(path) || isInLinked(path)) continue;
    if (isSecretFile(`${store.root}/${path}`, false)) borrowed.add(path);
    else {plan.set(path, {
        kind: "entry",
        entry,
        isLive: !changed.has(path),
        now: changed.get(path),
      });}
  }

  const folders = new Set([...plan.keys()].flatMap(foldersOf));
  const parts = [
    ...[...borrowed, ...ignored.filter((path) => holdsLocalSecret(store.root, path))].map((
      path,
    ): Part => [path, linkTo(`${store.root}/${path}`)]),
    ...ignored.flatMap((path) => isInLinked(path) ? [] : ignoredParts(store.root, copy, path)),
  ];
  for (const [path, source] of parts) {
    const isTaken = folders.has(path) || [...ancestors(path)].some((above) => plan.has(above));
    if (!isTaken) plan.set(path, source);
  }
  return plan;
}

export async function ignoredPaths(store: Store): Promise<string[]> {
  const listed = (await listIgnored(store)).map((path) => path.replace(/\/$/, ""));
  // Git also lists the contents of a folder that holds only ignored files, and those say more.
  const folders = new Set(listed.flatMap(foldersOf));
  return listed.filter((path) => !folders.has(path));
}

/** Where a committed link must point when it lies in the copy. */
export function linkInCopy(root: string, copy: string, path: string, target: string): string {
  const reached = resolve(dirname(`${root}/${path}`), target);
  return isWithin(root, reached) && !isAbsolute(target) ? target : counterpart(root, copy, reached);
}

/**
 * What lies beside the project, by name: configs and manifests reach out with `../`, and packages
 * may be installed further up, as for a worktree within its main checkout.
 */
export function surroundings(root: string): Map<string, string> {
  const parent = dirname(root);
  const names = listDirectory(parent).map(({ name }) => name)
    .filter((name) => !name.startsWith(".") && name !== basename(root));
  const links = new Map(
    names.length > MAX_SIBLINGS ? [] : names.map((name) => [name, join(parent, name)]),
  );
  const modules = findInstalled(parent);
  return modules ? links.set(PACKAGES_FOLDER, modules) : links;
}
