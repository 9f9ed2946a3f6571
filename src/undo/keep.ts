// The copy that a guard keeps before a destructive call, and what that copy lacks.
import type { EventOf, ToolCall } from "../hosts/event.ts";
import { isDirectory, linkInfo, realPath } from "../platform/files.ts";
import { splitNul } from "../platform/git.ts";
import { basename, dirname, isWithin, join } from "../platform/paths.ts";
import { repositoryRoot } from "../platform/repository.ts";
import { clip } from "../platform/text.ts";
import { redact } from "../secrets/redact.ts";
import { isSecretFile } from "../secrets/secret_files.ts";
import {
  cleanFiles,
  ignoreRules,
  type Look,
  lookAtAll,
  rootsOf,
  usableCaches,
  whyNeverKept,
} from "../snapshots/mod.ts";
import type { TurnScope } from "../turn/mod.ts";
import { watchFile } from "./places.ts";
import { newId, pointFolder, type Unkept } from "./point.ts";
import { conditionsOf, projectsOf, readWatch, writeWatch } from "./watches.ts";
import { saveNamed } from "./without_git.ts";

/** A guard has 10 s in all. */
const TIME_LIMIT_MS = 6000;
const MAX_PATHSPECS = 50;

/** What a call is about to destroy. All paths are absolute. */
export interface Loss {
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

export async function keep(
  loss: Loss,
  event: EventOf<"before-tool">,
  scope: TurnScope,
): Promise<Kept> {
  const { paths = [], repositories = [] } = loss;
  const kept = scope.config.undo.retentionDays > 0 &&
    await watchCall(loss, event, scope).catch(() => undefined);
  return kept ||
    {
      id: undefined,
      unkept: [...paths, ...repositories].map((path) => ({ path, reason: "failed" })),
    };
}

async function watchCall(
  { paths: named = [], repositories = [] }: Loss,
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
  const caches = usableCaches(machine);
  const looks = await lookAtAll(caches, [
    ...paths.flatMap((path) => rootOf(path) ?? []),
    ...discarded,
  ], deadline);
  // A worktree inside a deleted folder is not looked at unless it is named.
  const inner = looks.flatMap((look) =>
    "now" in look ? look.now.nested.map((path) => join(look.root, path)) : []
  )
    .filter((root) =>
      paths.some((path) => isWithin(path, root)) && !looks.some((it) => it.root === root)
    );
  looks.push(...await lookAtAll(caches, inner, deadline));

  const conditions = await conditionsOf(machine, looks, deadline);
  const [folder] = projects;
  const isProject = !isWithin(folder, realPath(machine.home));
  const unversioned = paths.filter((path) => !rootOf(path));
  const inside = unversioned.filter((path) =>
    isProject && path !== folder && isWithin(folder, path)
  );
  const { unkept: unsaved, ...saved } = await saveNamed(pointFolder(machine, id), folder, inside);
  const unkept: Unkept[] = [
    ...unversioned.filter((path) => !inside.includes(path)),
    ...repositories.filter((it) => !repositoryRoot(it)),
  ]
    .map((path) => ({ path, reason: "no-git" }));
  unkept.push(...unsaved);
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

  const turnFile = watchFile(machine, session);
  const turn = readWatch(turnFile);
  const about = {
    id,
    at,
    projects,
    command: labelOf(call),
    turn: turn?.id,
  };
  const watch = {
    ...about,
    session: session.folder,
    call: call.id,
    conditions,
    named: saved.files.length > 0 ? saved : undefined,
  };
  if (!writeWatch(watchFile(machine, session, call.id), watch)) return undefined;
  if (turn) writeWatch(turnFile, { ...turn, commands: [...turn.commands ?? [], id] });
  return { id, unkept };
}

const labelOf = ({ tool, action }: ToolCall): string =>
  action.kind === "command" ? clip(redact(action.text), 200) : tool;

/** What a snapshot lacks at and below `paths`, and with `isDiscarded` of the tracked changes. */
async function lacking(
  { root, store, now }: Extract<Look, { now: unknown }>,
  paths: readonly string[],
  isDiscarded: boolean,
): Promise<Unkept[]> {
  const isLost = (name: string) => paths.some((path) => isWithin(path, `${root}/${name}`));
  const list = (...args: string[]) =>
    store.git(["--literal-pathspecs", "ls-files", "-z", ...args]).then(splitNul);
  // Git names an ignored folder as a whole only if it is not asked for a path inside it.
  const tops = [...new Set(paths.map((path) => path.slice(root.length + 1).split("/")[0] || "."))];
  const hasSkipped = now.skipped.length > 0;
  const [ignored, tracked, clean] = await Promise.all([
    paths.length > 0
      ? list(
        "--others",
        "--ignored",
        "--directory",
        ...ignoreRules(store),
        "--",
        ...tops.length > MAX_PATHSPECS ? [] : tops,
      )
      : [],
    hasSkipped && isDiscarded ? list("--cached").then((names) => new Set(names)) : undefined,
    hasSkipped ? cleanFiles(store) : undefined,
  ]);
  const skipped = now.skipped.filter((name) =>
    !clean?.has(name) && (isLost(name) || tracked?.has(name))
  );
  const hidden = ignored.map((name) => `${root}/${name.replace(/\/$/, "")}`)
    .flatMap((it) =>
      paths.flatMap((path) => isWithin(path, it) ? [it] : isWithin(it, path) ? [path] : [])
    );
  const gitFolder = `${root}/.git`;
  const losesHistory = isDirectory(gitFolder) &&
    paths.some((path) => isWithin(path, gitFolder) || isWithin(gitFolder, path));
  return [
    ...skipped.map((name): Unkept => ({
      path: `${root}/${name}`,
      reason: whyNeverKept(`${root}/${name}`) ?? "too-large",
    })),
    ...[...new Set(hidden)].map((path): Unkept => ({
      path,
      reason: isSecretFile(path, true) ? "secret" : "ignored",
    })),
    ...losesHistory ? [{ path: root, reason: "repository" as const }] : [],
  ];
}
