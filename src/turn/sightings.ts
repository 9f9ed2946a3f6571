// The states in which files were seen, by snapshots and by the marks of the calls that named them.
import { diffSeries, readTexts, sizesOf, type Store, type TreeEntry } from "../snapshots/mod.ts";
import type { BeforeAndAfter, Call } from "./activity.ts";
import { ABSENT, markOf, textOf, UNREAD } from "./marks.ts";

export interface Sighting {
  readonly at: number;
  /** Equal for equal contents: a mark, or git's id where the text was not read. */
  readonly mark: string;
  /** Undefined where it was not kept. An absent file reads as empty. */
  text(): string | undefined;
}

export interface TimedTree {
  readonly tree: string;
  readonly at: number;
}

export const sightingOf = (text: string | undefined, at: number): Sighting => ({
  at,
  mark: markOf(text),
  text: () => text ?? "",
});

/** What the calls that named a file saw of it from `since` on. `path` is real. */
export function markedSightings(path: string, calls: readonly Call[], since: number): Sighting[] {
  return calls.flatMap(({ files, begin, end, session }) => {
    const { before, after } = files.get(path) ?? {};
    return ([[before, begin], [after, end]] as const).flatMap(([mark, at]) =>
      mark && mark !== UNREAD && at && at >= since
        ? [{ at, mark, text: () => textOf(session, mark) }]
        : []
    );
  }).sort((a, b) => a.at - b.at);
}

/** The calls, less the snapshots of this working tree that have been pruned. */
export async function withStoredTrees<T extends Call>(store: Store, calls: readonly T[]) {
  const stored = await sizesOf(store.git, treesOf(store.root, calls).map(({ tree }) => tree));
  const isStored = ([root, { before, after }]: [string, BeforeAndAfter]) =>
    root !== store.root || [before, after].every((tree) => !tree || stored.has(tree));
  return calls.map((call) => ({ ...call, trees: new Map([...call.trees].filter(isStored)) }));
}

export function treesOf(root: string, calls: readonly Call[]): TimedTree[] {
  return calls.flatMap(({ trees, begin, end }) => {
    const { before, after } = trees.get(root) ?? {};
    return ([[before, begin], [after, end]] as const)
      .flatMap(([tree, at]) => tree && at ? [{ tree, at }] : []);
  }).sort((a, b) => a.at - b.at);
}

/**
 * By path, its sightings in `trees` and in the marks of `calls`, oldest first. A path that none of
 * the trees changes counts as absent from all.
 */
export async function sightingsOf(
  store: Store,
  paths: readonly string[],
  trees: readonly TimedTree[],
  calls: readonly Call[],
  reading?: "every text",
): Promise<Map<string, Sighting[]>> {
  const series = await diffSeries(store, trees.map(({ tree }) => tree), paths);
  const versions = new Map(paths.map((path) => [path, new Map<number, TreeEntry | undefined>()]));
  for (const [i, changes] of series.entries()) {
    for (const { path, before, after } of changes) {
      const known = versions.get(path);
      if (known?.size === 0) known.set(0, before);
      known?.set(i + 1, after);
    }
  }
  const named = new Set(calls.flatMap(({ files }) => [...files.keys()]));
  // A file that changed once, and that no mark must be compared with, need not be read.
  const read = paths.filter((it) =>
    reading || named.has(`${store.root}/${it}`) || versions.get(it)!.size > 2
  );
  const entries = read.flatMap((path) => [...versions.get(path)!.values()]);
  const texts = new Map((await readTexts(store, entries)).map((text, i) => [entries[i], text]));

  return new Map(paths.map((path) => {
    const [known, real] = [versions.get(path)!, `${store.root}/${path}`];
    let seen = sightingOf(undefined, 0);
    const inTrees = trees.map(({ at }, i) => {
      if (known.has(i)) {
        const entry = known.get(i);
        const text = entry ? texts.get(entry) : "";
        const mark = !entry ? ABSENT : text === undefined ? entry.id : markOf(text);
        seen = { at, mark, text: () => text };
      }
      return { ...seen, at };
    });
    const marked = named.has(real) ? markedSightings(real, calls, trees[0]?.at ?? 0) : [];
    return [path, [...inTrees, ...marked].sort((a, b) => a.at - b.at)];
  }));
}
