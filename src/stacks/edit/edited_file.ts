import type { FileChange } from "../../hosts/event.ts";
import { realPath } from "../../platform/files.ts";
import { git } from "../../platform/git.ts";
import { once } from "../../platform/once.ts";
import { ancestors, basename, dirname, isRoot, isWithin, relative } from "../../platform/paths.ts";
import { repositoryRoot } from "../../platform/repository.ts";
import { cacheFolder } from "../../state/caches.ts";
import { cachesFolder } from "../../state/home.ts";
import type { ToolScope, Tree } from "../check.ts";
import { projectsOf } from "../detect.ts";
import { Folder } from "../folder.ts";
import { isMadeElsewhere } from "../own_code.ts";
import { exactText, withPlainEnds } from "./exact_text.ts";

const GENERATED = "linguist-generated";

export interface EditedFile {
  /** Absolute, with links followed. */
  readonly path: string;
  /** The same, from the root of its tree. */
  readonly file: string;
  readonly folder: Folder;
  readonly tree: Tree;
  /** As the edit left it, to the byte. */
  readonly text: string;
  earlier(): Promise<EarlierText>;
  /** Whether git ignores it, or its attributes call it generated. */
  isIgnored(): Promise<boolean>;
}

/** The file before the edit. */
export interface EarlierText {
  /** From the host, or else git's copy. Empty for a new file. */
  readonly text: string;
  /** Set when the edit, applied to `text`, does not give the file. */
  readonly isGuess?: boolean;
}

/** Undefined for a file that no tool should touch. */
export function editedFileOf(change: FileChange, scope: ToolScope): EditedFile | undefined {
  const path = realPath(change.path);
  const text = change.operation === "write" ? exactText(path) : undefined;
  const repository = repositoryRoot(dirname(path));
  const root = repository ?? rootWithoutGit(dirname(path), scope);
  if (text === undefined || !root) return undefined;
  const file = relative(root, path);
  const folder = new Folder(root).folderOf(path);
  if (isMadeElsewhere(file, text, folder)) return undefined;

  const ask = async (...args: string[]) => {
    const result = repository ? await git(dirname(path), args) : undefined;
    return result?.kind === "exited" && result.code === 0 ? result.stdout : undefined;
  };
  const name = `./${basename(path)}`;
  const isMarkedGenerated = async () =>
    folder.lineage().some((each) => each.text(".gitattributes").includes(GENERATED)) &&
    /: (set|true)\s*$/.test(await ask("check-attr", GENERATED, "--", name) ?? "");
  const earlier = async (): Promise<EarlierText> => {
    const told = change.original?.(text.replace(/^\ufeff/, ""));
    if (told !== undefined) return { text: told };
    const kept = await ask("cat-file", "blob", `:${name}`) ?? "";
    const replayed = withPlainEnds(change.rewrite?.(kept) ?? "");
    return { text: kept, isGuess: change.script !== undefined && replayed !== withPlainEnds(text) };
  };
  // Made only when a tool needs it.
  const cache = once(() => cacheFolder(cachesFolder(scope.machine), "edits", root));
  return {
    path,
    file,
    folder,
    tree: {
      root,
      liveRoot: root,
      get cacheFolder() {
        return cache();
      },
    },
    text,
    earlier: once(earlier),
    isIgnored: async () =>
      await ask("check-ignore", "-q", "--", name) !== undefined || await isMarkedGenerated(),
  };
}

/** The session's folder or the nearest project, whichever is wider. A home folder is no project. */
function rootWithoutGit(folder: string, { project, machine }: ToolScope): string | undefined {
  const session = realPath(project);
  const nearest = [...ancestors(folder)]
    .find((path) =>
      !isRoot(path) && path !== machine.home && projectsOf(new Folder(path)).length > 0
    );
  return isWithin(session, nearest ?? folder) && !isRoot(session) ? session : nearest;
}
