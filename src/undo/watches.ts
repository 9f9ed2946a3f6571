// A watch is the condition of some working trees before a turn or a call. To settle it is to compare
// them with the present, and to write the restore point. That can be done again, until it ends.
import type { EventBase } from "../hosts/event.ts";
import { exists, listDirectory, realPath, remove } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { basename, dirname, isWithin, join } from "../platform/paths.ts";
import { fingerprint } from "../platform/text.ts";
import {
  type Look,
  lookAt,
  lookAtAll,
  lookAtPlainFolder,
  rootsOf,
  usableCaches,
} from "../snapshots/mod.ts";
import { readState, writeState } from "../state/session.ts";
import { type Attribution, loadAttribution } from "../turn/mod.ts";
import { type Condition, noteCondition } from "./condition.ts";
import { fileChanges } from "./file_changes.ts";
import { historyChanges } from "./history_changes.ts";
import { openMirror } from "./mirror.ts";
import { placeOf } from "./places.ts";
import {
  hasChanges,
  NO_CHANGES,
  type Point,
  pointFolder,
  readPoint,
  type TreeChanges,
  writePoint,
} from "./point.ts";
import { withOtherTrees } from "./other_trees.ts";
import { namedChanges, type NamedFiles } from "./without_git.ts";

export interface Watch extends Pick<Point, "id" | "at" | "projects" | "command" | "turn"> {
  /** Its folder. */
  readonly session: string;
  /** Undefined for a turn. */
  readonly call?: string;
  readonly conditions: readonly Condition[];
  /** Of a call in a project without git. */
  readonly named?: NamedFiles;
  /** When it was settled at a stop, or begun with no prompt. Only a later call makes it count again. */
  readonly restsSince?: number;
  /** The restore points of the turn's commands. */
  readonly commands?: readonly string[];
}

const RETRY_MS = 24 * 3_600_000;

const stateOf = (file: string) => [{ folder: dirname(file) }, basename(file, ".json")] as const;

export function readWatch(file: string): Watch | undefined {
  const stored = readState(...stateOf(file));
  return Array.isArray(stored?.conditions) ? stored as unknown as Watch : undefined;
}

export const writeWatch = (file: string, watch: Watch): boolean =>
  writeState(...stateOf(file), watch);

/** By file, those of calls before those of turns. `prefix` narrows the files' names. */
export function allWatches(machine: Machine, prefix: string = ""): Map<string, Watch> {
  const folder = placeOf(machine, "watches");
  const names = listDirectory(folder).map(({ name }) => name).filter((name) =>
    name.startsWith(prefix)
  );
  return new Map(
    names.sort().flatMap((name) => {
      const watch = readWatch(join(folder, name));
      return watch ? [[join(folder, name), watch] as const] : [];
    }),
  );
}

/** The working trees that a session is in. With none, its own folder. */
export function projectsOf({ cwd, startFolder }: EventBase): string[] {
  const roots = rootsOf([cwd, startFolder]);
  return roots.length > 0 ? roots : [realPath(startFolder)];
}

/** Home and the folders above it are no project. */
export async function lookAtProjects(
  machine: Machine,
  projects: readonly string[],
  deadline?: number,
): Promise<Look[]> {
  const [caches, roots, [folder]] = [usableCaches(machine), rootsOf(projects), projects];
  if (roots.length > 0) return await lookAtAll(caches, roots, deadline);
  if (isWithin(folder, realPath(machine.home))) return [];
  return [await lookAtPlainFolder(caches, folder, deadline)];
}

/** Leaves out the working trees that cannot be copied. */
export async function conditionsOf(
  machine: Machine,
  looks: readonly Look[],
  deadline: number,
): Promise<Condition[]> {
  const conditions: Condition[] = [];
  for (const look of looks) {
    if ("problem" in look) continue;
    conditions.push(
      ...await noteCondition(machine, look.store, look.now, deadline).then((it) => [it], () => []),
    );
  }
  return conditions;
}

/**
 * `looks` are fresh snapshots, which need not be taken again. A watch that cannot be settled, as on a
 * full disk, is put aside for another try.
 */
