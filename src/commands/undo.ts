import { type Command, type Invocation, UsageError } from "../cli/command.ts";
import { print, printError, printJson } from "../cli/terminal.ts";
import { loadConfig } from "../config/load.ts";
import { entryForUndo } from "../journal/describe.ts";
import { record } from "../journal/record.ts";
import { realPath } from "../platform/files.ts";
import { basename, dirname, isWithin, join, resolve } from "../platform/paths.ts";
import { loadHistory, loadTakingBack, type Point, type ProjectHistory } from "../undo/mod.ts";
import { listAsJson, listAsText } from "./undo/list.ts";
import { outcomeAsJson, printOutcome } from "./undo/report.ts";

export const command: Command = {
  summary: "Take back the last turn that changed something in this project",
  details:
    "With an ID from --list it takes back that turn, command or undo, and with paths only\n" +
    "those files. Your later edits stay. The present state is saved first, so an undo can be\n" +
    "undone by its own ID. Run again with no ID, it takes back the turn before.\n\n" +
    "It exits with 1 on a conflict, having changed nothing, or when a file could not be put back.",
  operand: { name: "ID", rest: "PATH" },
  options: {
    list: { short: "l", summary: "Show what can be taken back, newest first" },
    "dry-run": { short: "n", summary: "Show the diff, and change nothing" },
    force: { short: "f", summary: "Overwrite later edits that conflict, after saving them" },
    json: { summary: "Print the list or the outcome as JSON" },
  },
  async run(invocation) {
    const { machine, cwd, flag, operands } = invocation;
    if (flag("list") && (operands.length > 0 || flag("force") || flag("dry-run"))) {
      throw new UsageError("--list goes with no other option than --json, and with no ID.");
    }
    const { withProject } = await loadHistory();
    return withProject(machine, cwd, async (project) => {
      if (!flag("list")) return await undo(invocation, project);
      if (flag("json")) printJson(listAsJson(project));
      else if (project.points.length > 0) print(listAsText(project));
      else printError("There is nothing to take back in this project.");
      return 0;
    });
  },
};

async function undo(
  { machine, cwd, flag, operands }: Invocation,
  project: ProjectHistory,
): Promise<number> {
  const { lastTurn } = await loadHistory();
  const { takeBack } = await loadTakingBack();
  const [id, ...given] = operands;
  if (id === undefined && project.problem) {
    throw new Error(
      `nothing was changed, since the last turn could not be read (${project.problem}). ` +
        `Try again, or name an ID from "clawback undo --list".`,
    );
  }
  const point = id === undefined ? lastTurn(project) : pointNamed(id, project);
  if (!point) throw new Error("there is no turn to take back in this project.");
  const paths = given.map((path) => pathIn(point, path, cwd));
  const request = { paths, force: flag("force"), dryRun: flag("dry-run") };
  const outcome = await takeBack(machine, project, point, request);
  if (outcome.saved) {
    const changed = outcome.steps.map(({ root, path }) => `${root}/${path}`);
    const entry = entryForUndo(project.root, `${point.kind} ${point.id}`, changed);
    await record(entry, machine, await loadConfig(machine, cwd), cwd);
  }
  const isRefused = outcome.conflicts.length > 0 && !request.force;
  if (flag("json")) printJson(outcomeAsJson(point, outcome, project.root));
  else printOutcome(point, outcome, { ...request, isRefused, cwd: realPath(cwd), machine });
  const isOverruled = outcome.conflicts.length > 0 && outcome.unsaved.length > 0;
  return isRefused || isOverruled || outcome.failures.length > 0 ? 1 : 0;
}

function pointNamed(id: string, { points }: ProjectHistory): Point {
  const [point, rival] = points.filter((it) =>
    id.length >= 4 && it.id.startsWith(id.toLowerCase())
  );
  if (point && !rival) return point;
  const fault = rival ? "more than one restore point" : "no restore point of this project";
  throw new Error(`"${id}" names ${fault}. See "clawback undo --list".`);
}

/** The last name is not followed, since a link is taken back as a link. */
function pathIn({ id, trees }: Point, given: string, cwd: string): string {
  const named = resolve(realPath(cwd), given);
  const changed = trees.flatMap(({ root, files, staged, unkept }) => [
    ...[...files, ...staged].map(({ path }) => `${root}/${path}`),
    ...unkept.map(({ path }) => path),
  ]);
  const path = [
    `${realPath(cwd)}/${given}`,
    named,
    join(realPath(dirname(named)), basename(named)),
    realPath(named),
  ]
    .find((path) => changed.some((file) => isWithin(path, file)));
  if (!path) throw new Error(`${id} changed nothing at "${given}".`);
  return path;
}
