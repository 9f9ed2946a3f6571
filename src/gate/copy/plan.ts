// What a checkable copy of the baseline holds: its own files, and what they need from around them.
import { linkInfo, listDirectory } from "../../platform/files.ts";
import type { Check } from "../../stacks/mod.ts";
import {
  type Borrowed,
  copyOf,
  holdsLocalSecret,
  ignoredParts,
  linkTo,
  type Part,
} from "./ignored_files.ts";
import { foldersToLink } from "./linked_folders.ts";
import { isSecretFile } from "../../secrets/secret_files.ts";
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
} from "../../snapshots/mod.ts";

const MAX_FILES_WITHOUT_GIT = 10_000;
const SMALL_FILE_BYTES = 256 << 10;

export type CopySource =
  /** `isLive` when the working tree holds the same file. */
  | { readonly kind: "entry"; readonly entry: TreeEntry; readonly isLive: boolean }
  | { readonly kind: "text"; readonly text: string }
  | Borrowed;

/** By path relative to the copy's root. */
export type CopyPlan = Map<string, CopySource>;

/** Whether `paths` has `path`, or a folder above it. */
export const isBelowAny = (paths: CopyPlan | Set<string>, path: string): boolean =>
  [path, ...foldersOf(path)].some((it) => paths.has(it));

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
    if (foldersOf(path).some((above) => plan.has(above))) {
      throw new Error(`${path} lies in a folder that is not copied`);
    }
    if (text) plan.set(path, { kind: "text", text });
    else plan.delete(path);
  }
  return plan;
}

async function planFromTree(comparison: Comparison, copy: string, checks: readonly Check[]) {
  // The copy borrows from the working tree, so it must know what that holds.
  const { store, baseline, present: now = comparison.now } = comparison;
  const [entries, changes, ignored] = await Promise.all([
    listTree(store, baseline),
    diffTrees(store, baseline, now.tree),
    ignoredEntries(store),
  ]);
  const changed = new Set(changes.map(({ path }) => path));
  const borrowed = new Set([...now.nested, ...now.skipped]);
  const linked = foldersToLink([...entries.keys()], [...changed], checks);
  const isInLinked = (path: string) => linked.size > 0 && isBelowAny(linked, path);
  const linkPart = (path: string): Part => [path, linkTo(`${store.root}/${path}`)];
  const plan: CopyPlan = new Map([...linked].map(linkPart));
  for (const [path, entry] of entries) {
    if (entry.mode === SUBMODULE_MODE || borrowed.has(path) || isInLinked(path)) continue;
    if (isSecretFile(`${store.root}/${path}`, false)) borrowed.add(path);
    else plan.set(path, { kind: "entry", entry, isLive: !changed.has(path) });
  }

  const folders = new Set([...plan.keys()].flatMap(foldersOf));
  const parts = [
    ...[...borrowed, ...ignored.filter((it) => holdsLocalSecret(store.root, it))].map(linkPart),
    ...ignored.flatMap((path) => isInLinked(path) ? [] : ignoredParts(store.root, copy, path)),
  ];
  for (const [path, source] of parts) {
    if (!folders.has(path) && !isBelowAny(plan, path)) plan.set(path, source);
  }
  return plan;
}

export async function ignoredEntries(store: Store): Promise<string[]> {
  const listed = (await listIgnored(store)).map((path) => path.replace(/\/$/, ""));
  // Git also lists the contents of a folder that holds only ignored files, and those say more.
  const folders = new Set(listed.flatMap(foldersOf));
  return listed.filter((path) => !folders.has(path));
}
