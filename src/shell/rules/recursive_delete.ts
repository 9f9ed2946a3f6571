import { isFile } from "../../platform/files.ts";
import { displayPath } from "../../platform/paths.ts";
import type { Denial } from "../../protection/denial.ts";
import type { Line, LineChange, Rule } from "../line.ts";
import { SYSTEM_TREE, vitalAt } from "../vital_folders.ts";
import { showWord } from "../run.ts";

const denial = (harm: string): Denial => ({
  rule: "recursive-delete",
  harm,
  instead: "Name the files or folders that should go, inside the project or a temp folder.",
});

export const rule: Rule = (run, changes, line) => {
  if (run.remote) {
    const wiped = run.remote === "host" && run.program === "rm" && run.argv.find(isTopOfHost);
    return wiped ? [denial(`This would delete all of ${wiped} on the remote host.`)] : [];
  }
  for (const change of changes) {
    const what = lostWith(change, line);
    if (!what) continue;
    const shown = showWord(displayPath(change.path, line.scope.machine.home));
    const [verb, effect] = change.kind === "move"
      ? ["Moving", "displace"]
      : ["Deleting", "destroy"];
    const extent = { all: "everything in ", some: "files all over ", itself: "" };
    return [
      denial(`${verb} ${extent[change.contents ?? "itself"]}${shown} would ${effect} ${what}.`),
    ];
  }
  return [];
};

/** Nothing is known of another machine's folders, so only its root, home and system's top count. */
function isTopOfHost(word: string): boolean {
  const top = /^(~|\/\w*)\/?\*?$/.exec(word)?.[1];
  return top !== undefined && (/^(~|\/|\/home)$/.test(top) || SYSTEM_TREE.test(top));
}

function lostWith(change: LineChange, line: Line): string | undefined {
  const { kind, recursive, contents, path } = change;
  if ((kind !== "delete" && kind !== "move") || (!recursive && !contents)) return undefined;
  const vital = isFile(path) ? undefined : vitalAt(change, line);
  if (!vital) return undefined;
  // Tidying a folder, or sorting what it holds, is ordinary work. Each match is still judged.
  const isPartial = contents === "some" || (contents && kind === "move");
  if (isPartial && vital.kind !== "system" && vital.kind !== "home") return undefined;
  if (vital.kind === "project" && !recursive) return undefined;
  // Below the top of the system, a move is how software is put in place.
  const isShallow = path.split("/").length <= 3;
  return kind === "move" && vital.kind === "system" && !isShallow ? undefined : vital.what;
}
