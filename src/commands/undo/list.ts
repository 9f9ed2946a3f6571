import { columns, paint } from "../../cli/terminal.ts";
import { displayPath } from "../../platform/paths.ts";
import { clip, count, printable } from "../../platform/text.ts";
import type { Point, ProjectHistory } from "../../undo/mod.ts";
import { localTime } from "../local_time.ts";

const MAX_NAMED = 3;

/** From the project's root, or absolute. */
export const nameIn = (root: string, path: string): string => displayPath(path, "/", root);

const filesOf = ({ trees }: Point, project: string): string[] =>
  trees.flatMap(({ root, files }) =>
    files.filter(({ by }) => by !== "others").map(({ path }) => nameIn(project, `${root}/${path}`))
  );

export function listAsJson({ root, points, undone }: ProjectHistory): object[] {
  return points.map((point) => ({
    id: point.id,
    kind: point.kind,
    time: new Date(point.at).toISOString(),
    undone: undone.has(point.id),
    command: point.command,
    turn: point.turn,
    undoes: point.undoes,
    files: filesOf(point, root),
    stashes: point.trees.flatMap(({ stashes }) => stashes.map(({ message }) => message)),
    branches: point.trees.flatMap(({ branches }) => branches.map(({ name }) => name)),
  }));
}

export function listAsText({ root, points, undone }: ProjectHistory): string {
  return columns(points.map((point) => {
    const { id, at, kind, command, undoes } = point;
    const subject = command ? `${clip(command, 60)}: ` : undoes ? `of ${undoes}: ` : "";
    const state = undone.has(id) ? paint("dim", " (undone)") : "";
    return [
      paint("bold", id),
      localTime(at),
      kind,
      printable(subject + summaryOf(point, root)) + state,
    ];
  }));
}

function summaryOf(point: Point, root: string): string {
  const files = filesOf(point, root);
  const { trees } = point;
  const counted = (items: readonly unknown[], noun: string, plural?: string) =>
    items.length > 0 ? [count(items.length, noun, plural)] : [];
  return [
    ...files.slice(0, MAX_NAMED).map((name) => name.length > 40 ? `…${name.slice(-39)}` : name),
    ...counted(files.slice(MAX_NAMED), "more file"),
    ...counted(trees.flatMap(({ stashes }) => stashes), "stash", "stashes"),
    ...counted(trees.flatMap(({ branches }) => branches), "branch", "branches"),
    ...counted(trees.filter(({ worktree }) => worktree), "worktree"),
    ...counted(trees.flatMap(({ staged }) => staged), "staged file"),
    ...counted(trees.flatMap(({ unkept }) => unkept), "file with no copy", "files with no copy"),
    ...trees.some(({ head }) => head) ? ["HEAD moved"] : [],
  ].join(", ") || "no change";
}
