// A project's restore points, brought up to date.
import { realPath } from "../platform/files.ts";
import { withLock } from "../platform/lock.ts";
import type { Machine } from "../platform/machine.ts";
import { isWithin } from "../platform/paths.ts";
import { repositoryRoot } from "../platform/repository.ts";
import { causeOf } from "../snapshots/mod.ts";
import type { Watch } from "./condition.ts";
import { placeOf } from "./places.ts";
import { allPoints, type Point } from "./point.ts";
import { allWatches, settle } from "./watches.ts";

const LOCK_WAIT_MS = 10_000;
const BUSY = "another undo is still running.";

export interface ProjectHistory {
  readonly root: string;
  /** Newest first. */
  readonly points: readonly Point[];
  /** The ids of those that have been taken back whole. */
  readonly undone: ReadonlySet<string>;
  readonly watches: readonly (readonly [file: string, Watch])[];
  /** Why the newest changes may have no restore point yet. */
  readonly problem?: string;
}

/** Only one undo runs at a time. Turns that have not stopped are first brought up to date. */
export function withProject<T>(
  machine: Machine,
  cwd: string,
  use: (it: ProjectHistory) => Promise<T>,
) {
  const work = () => openProject(machine, realPath(cwd)).then(use);
  return withLock(placeOf(machine, "undo.lock"), LOCK_WAIT_MS, BUSY, work);
}

async function openProject(machine: Machine, here: string): Promise<ProjectHistory> {
  const all = allWatches(machine);
  // A project whose `.git` was deleted is still known by its restore points.
  const known = [...all.map(([, it]) => it), ...allPoints(machine)].flatMap((it) => it.projects);
  const [root = here] = known.filter((it) => isWithin(it, here)).concat(repositoryRoot(here) ?? [])
    .sort((a, b) => b.length - a.length);
  const watches = all.filter(([, { projects, conditions }]) =>
    projects.includes(root) || conditions.some((it) => it.root === root && !it.isAside)
  );
  let problem: string | undefined;
  for (const [, watch] of watches) {
    await settle(machine, watch, []).catch((error) => problem = causeOf(error));
  }
  const points = allPoints(machine).filter(({ projects, trees }) =>
    projects.includes(root) || trees.some((it) => it.root === root)
  );
  const undone = new Set<string>();
  for (const { id, undoes, isComplete } of points) {
    if (undoes && isComplete && !undone.has(id)) undone.add(undoes);
  }
  return { root, points, undone, watches, problem };
}

/** A command counts by itself only where its turn was not seen. */
export function lastTurn({ points, undone }: ProjectHistory): Point | undefined {
  return points.find(({ id, kind, turn }) =>
    kind !== "undo" && !undone.has(id) && !points.some((it) => it.id === turn)
  );
}
