// Moves changes from one tree onto another.
import { type Clash, replay } from "./line_edits.ts";
import type { Store } from "./store.ts";
import { type Change, editTree, listTree, readTexts, storeText, type Versions } from "./trees.ts";

/** `tree` with `changes` made in it, as far as its own differences allow. */
export async function replayChanges(
  store: Store,
  changes: readonly Change[],
  tree: string,
  keep?: Clash,
): Promise<string> {
  if (changes.length === 0) return tree;
  const files = await listTree(store, tree);
  const edits: Versions = new Map();
  const overlaps: Change[] = [];
  for (const change of changes) {
    const { path, before, after } = change;
    const own = files.get(path);
    if (own?.id === before?.id || !after) edits.set(path, after);
    else if (own?.id !== after.id) overlaps.push(change);
  }
  const versions = overlaps.flatMap(({ path, before, after }) => [before, after, files.get(path)]);
  const texts = await readTexts(store, versions);
  for (const [i, { path, after }] of overlaps.entries()) {
    const [from, to, onto] = texts.slice(3 * i, 3 * i + 3);
    const text = replay(from, to, onto, keep);
    if (text !== onto) edits.set(path, await storeText(store, text, after?.mode));
  }
  return editTree(store, tree, edits);
}
