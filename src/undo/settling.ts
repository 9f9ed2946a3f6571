// Compares the working trees of a watch with the present, and writes the restore point.
import { exists, remove } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { basename, join } from "../platform/paths.ts";
import { type Look, lookAt, lookAtPlainFolder } from "../snapshots/mod.ts";
import { type Attribution, loadAttribution } from "../turn/mod.ts";
import { type Condition, objectFolders, type Watch } from "./condition.ts";
import { fileChanges } from "./file_changes.ts";
import { foldersAround } from "./folders.ts";
import { historyChanges } from "./history_changes.ts";
import { mirrorStem, openMirror } from "./mirror.ts";
import { withOtherTrees } from "./other_trees.ts";
import { hasChanges, NO_CHANGES, pointFolder, type TreeChanges, writePoint } from "./point.ts";
import { namedChanges } from "./without_git.ts";

/** Where `isBlind`, every change counts as the agent's. */
export async function writePointOf(
  machine: Machine,
  watch: Watch,
  looks: readonly Look[],
  isBlind: boolean,
) {
  const { id, at: began, projects, session, call, command, turn, named } = watch;
  const attribution = isBlind
    ? undefined
    : new (await loadAttribution()).Attribution({ folder: session }, began, call);
  const latestAt = attribution ? attribution.latestAt : Date.now();
  if (latestAt === undefined) return;

  const point = pointFolder(machine, id);
  const lookFor = async (root: string) =>
    looks.find((it) => it.root === root) ??
      // Without its own `.git`, git would answer for a repository further up.
      (exists(`${root}/.git`) ? await lookAt(machine, root) : undefined);
  const compared = named?.files.length ? [await namedChanges(point, named)] : [];
  for (const earlier of watch.conditions.filter(({ isAside }) => !isAside)) {
    const look = earlier.isPlainFolder
      ? await lookAtPlainFolder(machine, earlier.root)
      : await lookFor(earlier.root);
    compared.push(await compare(earlier, look, point, attribution));
  }
  let trees = withOtherTrees(machine, watch, compared);
  const isCompared = (root: string) => trees.some((it) => it.root === root);
  for (const earlier of attribution?.ranCommands ? watch.conditions : []) {
    if (isCompared(earlier.root) || exists(`${earlier.root}/.git`)) continue;
    trees.push(await compare(earlier, undefined, point, attribution));
  }
  // A working tree that the turn only reached on its way is known from its first command there.
  for (
    const [root, first] of attribution && call === undefined ? attribution.firstSnapshots() : []
  ) {
    const look = isCompared(root) ? undefined : await lookFor(root);
    if (!first || !look || "problem" in look) continue;
    const stores = {
      objects: objectFolders(look.store),
      mirror: mirrorStem(machine, root, first.tree),
    };
    trees.push(await compare({ root, ...first, ...stores, skipped: [] }, look, point, attribution));
  }
  if (!trees.some(hasChanges)) {
    return void remove(named?.files.length ? join(point, "point.json") : point);
  }
  trees = trees.filter((tree) => hasChanges(tree) || tree.files.length > 0);
  const kind = call === undefined ? "turn" : "command";
  const at = call === undefined ? latestAt : began;
  writePoint(machine, {
    id,
    kind,
    began,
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
  const live = look && "now" in look ? look : undefined;
  const store = { ...openMirror(mirror, tree, objects), root };
  const settling = { earlier, store, now: live?.now, point, attribution };
  const [{ files, unkept }, history] = await Promise.all([
    fileChanges(settling),
    attribution?.ranCommands === false ? undefined : historyChanges(settling, live),
  ]);
  if (!live && !exists(objects[0])) unkept.push({ path: `${root}/.git`, reason: "repository" });
  const others = new Set(files.flatMap(({ path, by }) => by === "others" ? [path] : []));
  const staged = history?.staged?.filter(({ path }) => !others.has(path)) ?? [];
  const folders = earlier.folders?.filter(([path]) => !exists(`${root}/${path}`));
  const old = new Set(earlier.folders?.map(([path]) => path));
  const newFolders = history && earlier.folders &&
    foldersAround(root, earlier.modes).filter(([path]) => !old.has(path));
  return { ...NO_CHANGES, ...history, root, files, folders, newFolders, staged, unkept };
}