export async function endWatch(
  machine: Machine,
  file: string,
  looks: readonly Look[] = [],
): Promise<void> {
  const watch = readWatch(file);
  try {
    if (watch) await settle(machine, watch, looks);
  } catch (error) {
    const aside = file.replace(/-\w+\.json$/, `-${watch!.id}.json`);
    if (Date.now() - watch!.at < RETRY_MS) Deno.renameSync(file, aside);
    else remove(file);
    throw error;
  }
  remove(file);
  if (watch && !readPoint(machine, watch.id)) remove(pointFolder(machine, watch.id));
}

export async function settle(
  machine: Machine,
  watch: Watch,
  looks: readonly Look[],
  isStop: boolean = false,
): Promise<void> {
  const { id, projects, session, call, command, turn, restsSince = 0 } = watch;
  const attribution = new (await loadAttribution()).Attribution(
    { folder: session },
    watch.at,
    call,
  );
  const { lastCallAt } = attribution;
  const isBlind = isStop && lastCallAt === undefined && attribution.isBlind;
  if (!isBlind && (lastCallAt === undefined || (lastCallAt < restsSince && !isStop))) return;

  const point = pointFolder(machine, id);
  const lookFor = async (root: string) =>
    looks.find((it) => it.root === root) ??
      // Without its own `.git`, git would answer for a repository further up.
      (exists(`${root}/.git`) ? await lookAt(usableCaches(machine), root) : undefined);
  const compared = watch.named ? [await namedChanges(point, watch.named)] : [];
  for (const earlier of watch.conditions.filter(({ isAside }) => !isAside)) {
    const look = earlier.isPlainFolder
      ? await lookAtPlainFolder(usableCaches(machine), earlier.root)
      : await lookFor(earlier.root);
    compared.push(await compare(earlier, look, point, isBlind ? undefined : attribution));
  }
  let trees = withOtherTrees(machine, watch, compared);
  for (const earlier of attribution.ranCommands ? watch.conditions : []) {
    const { root, isAside } = earlier;
    if (!isAside || exists(`${root}/.git`) || trees.some((it) => it.root === root)) continue;
    trees.push(await compare(earlier, undefined, point, attribution));
  }
  // A working tree that the turn only reached on its way is known from its first command there.
  for (const [root, first] of call === undefined ? attribution.firstSnapshots() : []) {
    const look = trees.some((it) => it.root === root) ? undefined : await lookFor(root);
    if (!look || "problem" in look) continue;
    const objects = [look.store.userObjects, join(look.store.folder, "objects")];
    const mirror = join(placeOf(machine, "mirrors"), fingerprint(`${first.tree.length} ${root}`));
    trees.push(
      await compare({ root, ...first, objects, mirror, skipped: [] }, look, point, attribution),
    );
  }
  if (!trees.some(hasChanges)) return void remove(watch.named ? join(point, "point.json") : point);
  trees = trees.filter((tree) => hasChanges(tree) || tree.files.length > 0);
  const [kind, at] = call === undefined
    ? ["turn" as const, lastCallAt ?? Date.now()]
    : ["command" as const, watch.at];
  writePoint(machine, {
    id,
    kind,
    began: watch.at,
    at,
    projects,
    session: basename(session),
    command,
    turn,
    trees,
  });
}

async function compare(
  earlier: Condition,
  look: Look | undefined,
  point: string,
  attribution: Attribution | undefined,
): Promise<TreeChanges> {
  const { root, tree, mirror, objects } = earlier;
  const { store: live, now } = look && "now" in look ? look : { store: undefined, now: undefined };
  const store = openMirror(mirror, root, tree, objects);
  const comparison = { earlier, store, now, point, attribution };
  const [{ files, unkept }, history] = await Promise.all([
    fileChanges(comparison),
    attribution?.ranCommands === false ? {} : historyChanges(comparison, live),
  ]);
  const isWrecked = !live && !exists(objects[0]);
  const lost = isWrecked ? [{ path: `${root}/.git`, reason: "repository" as const }] : [];
  const changes: TreeChanges = {
    ...NO_CHANGES,
    root,
    files,
    folders: earlier.modes?.folders?.filter(([path]) => !exists(`${root}/${path}`)),
    ...history,
    unkept: [...unkept, ...lost],
  };
  const others = new Set(files.flatMap(({ path, by }) => by === "others" ? [path] : []));
  return { ...changes, staged: changes.staged.filter(({ path }) => !others.has(path)) };
}
