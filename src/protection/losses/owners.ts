// Whose work a thing is: the session's, or the user's. In doubt it is the user's.
import { stat } from "../../platform/files.ts";
import { whyNeverKept } from "../../snapshots/mod.ts";
import type { Custody, Unsaved } from "./loss.ts";

/** Whether the session made a file, and nobody else has written to it since. */
export async function isMadeBySession(path: string, custody?: Custody): Promise<boolean> {
  const info = stat(path);
  return !!custody && await custody.wasAtWork(info?.mtime) &&
    await custody.wasAtWork(custody.firstBirthOf?.(path) ?? info?.birthtime);
}

/** Those of `items` that hold only the session's work. */
export async function sessionsOwn(
  items: readonly Unsaved[],
  custody?: Custody,
): Promise<Set<Unsaved>> {
  const own = new Set<Unsaved>();
  if (!custody) return own;
  const shelved = new Set(custody.shelved());
  const inTrees = items.filter(({ kind }) => kind === "changed" || kind === "untracked");
  const authors = inTrees.length > 0
    ? await custody.authorsOf(inTrees.map(({ path }) => path), "HEAD")
    : [];
  for (const [i, item] of inTrees.entries()) {
    // A build, a merge or a move of the session's may have written it. Its time tells.
    const isSideEffect = authors[i] === "unclear" && !shelved.has(item.path) &&
      await custody.wasAtWork(stat(item.path)?.mtime);
    // Snapshots leave out a large file, such as a program that the session built.
    const isNew = item.kind === "untracked" && whyNeverKept(item.path) && !shelved.has(item.path) &&
      await isMadeBySession(item.path, custody);
    if (authors[i] === "agent" || isSideEffect || isNew) own.add(item);
  }
  for (const item of items) {
    const { kind, path, files = [] } = item;
    if (kind === "changed" || kind === "untracked") continue;
    const isMade = kind === "history" || kind === "stash" || kind === "commit"
      ? await custody.wasAtWork(stat(kind === "history" ? `${path}/.git` : path)?.birthtime)
      : await isMadeBySession(path, custody);
    if (isMade && ![path, ...files].some((file) => shelved.has(file))) own.add(item);
  }
  return own;
}
