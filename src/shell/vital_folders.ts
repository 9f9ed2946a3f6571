// Which folders must not be swept away, and which repositories are only scratch.
import { exists } from "../platform/files.ts";
import { basename, isRoot, isWithin, normalize } from "../platform/paths.ts";
import { anyOf } from "../platform/patterns.ts";
import { holds, isScratch, tempFolderOf } from "../protection/places.ts";
import { canonical, realPlace, spellingsOf } from "../protection/spelling.ts";
import type { Line, LineChange } from "./line.ts";
import { parseOptions } from "./options.ts";
import type { Run } from "./run.ts";
import { locate } from "./state.ts";

export const SYSTEM_TREE =
  /^(\/private)?\/(usr|etc|s?bin|lib\w*|boot|var|opt|srv|sys|proc|dev|run|root|snap|nix|system|applications)(\/|$)|^([a-z]:|\/mnt\/[a-z])\/(windows|program files( \(x86\))?|programdata)(\/|$)/;
/** Below these, only each user's home and each disk counts. */
const SYSTEM_TOP = /^([a-z]:|\/mnt\/[a-z])?\/(home|users|mnt|media|volumes)(\/[^/]+)?$|^\/private$/;
const PERSONAL =
  /^(documents|desktop|downloads|pictures|music|movies|videos|library|appdata(\/(roaming|local))?|onedrive|\.(ssh|gnupg|aws|kube|config|local(\/share)?))$/;
/** Within the system's folders, what belongs to one program or site. Installers replace these. */
const ADD_ON = anyOf(
  /^\/(opt\/(?!homebrew$)|srv\/|var\/(www|log|cache)\/|applications\/)/,
  /^\/usr\/local\/(?!(s?bin|lib\w*|etc|share|include|var|opt|cellar|homebrew)(\/|$))/,
  /\/(node_modules|(site|dist)-packages)\//,
);
const REFETCHED = /^\/var\/(lib\/apt\/lists|cache\/(apt|apk|yum|dnf))(\/|$)/;

/** Whether `path` lies in a repository that an earlier part of the line creates. */
export function isInNewRepository(path: string, { earlier, start, scope }: Line): boolean {
  return earlier.some((run) => {
    const word = repositoryMadeBy(run);
    const folder = word && locate(word, run.cwd, start);
    return !!folder && isWithin(folder, path) && !isWithin(folder, scope.project) &&
      !exists(`${folder}/.git`);
  });
}

function repositoryMadeBy({ program, argv }: Run): string | undefined {
  const valued = "-b -B --branch --depth -c -o --filter --template";
  const { operands } = parseOptions(argv.slice(1), valued);
  const [verb, first, second] = program === "gh" ? operands.slice(1) : operands;
  if (program.startsWith("create-")) return verb;
  if (/^(degit|tiged|giget)$/.test(program)) return first;
  if (/^(npm|pnpm|yarn|bun)$/.test(program)) return verb === "create" ? second : undefined;
  if (/^(cargo|uv|rails)$/.test(program)) return /^(new|init)$/.test(verb) ? first : undefined;
  if (program !== "git" && program !== "gh") return undefined;
  if (verb === "clone") return second ?? basename(first ?? "", ".git");
  if (verb === "worktree") return first === "add" ? second : undefined;
  return verb === "init" ? first ?? "." : undefined;
}

/** A repository that nobody's work is in: a scratch clone, a dependency, or one just made. */
export function isThrowaway(path: string, line: Line): boolean {
  return path.includes("/node_modules/") || isScratch(path, line.scope) ||
    isInNewRepository(path, line);
}

export interface Vital {
  readonly kind: "system" | "home" | "personal" | "project" | "history";
  /** To follow the path in a sentence. */
  readonly what: string;
  /** Set where people do sometimes mean it. */
  readonly level?: "ask";
}

/** What a sweeping change to this path would reach, if that is something vital. */
export function vitalAt(change: LineChange, line: Line): Vital | undefined {
  const { path, throughLink, contents } = change;
  const key = canonical(normalize(realPlace(path, throughLink ?? false)));
  const { project, machine: { home } } = line.scope;
  const reaches = (folder: string) =>
    spellingsOf(folder).some((own) => isWithin(key, own) || own === canonical(path));
  if (isRoot(key) || isRoot(path)) return { kind: "system", what: "the whole file system" };
  const temp = tempFolderOf(key, line.scope);
  if (key === temp && contents === "some") return undefined;
  if (reaches(home)) return { kind: "home", what: "the user's home folder" };
  if (reaches(project)) return { kind: "project", what: "the whole project" };
  if (basename(key) === ".git" && !isThrowaway(path, line)) {
    return { kind: "history", what: "the repository's history, branches and stashes" };
  }
  const isPersonal = spellingsOf(home)
    .some((own) => isWithin(own, key) && PERSONAL.test(key.slice(own.length + 1)));
  if (isPersonal) return { kind: "personal", what: "the user's own files" };
  const isOwn = [project, home].some((folder) => !isRoot(folder) && holds(folder, key));
  if (isOwn || (temp && (key !== temp || contents)) || REFETCHED.test(key)) return undefined;
  const isSystem = temp || SYSTEM_TREE.test(key) || SYSTEM_TOP.test(key);
  if (!isSystem) return undefined;
  return ADD_ON.test(key)
    ? { kind: "system", what: "an installed program or its data", level: "ask" }
    : { kind: "system", what: "part of the system" };
}
