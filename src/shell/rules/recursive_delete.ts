import { isFile } from "../../platform/files.ts";
import { displayPath } from "../../platform/paths.ts";
import type { Denial } from "../../protection/denial.ts";
import type { Change } from "../effects/changes.ts";
import type { Line, Rule } from "../line.ts";
import { vitalAt } from "../places.ts";
import { showWord } from "../run.ts";

const denial = (harm: string): Denial => ({
  rule: "recursive-delete",
  harm,
  instead: "Name the files or folders that should go, inside the project or a temp folder.",
});

export const rule: Rule = (run, changes, line) => {
  if (run.remote) {
    const wipesHost = run.remote === "host" && run.program === "rm" &&
      run.argv.some((word) => /^\/\*?$/.test(word));
    return wipesHost ? [denial("This would delete the whole file system of the remote host.")] : [];
  }
  for (const change of changes) {
    const what = lostWith(change, line);
    if (!what) continue;
    const shown = showWord(displayPath(change.path, line.scope.machine.home));
    const verb = change.kind === "move" ? "Moving" : "Deleting";
    const extent = { all: "everything in ", some: "files all over ", itself: "" };
    return [denial(`${verb} ${extent[change.contents ?? "itself"]}${shown} would take ${what}.`)];
  }
  return [];
};

function lostWith(change: Change, line: Line): string | undefined {
  const { kind, recursive, contents, path } = change;
  if ((kind !== "delete" && kind !== "move") || (!recursive && !contents)) return undefined;
  const vital = isFile(path) ? undefined : vitalAt(change, line);
  if (!vital) return undefined;
  // Tidying the project's top, or sorting what it holds into folders, is ordinary work.
  const isPartial = contents === "some" || !recursive || (contents && kind === "move");
  if (vital.kind === "project" && isPartial) return undefined;
  // Below the top of the system, a move is how software is put in place.
  const isShallow = path.split("/").length <= 3;
  return kind === "move" && vital.kind === "system" && !isShallow ? undefined : vital.what;
}
