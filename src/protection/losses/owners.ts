// Whose work a thing is: the session's, or the user's. In doubt it is the user's.
import { realPath, stat } from "../../platform/files.ts";
import { dirname, isWithin } from "../../platform/paths.ts";
import { whyNeverKept } from "../../snapshots/mod.ts";
import type { Scope } from "../scope.ts";
import type { Custody, Unsaved } from "./loss.ts";

/** Whether the session made a file, and nobody else has written to it since. */
export async function isMadeBySession(path: string, custody?: Custody): Promise<boolean> {
  const info = stat(path);
  return !!custody && await custody.wasAtWork(info?.mtime) &&
    await custody.wasAtWork(custody.firstBirthOf?.(path) ?? info?.birthtime);
}

/**
 * Snapshots leave out a large file, such as a program that the session built, and what a tool
 * writes in another repository. A rewrite makes any file look new, so there its folder must be too.
 */
async function isKnownByAge(path: string, { project, custody }: Scope): Promise<boolean> {
  if (whyNeverKept(path)) return true;
  return !isWithin(realPath(project), path) &&
    !!await custody?.wasAtWork(stat(dirname(path))?.birthtime);
}

/** Those of `items` that hold only the session's work. */
export async function sessionsOwn(items: readonly Unsaved[], scope: Scope): Promise<Set<Unsaved>> {
  const { custody } = scope;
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
    const isNew = item.kind === "untracked" && !shelved.has(item.path) &&
      await isKnownByAge(item.path, scope) && await isMadeBySession(item.path, custody);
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
