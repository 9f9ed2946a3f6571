// The changes that are to be judged, in one working tree.
import { linkInfo } from "../platform/files.ts";
import { isNeverChecked } from "./selection.ts";
import type { Snapshot } from "./snapshot.ts";
import type { Store } from "./store.ts";
import { diffTrees, diffWithRenames, editTree, readTexts, versionsOf } from "./trees.ts";

export interface ChangedFile {
  /** Relative to the root. */
  readonly path: string;
  /** Differs from `path` for a renamed file. */
  readonly oldPath: string;
  readonly status: "added" | "modified" | "deleted" | "renamed";
}

/** Two states of a working tree, both of which can be checked. */
export interface Comparison {
  readonly store: Store;
  readonly baseline: string;
  readonly now: Snapshot;
  /** The working tree, where `now` is another tree, such as a commit's. */
  readonly present?: Snapshot;
}

export interface Work {
  readonly root: string;
  readonly files: readonly ChangedFile[];
  /** Undefined where git could take no snapshot. */
  readonly comparison?: Comparison;
  /** Changed files whose earlier text is not known. Every error in them counts. */
  readonly unknown: ReadonlySet<string>;
  /** Changed files that are too large for a snapshot, and so are not among `files`. */
  readonly tooLarge?: readonly string[];
  /** Source files that git ignores, and that the work wrote anew. */
  readonly regenerated?: readonly string[];
  /** Why the baseline is missing or inexact, as a sentence. */
  readonly caveat?: string;
  /** Why old errors cannot be told from new ones at all. */
  readonly obstacle?: string;
  /** By present path, what files held before. Those that are new or unknown read as empty. */
  earlierTexts(paths: readonly string[]): Promise<Map<string, string>>;
}

export const isEmpty = ({ files, tooLarge, regenerated }: Work): boolean =>
  !files.length && !tooLarge?.length && !regenerated?.length;

export async function workBetween(comparison: Comparison, caveat?: string): Promise<Work> {
  const { store, baseline, now, present } = comparison;
  const changes = (await diffWithRenames(store, baseline, now.tree))
    .filter(({ path }) => !isNeverChecked(path))
    // A file that is still there has only become ignored, or too large.
    .filter(({ path, after }) =>
      after || present || linkInfo(`${store.root}/${path}`)?.isFile !== true
    );
  const earlier = versionsOf(changes, "before");
  return {
    root: store.root,
    comparison,
    unknown: new Set(),
    caveat,
    files: changes.map(({ path, oldPath, before, after }) => ({
      path,
      oldPath,
      status: !before ? "added" : !after ? "deleted" : path === oldPath ? "modified" : "renamed",
    })),
    async earlierTexts(paths) {
      const texts = await readTexts(store, paths.map((path) => earlier.get(path)));
      return new Map(paths.map((path, i) => [path, texts[i]]));
    },
  };
}

/** What is left of some work when its changes to `paths` are taken into the baseline. */
export async function workBeyond(
  comparison: Comparison,
  paths: ReadonlySet<string>,
): Promise<Work> {
  const { store, baseline, now } = comparison;
  const taken = (await diffTrees(store, baseline, now.tree)).filter(({ path }) => paths.has(path));
  const edits = versionsOf(taken, "after");
  return workBetween({ ...comparison, baseline: await editTree(store, baseline, edits) });
}
