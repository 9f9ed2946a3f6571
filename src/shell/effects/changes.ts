// From a program's arguments to the paths that it would read or change.
import { isDirectory, readText } from "../../platform/files.ts";
import { basename, dirname, join } from "../../platform/paths.ts";
import type { Line } from "../line.ts";
import { nameSet } from "../options.ts";
import { isKnown, type Run, searchIndex, UNKNOWN } from "../run.ts";
import { locate } from "../state.ts";
import type { Effect } from "./effect.ts";
import { scriptOf, TOOL_NAMES, WRITERS } from "./writers.ts";

export interface Change extends Omit<Effect, "word" | "sources" | "into"> {
  /** Absolute. */
  readonly path: string;
  /** Set when not the folder at `path` is meant, but all or some of what it holds. */
  readonly contents?: "all" | "some";
  /** Whether a link at `path` is followed, as it is for `link/`. */
  readonly throughLink?: boolean;
  /** The file that is copied or moved here. */
  readonly source?: string;
  /** Whether a search or a pattern led to it, and no argument named it. */
  readonly isMatch?: boolean;
  /** For a patch: the text afterwards. */
  readonly rewrite?: (before: string) => string | undefined;
}

type Located = Pick<Change, "path" | "contents" | "throughLink" | "isMatch" | "recursive">;

const TOOLS = nameSet(TOOL_NAMES);
const PATCHERS = nameSet("apply_patch applypatch patch");
const EVERYTHING = /^(\*+|\*\.\*|\.\*|\.\[[!^]\.\]\*|\.\?\?\*|!\(.*\))$/;
const MAX_SOURCE_BYTES = 1 << 20;

export async function changesOf(run: Run, line: Line): Promise<Change[]> {
  if (run.remote) return [];
  const watchesReads = line.scope.config.hooks["read-guard"] !== "off";
  const writer = WRITERS.get(run.program) ??
    (TOOLS.has(run.program) ? (await import("./tools.ts")).TOOLS.get(run.program) : undefined);
  let effects = [...redirectsOf(run, line), ...writer?.(run.argv.slice(1), run) ?? []];
  if (watchesReads) effects = effects.concat((await import("./readers.ts")).readsOf(run));
  const changes: Change[] = [];
  for (const { word, sources, into, ...effect } of effects) {
    if (effect.kind === "read" && !watchesReads) continue;
    for (const place of await pathsOf(word, run, line)) {
      const change = { ...effect, ...place };
      if (!sources) changes.push(change);
      else changes.push(...await arrivals(change, sources, into, run, line));
    }
  }
  if (PATCHERS.has(run.program) || (run.program === "git" && run.argv.includes("apply"))) {
    return changes.concat((await import("./patches.ts")).patchedBy(run, line));
  }
  return changes;
}

function redirectsOf(run: Run, line: Line): Effect[] {
  const redirects = run.redirects.filter(({ target }) => target !== "/dev/null");
  if (redirects.length === 0) return [];
  const copied = run.program === "cat" && locate(run.argv[1] ?? UNKNOWN, run.cwd, line.start);
  const script = (copied && scriptBehind(copied, line)) || scriptOf(run);
  return redirects.map(({ mode, target, text }) => ({
    kind: mode === "read" ? "read" : "write",
    word: target,
    append: mode === "append",
    text,
    script,
  }));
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
      const isAll = /^ls-files( -z)?$/.test(search.git.join(" ")) && matches.length > 0;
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
  target: Change,
  sources: readonly string[],
  into: Effect["into"],
  run: Run,
  line: Line,
): Promise<Change[]> {
  if (target.contents) return [];
  const isFolder = into !== "never" &&
    (into === "always" || target.throughLink || sources.length > 1 || isDirectory(target.path));
  const changes: Change[] = [];
  for (const word of new Set(sources)) {
    const found = (await pathsOf(word, run, line)).filter(({ contents }) => !contents);
    if (found.length === 0 && !isFolder) changes.push(target);
    for (const { path: source } of found) {
      if (isFolder && /(^|\/)\.$/.test(word)) continue;
      const path = isFolder ? join(target.path, basename(source)) : target.path;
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
