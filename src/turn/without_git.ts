// The agent's changes in a folder that git cannot snapshot, from its record and from file times.
import { exists, isFile, linkInfo, listDirectory, readText } from "../platform/files.ts";
import { gitOutput, splitNul } from "../platform/git.ts";
import { isWithin } from "../platform/paths.ts";
import { repositoryRoot } from "../platform/repository.ts";
import { type ChangedFile, holdsNoSource, type Work } from "../snapshots/mod.ts";
import { type Author, editsOf, textWithout } from "./authorship.ts";
import type { Evidence } from "./evidence.ts";
import { UNREAD } from "./marks.ts";
import { markedSightings, sightingOf } from "./sightings.ts";

const MAX_WALKED_ENTRIES = 30_000;

/** Files written since `time`, and the repositories met on the way, which are not entered. */
export function walkForChanges(root: string, time: number) {
  const found = { files: [] as string[], repositories: [] as string[] };
  const folders = time > 0 && time < Infinity ? [root] : [];
  let room = MAX_WALKED_ENTRIES;
  for (const folder of folders) {
    for (const { name, isDirectory } of listDirectory(folder)) {
      if (room-- === 0) return found;
      const path = `${folder}/${name}`;
      if (!isDirectory) {
        if ((linkInfo(path)?.mtime?.getTime() ?? 0) >= time) found.files.push(path);
      } else if (!holdsNoSource(name)) {
        (exists(`${path}/.git`) ? found.repositories : folders).push(path);
      }
    }
  }
  return found;
}

/** `written` are files that have changed, though no call may name them. */
export function workWithoutGit(
  root: string,
  written: readonly string[],
  evidence: Evidence,
  cause: string,
): { work: Work; withUnclear?: Work } {
  const { since, calls } = evidence;
  const named = calls.flatMap(({ isOwn, until, files }) =>
    [...files].filter(([, { before, after }]) =>
      isOwn && until >= since && (before !== after || before === UNREAD)
    )
      .map(([path]) => path)
  );
  const repository = repositoryRoot(root);
  const files = [...new Set([...named, ...evidence.unseenEdits().keys(), ...written])]
    .filter((real) => isWithin(root, real) && repositoryRoot(real) === repository)
    .map((real) => {
      const marked = markedSightings(real, calls, since);
      const isKnown = calls.some(({ begin, files }) => files.has(real) && begin === marked[0]?.at);
      const start = isKnown && marked[0]
        ? []
        : [{ at: since, mark: UNREAD, text: () => undefined }];
      const now = sightingOf(readText(real), Date.now());
      return { real, now, edits: editsOf(real, [...start, ...marked, now], { ...evidence, root }) };
    });

  const workOf = (...authors: Author[]): Work => {
    const earlier = new Map<string, string>();
    const changed = files.flatMap(({ real, now, edits }): ChangedFile[] => {
      const path = real.slice(root.length + 1);
      const taken = edits.filter(({ author }) => authors.includes(author));
      if (taken.length === 0) return [];
      const text = taken.length === edits.length ? edits[0].from.text() : textWithout(taken, now);
      if (text !== undefined) earlier.set(path, text);
      return [{ path, oldPath: path, status: isFile(real) ? "modified" : "deleted" }];
    });
    return {
      root,
      files: changed,
      unknown: new Set(changed.map(({ path }) => path).filter((path) => !earlier.has(path))),
      caveat:
        `There is no baseline (${cause}), so the files that the agent changed were compared with their last known state.`,
      earlierTexts: (paths) =>
        Promise.resolve(new Map(paths.map((path) => [path, earlier.get(path) ?? ""]))),
    };
  };
  const isClear = files.every(({ edits }) => edits.every(({ author }) => author !== "unclear"));
  return { work: workOf("agent"), withUnclear: isClear ? undefined : workOf("agent", "unclear") };
}

/** With no snapshot and no record, as on a full disk, any uncommitted change may be the agent's. */
export async function unknownWork(root: string, evidence: Evidence, cause: string): Promise<Work> {
  const listing = ["ls-files", "-z", "--modified", "--others", "--exclude-standard"];
  const names = splitNul(await gitOutput(root, listing));
  const { work } = workWithoutGit(root, names.map((name) => `${root}/${name}`), evidence, cause);
  return { ...work, obstacle: cause };
}
