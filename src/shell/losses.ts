// What one program of a line would delete, overwrite or discard.
import { exists, isDirectory } from "../platform/files.ts";
import { isWithin, join } from "../platform/paths.ts";
import { repositoryRoot } from "../platform/repository.ts";
import type { Loss } from "../protection/losses/loss.ts";
import { isScratch } from "../protection/places.ts";
import { isFolder, realPlace } from "../protection/spelling.ts";
import { showsGitsVersion } from "./git/call.ts";
import { type Discard, discardsOf } from "./git/discards.ts";
import { covers, earlierIn } from "./git/earlier.ts";
import { lossesOfDiscard } from "./git/losses.ts";
import { feedersOf, type Line, type LineChange, writerOf } from "./line.ts";
import { parseOptions } from "./options.ts";
import { isKnown, type Run } from "./run.ts";
import { locate } from "./state.ts";

export { judgeLosses, unknownLoss } from "../protection/losses/judge.ts";
export { NoAnswer } from "../protection/losses/uncommitted.ts";

export async function lossesOf(
  run: Run,
  changes: readonly LineChange[],
  line: Line,
): Promise<Loss[]> {
  if (run.remote) return [];
  const call = run.git;
  const folder = call?.cwd ?? run.cwd;
  const answersYes = run.upstream?.program === "yes" || /^[ya]\s/.test(run.stdin ?? "");
  const discards = [...call ? discardsOf(call, answersYes) : [], ...discardsByPipe(run, line)];
  const losses: Loss[] = [];
  for (const discard of discards) losses.push(...await lossesOfDiscard(discard, folder, run, line));

  // Git looks after what `git rm` deletes.
  const taken = changes.filter(({ kind }) => kind !== "delete" || !call)
    .flatMap((change) => lossOf(change, run, line) ?? []);
  for (const [how, group] of Map.groupBy(taken, ({ how }) => how)) {
    const plain = group.filter(({ text, only }) => text === undefined && !only);
    losses.push(...group.filter(({ text, only }) => text !== undefined || only));
    if (plain.length > 0) losses.push({ how, paths: plain.flatMap(({ paths = [] }) => paths) });
  }
  return losses;
}

/** `git diff | git apply -R` and `git archive HEAD | tar x` put git's version back too. */
function discardsByPipe(run: Run, line: Line): Discard[] {
  const source = run.upstream ?? writerOf(run.argv.at(-1) ?? "", run, line);
  const { verb = "", args = [] } = source?.git ?? {};
  if (!source || !/^(diff|archive)$/.test(verb)) return [];
  const options = parseOptions(run.argv.slice(1), "-C --directory -p -f");
  const { operands, separator, has } = parseOptions(args, "--format --prefix");
  const isUndone = verb === "diff"
    ? (run.program === "patch" || run.git?.verb === "apply") &&
      options.has("-R --reverse") !== has("-R") &&
      !options.has("--check --dry-run --stat --cached")
    : run.program === "tar" && /^(-?\w*x|--extract)/.test(run.argv[1] ?? "") && !has("--prefix") &&
      locate(options.value("-C --directory") ?? ".", run.cwd, line.start) === source.cwd;
  const named = operands.slice(separator ?? 0)
    .filter((word) => separator !== undefined || exists(locate(word, source.cwd, line.start)));
  // To take back the difference between two commits is an edit.
  const revisions = operands.slice(0, operands.length - named.length);
  if (!isUndone || (verb === "diff" && /\.\.| /.test(revisions.join(" ")))) return [];
  const staged = revisions.length > 0 || has("--cached --staged");
  return [{ kind: "changes", paths: named.length > 0 ? named : undefined, staged }];
}

function lossOf(change: LineChange, run: Run, line: Line): Loss | undefined {
  const { kind, contents, isMatch, recursive, throughLink } = change;
  if (kind !== "delete" && kind !== "write") return undefined;
  // What a pattern or a search reaches is judged match by match.
  if (contents || change.append || change.keepsExisting || run.ifAbsent.includes(change.path)) {
    return;
  }
  if (isMatch && isScratch(change.path, line.scope)) return undefined;
  const paths = originsOf(change.path, line).filter(exists)
    .map((path) => throughLink ? realPlace(path, true) : path);
  if (paths.length === 0) return undefined;
  const only = unlessPutAway(paths[0], run, line);
  const hasFolder = paths.some(isFolder);
  if (kind === "write" && !recursive) return overwrite(change, paths, only, run, line);
  if (hasFolder && !recursive) return undefined;
  return { how: hasFolder || isMatch ? "sweep" : "delete", paths, only };
}

