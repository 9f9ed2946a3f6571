// Takes a restore point back. The present is saved before anything is written, and each file
// changes in one step, so a run that is killed loses nothing.
import { remove, stampAt } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { basename, isWithin } from "../platform/paths.ts";
import { clip, count, describeError, printable } from "../platform/text.ts";
import { isSecretFile } from "../secrets/secret_files.ts";
import { causeOf, foldersOf, whyNeverKept } from "../snapshots/mod.ts";
import { type Content, draftBeside, fileInfo, writeContent } from "./disk.ts";
import { makeFolders, removeIfEmpty } from "./folders.ts";
import { leaveNotice } from "./notices.ts";
import { type FileStep, planTree, type UndoPlan } from "./plan.ts";
import {
  bothVersions,
  bytesOf,
  newId,
  NO_CHANGES,
  type Point,
  pointFolder,
  saveBytes,
  type SavedChange,
  saveVersion,
  type TreeChanges,
  writePoint,
} from "./point.ts";
import type { ProjectHistory } from "./project.ts";
import {
  type BranchMove,
  movesOf,
  type Repair,
  repairsOf,
  restoreIndex,
  stagedToTakeBack,
} from "./repository.ts";
import { conditionsOf, lookAtProjects, writeWatch } from "./watches.ts";

const MAX_NAMED = 10;

export interface UndoRequest {
  /** Absolute. Empty for the whole point. */
  readonly paths: readonly string[];
  readonly force: boolean;
  readonly dryRun: boolean;
}

export interface UndoOutcome extends UndoPlan {
  /** The restore point that takes this undo back. Undefined when nothing was changed. */
  readonly saved?: string;
  readonly repairs: readonly Omit<Repair, "run">[];
  /** Absolute paths whose entries in the index are put back. */
  readonly staged: readonly string[];
  readonly moves: readonly BranchMove[];
  readonly failures: readonly { readonly name: string; readonly cause: string }[];
}

export async function takeBack(
  machine: Machine,
  project: ProjectHistory,
  point: Point,
  { paths, force, dryRun }: UndoRequest,
): Promise<UndoOutcome> {
  const folder = pointFolder(machine, point.id);
  const trees = point.trees.map((tree) => paths.length > 0 ? narrowed(tree, paths) : tree);
  const plan: UndoPlan = { steps: [], conflicts: [], unsaved: [], unkept: [], others: [] };
  const repairs: Repair[] = [];
  const staged = new Map<string, SavedChange[]>();
  for (const tree of trees) {
    await planTree(plan, folder, tree);
    // Worktrees share their stashes and branches.
    const isNew = ({ kind, name, commit }: Repair) =>
      !repairs.some((it) => it.kind === kind && it.name === name && it.commit === commit);
    repairs.push(...(await repairsOf(folder, tree)).filter(isNew));
    staged.set(tree.root, await stagedToTakeBack(tree));
  }
  const successors = new Map<string, string>();
  const outcome = async (rest: Partial<UndoOutcome>): Promise<UndoOutcome> => ({
    ...plan,
    repairs,
    staged: [...staged].flatMap(([root, changes]) => changes.map(({ path }) => `${root}/${path}`)),
    moves: (await Promise.all(trees.map((tree) => movesOf(tree, successors)))).flat(),
    failures: [],
    ...rest,
  });
  if (dryRun || (plan.conflicts.length > 0 && !force)) return outcome({});

  const undo = await savePresent(machine, project, { ...point, trees }, plan.steps, staged);
  await restartWatches(machine, project);
  const failures: UndoOutcome["failures"][number][] = [];
  const attempt = async (name: string, act: () => unknown) => {
    try {
      await act();
    } catch (error) {
      failures.push({ name, cause: causeOf(error) });
    }
  };
  const repaired: Repair[] = [];
  const repair = async (it: Repair) => {
    const { commit, lost } = await it.run();
    successors.set(it.commit, commit);
    repaired.push({ ...it, commit });
    for (const path of lost.map((name) => `${project.root}/${name}`)) {
      if (plan.unkept.some((it) => it.path === path)) continue;
      plan.unkept.push({ path, reason: isSecretFile(path, false) ? "secret" : "too-large" });
    }
  };
  for (const it of repairs) await attempt(it.name, () => repair(it));
  for (const { root, files } of trees) {
    for (const draft of new Set(files.map(({ path }) => draftBeside(path)))) {
      if (fileInfo(root, draft)) remove(`${root}/${draft}`);
    }
  }
  const steps: FileStep[] = [];
  const removalsFirst = plan.steps.toSorted((a, b) => Number(!b.wanted) - Number(!a.wanted));
  for (const step of removalsFirst) {
    await attempt(`${step.root}/${step.path}`, () => {
      carryOut(step, point);
      steps.push(step);
    });
  }
  for (const { root, files, folders = [], newFolders = [] } of trees) {
    const theirs = files.flatMap(({ path, by }) => by === "others" ? foldersOf(path) : []);
    await attempt(root, () => {
      removeIfEmpty(root, newFolders.map(([path]) => path), point.began);
      makeFolders(root, folders.filter(([path]) => !theirs.includes(path)));
    });
    await attempt("the index", () => restoreIndex(folder, root, staged.get(root)!));
  }

  writePoint(machine, { ...undo, isComplete: paths.length === 0 && failures.length === 0 });
  const sessions = project.watches.map(([, { session }]) => basename(session));
  const recipients = [project.root, ...sessions, point.session ?? []].flat();
  if (steps.length + repaired.length > 0) {
    leaveNotice(machine, recipients, noticeOf(point, project.root, steps));
  }
  return outcome({ saved: undo.id, steps, repairs: repaired, failures });
}

