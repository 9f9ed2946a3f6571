// The copy that a guard keeps before a destructive call, and what that copy lacks.
import type { EventOf } from "../hosts/event.ts";
import { isDirectory, linkInfo, realPath } from "../platform/files.ts";
import { basename, dirname, isWithin, join } from "../platform/paths.ts";
import { repositoryRoot } from "../platform/repository.ts";
import { clip } from "../platform/text.ts";
import { redact } from "../secrets/redact.ts";
import { isSecretFile } from "../secrets/secret_files.ts";
import {
  listIgnored,
  lookAtAll,
  nestedIn,
  type Present,
  rootsOf,
  unstagedAmong,
  whyNeverKept,
} from "../snapshots/mod.ts";
import type { TurnScope } from "../turn/mod.ts";
import type { Unkept } from "./disk.ts";
import { watchFile } from "./places.ts";
import { newId, pointFolder } from "./point.ts";
import { conditionsOf, projectsOf, readWatch, writeWatch } from "./watches.ts";
import { saveNamed } from "./without_git.ts";

/** A guard has 10 s in all. */
const TIME_LIMIT_MS = 6000;
const MAX_PATHSPECS = 50;

/** What a call is about to destroy. All paths are absolute. */
export interface AtRisk {
  /** Files and folders that it deletes or overwrites, a worktree's folder among them. */
  readonly paths?: readonly string[];
  /** A folder in each working tree whose uncommitted or staged work, stashes or commits it discards. */
  readonly repositories?: readonly string[];
}

export interface Kept {
  /** For `clawback undo ID`. Undefined when nothing was kept. */
  readonly id: string | undefined;
  /** What the copy lacks. Of `repositories`, only changes to tracked files are listed. */
  readonly unkept: readonly Unkept[];
}

/** Undefined when the copy could not be stored. */
export async function watchCall(
  { paths: named = [], repositories = [] }: AtRisk,
  event: EventOf<"before-tool">,
  { machine, session }: TurnScope,
): Promise<Kept | undefined> {
  const [{ call }, id, at, projects] = [event, newId(), Date.now(), projectsOf(event)];
  const deadline = at + TIME_LIMIT_MS;
  // A link is lost as a link, and what it leads to is not.
  const paths = named.map((path) => join(realPath(dirname(path)), basename(path))).filter(linkInfo);
  const rootOf = (path: string) =>
    repositoryRoot(linkInfo(path)?.isDirectory ? path : dirname(path));
  const discarded = rootsOf(repositories);
  const roots = [...paths.flatMap((path) => rootOf(path) ?? []), ...discarded];
  const looks = await lookAtAll(machine, roots, deadline);
  // A worktree inside a deleted folder is not looked at unless it is named.
  const inner = looks.flatMap(nestedIn).filter((root) =>
    paths.some((path) => isWithin(path, root)) && !looks.some((it) => it.root === root)
  );
  looks.push(...await lookAtAll(machine, inner, deadline));

  const turnFile = watchFile(machine, session);
  const conditions = await conditionsOf(machine, looks, deadline, readWatch(turnFile));
  const [folder] = projects;
  const isProject = !isWithin(folder, realPath(machine.home));
  const unversioned = paths.filter((path) => !rootOf(path));
  const isInside = (path: string) => isProject && path !== folder && isWithin(folder, path);
  const point = pointFolder(machine, id);
  const { unkept, ...saved } = await saveNamed(point, folder, unversioned.filter(isInside));
  const outside = [
    ...unversioned.filter((it) => !isInside(it)),
    ...repositories.filter((it) => !repositoryRoot(it)),
  ];
  for (const path of outside) unkept.push({ path, reason: "no-git" });
  for (const look of looks) {
    const { root } = look;
    const here = paths.flatMap((path) =>
      rootOf(path) === root ? [path] : isWithin(path, root) ? [root] : []
    );
    const isDiscarded = discarded.some((it) =>
      it === root || (isWithin(it, root) && !isDirectory(`${root}/.git`))
    );
    if (here.length === 0 && !isDiscarded) continue;
    if ("now" in look && conditions.some((it) => it.root === root)) {
      unkept.push(...await lacking(look, here, isDiscarded));
    } else {
      for (const path of here.length > 0 ? here : [root]) unkept.push({ path, reason: "failed" });
    }
  }
  if (conditions.length + saved.files.length === 0) return { id: undefined, unkept };

  // Read again, since a call that runs beside this one may have added itself meanwhile.
  const turn = readWatch(turnFile);
  const about = { id, at, projects, session: session.folder, call: call.id, turn: turn?.id };
  const command = call.action.kind === "command" ? clip(redact(call.action.text), 200) : call.tool;
  const watch = { ...about, command, conditions, named: saved };
  if (!writeWatch(watchFile(machine, session, call.id), watch)) return undefined;
  if (turn) writeWatch(turnFile, { ...turn, commands: [...turn.commands ?? [], id] });
  return { id, unkept };
}

/** What a snapshot lacks at and below `paths`, and with `isDiscarded` of the tracked changes. */
async function lacking({ root, store, now }: Present, paths: string[], isDiscarded: boolean) {
  // Git names an ignored folder as a whole only if it is not asked for a path inside it.
  const tops = [...new Set(paths.map((path) => path.slice(root.length + 1).split("/")[0] || "."))];
  const [ignored, tracked, unstaged] = await Promise.all([
    paths.length > 0 ? listIgnored(store, tops.length > MAX_PATHSPECS ? [] : tops) : [],
    isDiscarded && now.skipped.length > 0 ? store.git.rows(["ls-files", "-z", "--cached"]) : [],
    unstagedAmong(store, now.skipped),
  ]);
  const isTracked = new Set(tracked);
  const skipped = unstaged.filter((name) =>
    isTracked.has(name) || paths.some((path) => isWithin(path, `${root}/${name}`))
  ).map((name) => `${root}/${name}`);
  const hidden = ignored.map((name) => `${root}/${name.replace(/\/$/, "")}`)
    .flatMap((it) =>
      paths.flatMap((path) => isWithin(path, it) ? [it] : isWithin(it, path) ? [path] : [])
    );
  const gitFolder = `${root}/.git`;
  const losesHistory = isDirectory(gitFolder) &&
    paths.some((path) => isWithin(path, gitFolder) || isWithin(gitFolder, path));
  const whyHidden = (path: string) => isSecretFile(path, true) ? "secret" : "ignored";
  return [
    ...skipped.map((path): Unkept => ({ path, reason: whyNeverKept(path) ?? "too-large" })),
    ...[...new Set(hidden)].map((path): Unkept => ({ path, reason: whyHidden(path) })),
    ...losesHistory ? [{ path: root, reason: "repository" as const }] : [],
  ];
}
