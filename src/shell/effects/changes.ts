// From a program's effects to the paths on the disk that it would read or change.
import { isDirectory, readText } from "../../platform/files.ts";
import { basename, dirname, join } from "../../platform/paths.ts";
import type { Line, LineChange } from "../line.ts";
import { type Effect, isKnown, type Run, searchIndex, UNKNOWN } from "../run.ts";
import { locate } from "../state.ts";

type Located = Pick<LineChange, "path" | "contents" | "throughLink" | "isMatch" | "recursive">;

const EVERYTHING = /^(\*+|\*\.\*|\.\*|\.\[[!^]\.\]\*|\.\?\?\*|!\(.*\))$/;
const MAX_SOURCE_BYTES = 1 << 20;

export async function changesOf(run: Run, line: Line): Promise<LineChange[]> {
  const watchesReads = line.scope.config.hooks["read-guard"] !== "off";
  const copied = run.program === "cat" && locate(run.argv[1] ?? UNKNOWN, run.cwd, line.start);
  const changes: LineChange[] = [];
  for (const { word, sources, into, ...effect } of run.effects) {
    if (effect.kind === "read" && !watchesReads) continue;
    const script = (copied && scriptBehind(copied, line)) || effect.script;
    for (const located of await pathsOf(word, run, line)) {
      const change = { ...effect, script, ...located };
      if (!sources) changes.push(change);
      else changes.push(...await arrivals(change, sources, into, run, line));
    }
  }
  return changes;
}

/** What drove the edit by which an earlier part of the line made this file. */
function scriptBehind(path: string, line: Line): string | undefined {
  return line.changes.findLast((change) => change.path === path && change.script)?.script;
}

/** None for a word that cannot be known. */
export async function pathsOf(word: string, run: Run, line: Line): Promise<Located[]> {
  const { trace, start, scope: { machine } } = line;
  const at = (spelled: string) => locate(spelled, run.cwd, start);
  const search = trace.searches[searchIndex(word) ?? -1];
  if (search) {
    const { breadthOf, listedByFind, listedByGit } = await import("./search.ts");
    if (search.git) {
      const matches = line.mayAskGit() ? (await listedByGit(search)).map(at).map(match) : [];
      const isAll = /^ls-files( -z)?$/.test(search.git.join(" ")) && !search.keeps &&
        matches.length > 0;
      const whole: Located = { path: search.cwd, contents: "all", recursive: true };
      return isAll ? [whole, ...matches] : matches;
    }
    const breadth = breadthOf(search);
    if (breadth === "litter") return [];
    return search.roots.flatMap((root) => expand(root, search.cwd, line)).flatMap((root) => {
      const path = locate(root, search.cwd, start);
      if (!isKnown(path)) return [];
      const matches = listedByFind(search, root, path, line.searchable).map(match);
      return [{ path, contents: breadth, throughLink: true, recursive: true }, ...matches];
    });
  }
  // What `which clawback` prints.
  if (word === `${UNKNOWN}/clawback` && machine.program) return [{ path: machine.program }];
  const path = at(word);
  if (!isKnown(path)) return [];
  if (!trace.globs.has(word)) return [{ path, throughLink: /\/\.?$/.test(word) }];
  const matches = expand(word, run.cwd, line).map((name) => match(at(name)));
  let folder = path;
  while (EVERYTHING.test(basename(folder))) folder = dirname(folder);
  if (folder === path || /.\/\*\/\*\.\*$/.test(word)) return matches;
  return [{ path: folder, contents: "all", throughLink: true }, ...matches];
}

const match = (path: string): Located => ({ path, isMatch: true });

/** A pattern that matches nothing is passed on as it is. */
function expand(word: string, cwd: string, { trace, start }: Line): string[] {
  const matches = trace.globs.has(word) ? start.disk.glob(locate(word, cwd, start), cwd) : [];
  return matches.length > 0 ? matches : [word];
}

/** Where each source of a copy or move lands, and with what text. */
async function arrivals(
  target: LineChange,
  sources: readonly string[],
  into: Effect["into"],
  run: Run,
  line: Line,
): Promise<LineChange[]> {
  if (target.contents) return [];
  const isFolder = into !== "never" &&
    (into === "always" || target.throughLink || sources.length > 1 || isDirectory(target.path));
  const changes: LineChange[] = [];
  for (const word of new Set(sources)) {
    const found = (await pathsOf(word, run, line)).filter(({ contents }) => !contents);
    if (found.length === 0 && !isFolder) changes.push(target);
    for (const { path: source } of found) {
      const path = isFolder && !/(^|\/)\.$/.test(word)
        ? join(target.path, basename(source))
        : target.path;
      const script = scriptBehind(source, line);
      const text = source === "/dev/null" ? "" : line.trace.files.get(source);
      const copied = text === undefined && !script
        ? { rewrite: () => readText(source, MAX_SOURCE_BYTES) }
        : { text, script };
      changes.push({ ...target, ...copied, path, source });
    }
  }
  return changes;
}