/** A file that is named is taken back even if someone else changed it. */
function narrowed(tree: TreeChanges, paths: readonly string[]): TreeChanges {
  const { root, files, staged, unkept } = tree;
  const isWanted = (file: string) => paths.some((path) => isWithin(path, file));
  const isChosen = ({ path }: SavedChange) => isWanted(`${root}/${path}`);
  return {
    ...NO_CHANGES,
    root,
    files: files.filter(isChosen).map((it) =>
      it.by === "others" && paths.includes(`${root}/${it.path}`) ? { ...it, by: undefined } : it
    ),
    staged: staged.filter(isChosen),
    unkept: unkept.filter(({ path }) => isWanted(path)),
  };
}

async function savePresent(
  machine: Machine,
  project: ProjectHistory,
  point: Point,
  steps: readonly FileStep[],
  staged: ReadonlyMap<string, readonly SavedChange[]>,
): Promise<Point> {
  const [id, at] = [newId(), Date.now()];
  const folder = pointFolder(machine, id);
  const save = (content: Content | undefined) => content && saveVersion(folder, content);
  try {
    const trees: TreeChanges[] = [];
    for (const [root, entries] of staged) {
      const { folders, newFolders } = point.trees.findLast((tree) => tree.root === root)!;
      const files: SavedChange[] = [];
      for (const { path, present, wanted } of steps.filter((step) => step.root === root)) {
        // A secret or large file that comes back from the repository is not copied now either.
        const isBarred = wanted && whyNeverKept(`${root}/${path}`, wanted.bytes.length);
        const after = isBarred ? { mode: wanted.mode, id: "none" } : await save(wanted);
        files.push({ path, before: await save(present), after });
      }
      for (const version of entries.flatMap(bothVersions)) {
        const bytes = bytesOf(pointFolder(machine, point.id), version);
        if (bytes) saveBytes(folder, version, bytes);
      }
      const reversed = entries.map((it) => ({ ...it, before: it.after, after: it.before }));
      const swapped = { staged: reversed, folders: newFolders, newFolders: folders };
      trees.push({ ...NO_CHANGES, root, files, ...swapped });
    }
    const projects = [...new Set([project.root, ...point.projects])];
    const undo: Point = { id, kind: "undo", began: at, at, projects, undoes: point.id, trees };
    writePoint(machine, undo);
    return undo;
  } catch (error) {
    remove(folder);
    const cause = describeError(error);
    throw new Error(`nothing was changed, since the present state could not be saved: ${cause}`);
  }
}

/** A turn that goes on gets a new restore point, so that the one taken back stays as it is. */
async function restartWatches(
  machine: Machine,
  { watches, points }: ProjectHistory,
): Promise<void> {
  for (const [file, watch] of watches) {
    if (!points.some(({ id }) => id === watch.id)) continue;
    if (watch.call !== undefined || watch.restsSince) {
      remove(file);
      continue;
    }
    const at = Date.now();
    const looks = await lookAtProjects(machine, watch.projects);
    const conditions = await conditionsOf(machine, looks, Infinity);
    writeWatch(file, { ...watch, id: newId(), at, conditions, commands: [], restsSince: at });
  }
}

function carryOut({ root, path, present, wanted, stamp }: FileStep, { began, trees }: Point): void {
  const isAsRead = present ? stampAt(`${root}/${path}`) === stamp : !fileInfo(root, path);
  if (!isAsRead) throw new Error("it changed while undo ran");
  if (!wanted) {
    Deno.removeSync(`${root}/${path}`);
    return removeIfEmpty(root, foldersOf(path), began);
  }
  const { folders = [] } = trees.find((tree) => tree.root === root) ?? {};
  makeFolders(root, folders.filter(([folder]) => path.startsWith(`${folder}/`)));
  writeContent(root, path, wanted);
}

function noticeOf({ kind, command, id }: Point, root: string, steps: readonly FileStep[]): string {
  const call = `the call ${JSON.stringify(command)}`;
  const what = { turn: "a turn", undo: "an earlier undo", command: call }[kind];
  const names = steps.slice(0, MAX_NAMED).map((step) => {
    const name = step.root === root ? step.path : `${step.root}/${step.path}`;
    return `${JSON.stringify(clip(name, 120))} (${step.wanted ? "restored" : "removed"})`;
  });
  const more = steps.length > MAX_NAMED ? [count(steps.length - MAX_NAMED, "more file")] : [];
  const files = steps.length > 0 ? `: ${[...names, ...more].join(", ")}` : "";
  return printable(`The user ran \`clawback undo\`, and ${what} (${id}) was undone${files}.`);
}
