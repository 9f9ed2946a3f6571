// A git object does not know its file's name. So of the old objects only those stay that a stored
// turn still needs, once its trees have been made anew without their secret files.
import {
  listDirectory,
  modifiedAt,
  readObject,
  readText,
  remove,
  writeAtomic,
} from "../platform/files.ts";
import { gitOutput, splitNul } from "../platform/git.ts";
import { asObject, asStrings } from "../platform/json.ts";
import { join, resolve } from "../platform/paths.ts";
import { fingerprint } from "../platform/text.ts";
import { isSecretFile } from "../secrets/secret_files.ts";

/** For one working tree. An older turn is judged as one whose snapshot has expired. */
const MAX_TREES = 24;
const MAX_LIST_BYTES = 256 << 20;

export interface StoredTurn {
  readonly file: string;
  readonly root: string;
  readonly trees: readonly string[];
}

type Git = (args: readonly string[], stdin?: string) => Promise<string | undefined>;

const pathIn = (row: string): string => row.slice(row.indexOf("\t") + 1);
const childrenOf = (folder: string) => listDirectory(folder).map(({ name }) => join(folder, name));

/** Newest first, and once for each of a turn's working trees. */
export function storedTurns(sessions: readonly string[]): StoredTurn[] {
  const files = sessions.map((folder) => join(folder, "turn.json"));
  return files.sort((a, b) => modifiedAt(b) - modifiedAt(a)).flatMap((file) =>
    Object.entries(asObject(readObject(file).baselines)).map(([root, value]) => {
      const { tree, seen } = asObject(value);
      const trees = asStrings([tree, asObject(seen).tree]);
      return { file, root, trees: trees.filter((id) => /^[0-9a-f]{40,64}$/.test(id)) };
    })
  );
}

export async function removeSecretObjects(
  folder: string,
  allTurns: readonly StoredTurn[],
  before: number,
): Promise<void> {
  const objects = join(folder, "objects");
  const old = childrenOf(objects).flatMap(childrenOf).filter((file) => modifiedAt(file) <= before);
  const turns = allTurns.filter(({ root }) => folder.endsWith(fingerprint(root)));
  const needed = new Set<string>();
  const git = old.length > 0 && turns.length > 0 && await gitOn(folder, turns[0].root);
  if (git) {
    for (const tree of [...new Set(turns.flatMap(({ trees }) => trees))].slice(0, MAX_TREES)) {
      const clean = await withoutSecrets(tree, turns[0].root, git, needed);
      if (!clean || clean === tree) continue;
      for (const { file } of turns.filter(({ trees }) => trees.includes(tree))) {
        const text = readText(file);
        if (text) writeAtomic(file, text.replaceAll(tree, clean));
      }
    }
    if (old.some((file) => file.endsWith(".pack"))) {
      const ids = [...needed].map((id) => `${id}\n`).join("");
      const prefix = join(objects, "pack/pack");
      const pack = await git(["pack-objects", "--quiet", "--local", prefix], ids);
      // With nothing to leave out, it has the name of the old pack.
      for (const ending of ["pack", "idx"]) needed.add(`packpack-${pack}.${ending}`);
    }
  }
  for (const file of old) {
    const id = file.slice(objects.length).replaceAll("/", "");
    if (!needed.has(id) && modifiedAt(file) <= before) remove(file);
  }
  // The store's own index may name an object that is now gone.
  if (old.length > 0) remove(join(folder, "index.json"));
  for (const draft of childrenOf(join(folder, "drafts"))) {
    if (modifiedAt(draft) <= before) remove(draft);
  }
}

/** Git with our objects before the repository's, and an index of its own. */
async function gitOn(folder: string, root: string): Promise<Git | undefined> {
  const usersObjects = await gitOutput(root, ["rev-parse", "--git-path", "objects"]);
  if (usersObjects === undefined) return undefined;
  const env = {
    GIT_OBJECT_DIRECTORY: join(folder, "objects"),
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(resolve(root, usersObjects)),
    GIT_INDEX_FILE: join(folder, "drafts/upgrade"),
  };
  const settings = ["-c", "core.splitIndex=false", "-c", "core.hooksPath=/dev/null"];
  return (args, stdin) =>
    gitOutput(root, [...settings, ...args], { env, stdin, maxOutputBytes: MAX_LIST_BYTES });
}

/**
 * The tree as a snapshot would be today, where a secret file has the entry of the user's index or
 * none. Adds its objects to `needed`. Undefined when it can no longer be read.
 */
async function withoutSecrets(
  tree: string,
  root: string,
  git: Git,
  needed: Set<string>,
): Promise<string | undefined> {
  const list = async (id: string) =>
    (await git(["ls-tree", "-r", "-t", "-z", id]))?.split("\0").filter(Boolean).map((row) => {
      const [, type, id] = row.split(/[ \t]/, 3);
      return { type, id, path: pathIn(row) };
    });
  let entries = await list(tree);
  const secret =
    entries?.filter(({ type, path }) =>
      type === "blob" && isSecretFile(`${root}/${path}`, false)
    ) ?? [];
  let clean: string | undefined = tree;
  if (secret.length > 0) {
    const listed = await gitOutput(root, ["ls-files", "--stage", "-z"], {
      maxOutputBytes: MAX_LIST_BYTES,
    });
    const staged = splitNul(listed).filter((row) => row.includes(" 0\t"));
    const byPath = new Map(staged.map((row) => [pathIn(row), row]));
    const rows = secret.map(({ path }) =>
      `${byPath.get(path) ?? `0 ${"0".repeat(tree.length)}\t${path}`}\0`
    );
    const isEdited = await git(["read-tree", "--no-sparse-checkout", tree]) !== undefined &&
      await git(["update-index", "-z", "--index-info"], rows.join("")) !== undefined;
    clean = isEdited ? await git(["write-tree", "--missing-ok"]) : undefined;
    entries = clean ? await list(clean) : undefined;
  }
  if (!clean || !entries) return undefined;
  // Where the user has since staged a secret file, the repository has its object.
  const secretPaths = new Set(secret.map(({ path }) => path));
  for (const { id, path } of entries) if (!secretPaths.has(path)) needed.add(id);
  needed.add(clean);
  return clean;
}
