// Deleting, moving or changing the permissions of a whole folder that is vital.
import { isFile } from "../../platform/files.ts";
import { displayPath, isRoot } from "../../platform/paths.ts";
import { type Denial, strictest } from "../../protection/denial.ts";
import type { Line, LineChange, Rule } from "../line.ts";
import { type Run, showWord } from "../run.ts";
import { SYSTEM_TREE, type Vital, vitalAt } from "../vital_folders.ts";

const DELETE = {
  rule: "recursive-delete",
  instead: "Name the files or folders that should go, inside the project or a temp folder.",
} as const;
const EXTENTS = { all: "everything in ", some: "files all over ", itself: "" };

export const rule: Rule = (run, changes, line) => {
  if (run.remote) {
    const wiped = run.remote === "host" && run.program === "rm" && run.argv.find(isTopOfHost);
    const harm = `This would delete all of ${wiped} on the remote host.`;
    return wiped ? [{ ...DELETE, harm }] : [];
  }
  const denials = changes.filter(isSweep).flatMap((change) => denialOf(change, run, line) ?? []);
  return [strictest(denials, line.scope.config) ?? []].flat();
};

/** Nothing is known of another machine's folders, so only its root, home and system's top count. */
function isTopOfHost(word: string): boolean {
  const top = /^(~|\/\w*)\/?\*?$/.exec(word)?.[1];
  return top !== undefined && (/^(~|\/|\/home)$/.test(top) || SYSTEM_TREE.test(top));
}

const isSweep = ({ kind, recursive, contents, path }: LineChange) =>
  kind === "permissions"
    ? recursive || isRoot(path)
    : (kind === "delete" || kind === "move") && (recursive || contents);

function denialOf(change: LineChange, run: Run, line: Line): Denial | undefined {
  const { kind, contents, path } = change;
  const vital = !isFile(path) && vitalAt(change, line);
  if (!vital || isOrdinary(change, vital, run)) return undefined;
  const { what, level } = vital;
  const shown = showWord(displayPath(path, line.scope.machine.home));
  if (kind === "permissions") {
    const harm = `Changing owners or permissions all through ${shown} would reach ${what}, ` +
      "and the old ones cannot be restored.";
    const instead = "Change only the files that need it.";
    return { rule: "recursive-permissions", level, harm, instead };
  }
  const [verb, effect] = kind === "move" ? ["Moving", "displace"] : ["Deleting", "destroy"];
  const harm = `${verb} ${EXTENTS[contents ?? "itself"]}${shown} would ${effect} ${what}.`;
  return { ...DELETE, level, harm };
}

function isOrdinary({ kind, recursive, contents, path }: LineChange, vital: Vital, run: Run) {
  // Tidying a folder, or sorting what it holds, is ordinary work. Each match is still judged.
  const isPartial = contents === "some" || (contents && kind === "move");
  if (isPartial && vital.kind !== "system" && vital.kind !== "home") return true;
  if (kind === "permissions") {
    // Tightening the folder of keys is what ssh and gpg themselves ask for.
    const tightens = run.argv.some((arg) => /^(0?[67]00|go[-=].*)$/.test(arg));
    return tightens && /\/\.(ssh|gnupg)$/.test(path);
  }
  if (vital.kind === "project") return !recursive;
  // Below the top of the system, a move is how software is put in place.
  return kind === "move" && vital.kind === "system" && path.split("/").length > 3;
}
