import type { FileChange } from "../../hosts/event.ts";
import { readText, realPath } from "../../platform/files.ts";
import { git } from "../../platform/git.ts";
import { once } from "../../platform/once.ts";
import { ancestors, basename, dirname, isRoot, isWithin, relative } from "../../platform/paths.ts";
import { repositoryRoot } from "../../platform/repository.ts";
import type { ToolScope } from "../check.ts";
import { isThirdParty, projectsOf } from "../detect.ts";
import { Folder } from "../folder.ts";
import { isGenerated } from "./generated.ts";

/** Larger files are data or bundles, and would only make the agent wait. */
const MAX_BYTES = 2 << 20;
const GENERATED = "linguist-generated";

export interface EditedFile {
  /** Absolute, with links followed. */
  readonly path: string;
  /** The same, from the root of its tree. */
  readonly file: string;
  readonly folder: Folder;
  /** The text from before the edit, or else git's copy. Empty for a new file. */
  earlierText(): Promise<string>;
  /** Whether git ignores it, or its attributes call it generated. */
  isIgnored(): Promise<boolean>;
}

/** Undefined for a file that no tool should touch. */
export function editedFileOf(change: FileChange, scope: ToolScope): EditedFile | undefined {
  const path = realPath(change.path);
  const text = change.operation === "write" ? readText(path, MAX_BYTES) : undefined;
  const repository = repositoryRoot(dirname(path));
  const root = repository ?? rootWithoutGit(dirname(path), scope);
  if (text === undefined || text.includes("\0") || !root) return undefined;
  const file = relative(root, path);
  const tree = new Folder(root);
  if (isThirdParty(tree, file) || isGenerated(file, text)) return undefined;

  const ask = async (...args: string[]) => {
    const result = repository ? await git(dirname(path), args) : undefined;
    return result?.kind === "exited" && result.code === 0 ? result.stdout : undefined;
  };
  const name = `./${basename(path)}`;
  const folder = tree.at(dirname(path));
  const isMarkedGenerated = async () =>
    folder.lineage().some((each) => each.text(".gitattributes").includes(GENERATED)) &&
    /: (set|true)\s*$/.test(await ask("check-attr", GENERATED, "--", name) ?? "");
  return {
    path,
    file,
    folder,
    earlierText: once(async () =>
      change.original?.(text) ?? await ask("cat-file", "blob", `:${name}`) ?? ""
    ),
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