function overwrite(change: LineChange, paths: string[], only: Loss["only"], run: Run, line: Line) {
  const { path, source, text, rewrite, descriptor } = change;
  const loss = (how: Loss["how"], rest?: Partial<Loss>): Loss => ({ how, paths, only, ...rest });
  if (source === path) return undefined;
  if (isDirectory(path)) {
    const hasTwin = (file: string) => exists(join(source!, file.slice(path.length)));
    return source ? loss("replace", { only: hasTwin }) : undefined;
  }
  const isEdit = descriptor === undefined && !source && text === undefined &&
    (change.script !== undefined || rewrite !== undefined);
  if (isEdit) return undefined;

  const writer = source ? writerOf(source, run, line) : run;
  const stages: Run[] = [];
  for (let stage = writer; stage && stages.length < 20; stage = stage.upstream) stages.push(stage);
  // A group's redirect comes before its commands.
  const inGroup = run.program
    ? []
    : line.trace.runs.slice(line.trace.runs.indexOf(run) + 1).slice(0, 20);
  for (const stage of inGroup) {
    if (stage.stdout === "shown" || stage.redirects.length > 0) break;
    stages.push(stage);
  }
  if (stages.some(showsGitsVersion)) return loss("discard");
  const readsIt = ({ program, argv, effects, cwd }: Run) =>
    [
      ...effects.filter(({ kind }) => kind === "read").map(({ word }) => word),
      // A program that is given a file which it does not write is taken to read it.
      ...argv.slice(1, /^(echo|printf|ls)$/.test(program) ? 1 : 100)
        .filter((word) => !effects.some((it) => it.word === word && it.descriptor === undefined)),
    ].some((word) => locate(word, cwd, line.start) === path);
  // The shell empties the file before the program reads it. Through another file, it is an edit.
  if (stages.some((stage) => (stage !== run || descriptor !== undefined) && readsIt(stage))) {
    const emptiesFirst = !source && (descriptor !== undefined || run.program === "tee");
    return emptiesFirst ? loss("discard") : undefined;
  }
  // Code that opens a file to read it and then to write it edits it too.
  if (feedersOf(line).some(readsIt) || /read|open\([^,)]*\)|load/.test(run.code ?? "")) return;
  const known = text === undefined ? rewrite?.("") : isKnown(text) ? text : undefined;
  return loss("replace", { text: known });
}

/** Where what will lie at `path` is now, once the line's earlier moves and copies are allowed for. */
function originsOf(path: string, { changes }: Line): string[] {
  let places = [path];
  for (let i = changes.length - 1; i >= 0 && places.length > 0; i--) {
    const { kind, path: to, source, contents } = changes[i];
    if (source && changes.some((it) => it.kind === "move" && it.path === source)) {
      places = places.flatMap((place) =>
        isWithin(to, place)
          ? source + place.slice(to.length)
          : isWithin(place, to)
          ? [place, source]
          : place
      );
    } else if (source) places = places.filter((place) => !isWithin(source, place));
    else if ((kind === "delete" || kind === "move") && !contents && isWithin(to, path)) {
      places = places.filter((place) => place !== path);
    }
  }
  return places.slice(0, 200);
}

/** Spares what an earlier part of the line has stashed or committed. */
function unlessPutAway(path: string, run: Run, line: Line): Loss["only"] {
  const root = line.earlier.some(({ git }) => git) && repositoryRoot(path);
  if (!root) return undefined;
  const { kept, untracked, ignored } = earlierIn(root, run, line);
  if (kept.length === 0) return undefined;
  return (file, kind) =>
    !covers(kind === "ignored" ? ignored : kept, file) ||
    (kind === "untracked" && !covers(untracked, file));
}
