// The agent's changes in a folder that git cannot snapshot, from its record and from file times.
import { exists, isFile, listDirectory, readText } from "../platform/files.ts";
import { gitOutput } from "../platform/git.ts";
import { isWithin } from "../platform/paths.ts";
import { repositoryRoot } from "../platform/repository.ts";
import { versionOf } from "../state/versions.ts";
import { authorshipOf, callsOn, isAgentsUnnamedChange } from "./authorship.ts";
import type { Traces } from "./baseline.ts";
import { linkInfo } from "../snapshots/snapshot.ts";
import type { ChangedFile, Work } from "../snapshots/work.ts";

const MAX_WALKED_ENTRIES = 30_000;
const NOT_SOURCE = /^(\..*|node_modules|vendor|venv|target|dist|build|out|coverage|__pycache__)$/;

/** Files written since `time`, and the repositories met on the way, which are not entered. */
export function walkForChanges(
  root: string,
  time: number,
): { files: string[]; repositories: string[] } {
  const found = { files: [] as string[], repositories: [] as string[] };
  const folders = time > 0 && time < Infinity ? [root] : [];
  let room = MAX_WALKED_ENTRIES;
  for (const folder of folders) {
    for (const { name, isDirectory } of listDirectory(folder)) {
      if (room-- === 0) return found;
      const path = `${folder}/${name}`;
      if (!isDirectory) {
        if ((linkInfo(path)?.mtime?.getTime() ?? 0) >= time) found.files.push(path);
      } else if (!NOT_SOURCE.test(name)) {
        (exists(`${path}/.git`) ? found.repositories : folders).push(path);
      }
    }
  }
  return found;
}

/** `written` are the files whose times say that they changed. */
export function workWithoutGit(
  root: string,
  written: readonly string[],
  { evidence, began, edited }: Traces,
  cause: string,
): Work {
  const period = { root, since: began, evidence };
  const named = evidence.calls.filter(({ isOwn }) => isOwn).flatMap((
    { files },
  ) => [...files.keys()]);
  const repository = repositoryRoot(root);
  const belongs = (path: string) => isWithin(root, path) && repositoryRoot(path) === repository;
  const recent = new Set(written);
  const earlier = new Map<string, string>();
  const files: ChangedFile[] = [];
  for (const real of new Set([...named, ...edited, ...written].filter(belongs))) {
    const path = real.slice(root.length + 1);
    const [first] = callsOn(real, period);
    if (first) {
      const before = versionOf(first.session, first.files.get(real)?.before ?? "");
      const found = authorshipOf(real, { before, now: readText(real) }, period);
      if (found.author === "other") continue;
      const text = found.author === "both" ? found.withoutAgent : before;
      if (text !== undefined) earlier.set(path, text);
    } else if (
      !edited.has(real) && !(recent.has(real) && isAgentsUnnamedChange(real, period))
    ) {
      continue;
    }
    files.push({ path, oldPath: path, status: isFile(real) ? "modified" : "deleted" });
  }
  return {
    root,
    files,
    unknown: new Set(files.map(({ path }) => path).filter((path) => !earlier.has(path))),
    caveat:
      `There is no baseline (${cause}), so the files that the agent changed were compared with their last known state.`,
    earlierTexts: (paths) =>
      Promise.resolve(new Map(paths.map((path) => [path, earlier.get(path) ?? ""]))),
  };
}

/** With no snapshot and no record, as on a full disk, any uncommitted change may be the agent's. */
export async function unknownWork(root: string, traces: Traces, cause: string): Promise<Work> {
  const listing = ["ls-files", "-z", "--modified", "--others", "--exclude-standard"];
  const names = (await gitOutput(root, listing))?.split("\0").filter(Boolean) ?? [];
  const edited = new Set(names.map((name) => `${root}/${name}`));
  return { ...workWithoutGit(root, [], { ...traces, edited }, cause), obstacle: cause };
}
