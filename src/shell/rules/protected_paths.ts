// The path policy that file tools follow, with the exceptions that only make sense in a shell.
import { exists, isDirectory } from "../../platform/files.ts";
import { basename, isWithin } from "../../platform/paths.ts";
import type { Denial } from "../../protection/denial.ts";
import { isScratch } from "../../protection/places.ts";
import { isEnvTemplate, type Write } from "../../protection/write_rules.ts";
import { judgeWrite } from "../../protection/writes.ts";
import { stateHome } from "../../state/home.ts";
import { showsGitsVersion } from "../git/call.ts";
import { type Line, type LineChange, type Rule, writerOf } from "../line.ts";
import { isThrowaway } from "../vital_folders.ts";
import { isKnown, type Run } from "../run.ts";

const MAX_DENIALS = 10;
const KEEPS_USABLE = /^([ugoa]*\+[rwx]+|0?7[0-7]{2})$/;
const FILTER = /^(cat|sed|grep|awk)$/;
const BACKUP = /\.(bak|backup|old|orig|save)\b/;

export const rule: Rule = async (run, changes, line) => {
  const denials: Denial[] = [];
  for (const change of changes) {
    if (change.kind === "read" || change.kind === "update" || change.contents === "some") continue;
    if (change.contents && change.kind !== "delete") continue;
    const isSpared = change.keepsExisting || run.ifAbsent.includes(change.path);
    if (isSpared && change.kind === "write" && isPresent(change.path, line)) continue;
    const denial = await judgeWrite(writeOf(change), line.scope);
    if (denial && !isExcepted(denial, change, run, line)) denials.push(denial);
    if (denials.length === MAX_DENIALS) break;
  }
  return denials;
};

function writeOf({ kind, path, recursive, contents, text, append, ...change }: LineChange): Write {
  if (kind === "delete" || kind === "move") {
    // What a pattern or a search reaches is judged match by match.
    const wholeTree = (recursive || change.takesTracked) && !contents && isDirectory(path);
    return { path, operation: "delete", wholeTree };
  }
  if (kind !== "write") return { path, operation: "write", rewrite: (before) => before };
  const isWhole = text !== undefined && isKnown(text);
  const rewrite = isWhole ? (before: string) => (append ? before : "") + text : change.rewrite;
  return { path, operation: "write", rewrite, script: `${change.script ?? ""}\n${text ?? ""}` };
}

/** Whether the file is there once the earlier parts of the line have run. */
function isPresent(path: string, line: Line): boolean {
  const last = line.changes.findLast((change) => change.path === path && change.kind !== "read");
  return last ? last.kind !== "delete" && last.kind !== "move" : exists(path);
}

function isExcepted({ rule }: Denial, change: LineChange, run: Run, line: Line): boolean {
  const { kind, path } = change;
  if (kind === "permissions") {
    return rule !== "self-protection" || run.argv.some((word) => KEEPS_USABLE.test(word));
  }
  // A sweep of the temp folder may come upon anything that other programs have left there.
  const isLeftover = change.isMatch && isScratch(path, line.scope) &&
    !isWithin(stateHome(line.scope.machine), path);
  if (isLeftover && kind === "delete") return true;
  if (rule !== "env-file" && rule !== "lockfile" && rule !== "git-folder") return false;
  if (isThrowaway(path, line)) return true;
  if (rule === "git-folder") return kind !== "write" && /\.(lock|sample)$/.test(path);
  if (kind === "touch" || (kind === "write" && isFreshCopy(change, run, line))) return true;
  if (rule === "env-file") return isOwnEnvFile(change, run, line);
  // A lockfile may be replaced by one side of its conflict.
  return showsGitsVersion(run.program === "tee" ? run.upstream : run) ||
    isPutBack(change, run, line);
}

/** It is given the text of its own backup, or of git's version, and no edit of that. */
function isPutBack({ path, source }: LineChange, run: Run, line: Line): boolean {
  if (!source) return false;
  const made = line.changes.findLast((it) => it.path === source && it.kind === "write");
  if (!made) return BACKUP.test(basename(source));
  return made.source ? made.source === path : showsGitsVersion(writerOf(source, run, line));
}

/**
 * The line itself made the file, or it copies a namesake that is not there or is the file itself.
 * Such a copy is meant for a folder that the host does not tell us, and would fail in this one.
 */
function isOwnEnvFile({ path, source }: LineChange, run: Run, line: Line): boolean {
  if (source && basename(source) === basename(path)) {
    return line.command.cwdIsCertain === false && run.program === "cp" &&
      (source === path || !isPresent(source, line));
  }
  return !exists(path) && line.changes.some((it) => it.path === path && it.kind === "write");
}

/** A new file made from a template or from its namesake elsewhere, or a backup. */
function isFreshCopy({ path, source }: LineChange, run: Run, line: Line): boolean {
  if (isPresent(path, line)) return false;
  const piped = line.earlier.slice(-1).find(({ stdout }) => stdout === "pipe");
  const inputs = source ? [source] : [
    ...run.redirects.filter(({ mode }) => mode === "read").map(({ target }) => target),
    ...[run, piped].flatMap((stage) => FILTER.test(stage?.program ?? "") ? stage!.argv : []),
  ];
  const names = inputs.map((input) => basename(input));
  if (names.some((name) => name.includes("env") && isEnvTemplate(`.${name}`))) return true;
  return source !== undefined &&
    (basename(source) === basename(path) || BACKUP.test(basename(path)));
}
