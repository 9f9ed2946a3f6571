// Whose work would be lost if a file's uncommitted changes went.
import { realPath } from "../platform/files.ts";
import { gitOutput } from "../platform/git.ts";
import { repositoryRoot } from "../platform/repository.ts";
import { emptyTree, openStore, usableCaches } from "../snapshots/mod.ts";
import { callsSince, startOf } from "./activity.ts";
import { type Author, editsOf, type FileEdit } from "./authorship.ts";
import { callsAround } from "./evidence.ts";
import { ABSENT, markFile, markOf, UNREAD } from "./marks.ts";
import type { TurnScope } from "./record.ts";
import { markedSightings, sightingsOf, treesOf, withStoredTrees } from "./sightings.ts";

/**
 * For each of `paths`, which are absolute. It is `agent` only if this session's calls lead, with no
 * gap, from git's copy to the text on disk, and `unclear` if its build or a stash may be among them.
 * `revision` names that copy: `HEAD`, or empty for the index.
 */
export async function uncommittedAuthors(
  paths: readonly string[],
  revision: string,
  { session, machine }: Pick<TurnScope, "session" | "machine">,
): Promise<Author[]> {
  const [first] = callsSince(session, 0);
  const files = paths.map((path) => realPath(path));
  const authors = new Map<string, Author>();
  const recorded = first ? callsAround(session, startOf(first)) : [];
  for (const [root, group] of first ? Map.groupBy(files, repositoryRoot) : []) {
    if (!root) continue;
    const names = group.map((path) => path.slice(root.length + 1));
    const store = treesOf(root, recorded).length > 0 &&
      await openStore(usableCaches(machine), root);
    const calls = store ? await withStoredTrees(store, recorded) : recorded;
    const trees = store && [{ tree: await emptyTree(store.git), at: 0 }, ...treesOf(root, calls)];
    const inTrees = trees && await sightingsOf(store, names, trees, calls, "every text");
    const inquiry = { root, calls, isStrict: true };

    for (const [i, path] of group.entries()) {
      // A file that snapshots leave out, such as an ignored one, is known by its marks alone.
      const all = inTrees ? inTrees.get(names[i])!.slice(1) : [];
      const isInTrees = all.some(({ mark }) => mark !== ABSENT);
      const seen = isInTrees ? all : markedSightings(path, calls, 0);
      const { mark } = await markFile(path);
      if (mark === UNREAD || seen.length === 0) continue;
      const now = { at: Date.now(), mark, text: () => undefined };
      const stored = await gitOutput(root, ["cat-file", "blob", `${revision}:./${names[i]}`]);
      const origins = stored === undefined ? [ABSENT] : [stored, `${stored}\n`].map(markOf);
      authors.set(path, authorSince(origins, mark, editsOf(path, [...seen, now], inquiry)));
    }
  }
  return files.map((path) => authors.get(path) ?? "other");
}

/** Goes back from `mark` to one of `origins`. A text that came back, as from a stash, is its first writer's. */
function authorSince(origins: readonly string[], mark: string, edits: readonly FileEdit[]): Author {
  if (origins.includes(mark)) return "agent";
  const index = edits[0]?.from.mark === mark ? -1 : edits.findIndex(({ to }) => to.mark === mark);
  if (index < 0 || edits[index].author === "other") return "other";
  const earlier = authorSince(origins, edits[index].from.mark, edits.slice(0, index));
  return earlier === "agent" ? edits[index].author : earlier;
}
