// Git, run so that all it writes lands in a folder of ours and the repository stays as it was.
import {
  listDirectory,
  makePrivateDirectory,
  modifiedAt,
  remove,
  stat,
} from "../platform/files.ts";
import { git, gitOutput } from "../platform/git.ts";
import { join, resolve } from "../platform/paths.ts";
import { clip } from "../platform/text.ts";
import { cacheFolder } from "../state/caches.ts";

const GIT_TIMEOUT_MS = 30_000;
const HOUR_MS = 3_600_000;
const OBJECT_LIFE_MS = 72 * HOUR_MS;
const MAX_OBJECT_BYTES = 512 << 20;
const SETTINGS = [
  "core.splitIndex=false",
  "core.untrackedCache=false",
  "index.sparse=false",
  "core.hooksPath=/dev/null",
  "core.safecrlf=false",
  "core.ignoreStat=false",
  "core.looseCompression=1",
  "core.fsync=none",
  "log.showSignature=false",
];

/** Resolves to what git printed, and throws if it failed. */
export type Git = (
  args: readonly string[],
  options?: { readonly index?: string; readonly stdin?: string },
) => Promise<string>;

/** One working tree, and the folder that holds its snapshots. */
export interface Store {
  readonly root: string;
  readonly folder: string;
  readonly gitFolder: string;
  readonly userIndex: string;
  readonly userObjects: string;
  /** Undefined before the first commit. */
  readonly head: string | undefined;
  /** Reads the repository's commits as well as the store's trees. */
  readonly git: Git;
}

export const joinNul = (items: readonly string[]): string => items.map((x) => `${x}\0`).join("");

export function storeFolder(
  caches: string,
  root: string,
  kind: "gate" | "folder" = "gate",
): string {
  const folder = cacheFolder(caches, kind, root);
  for (const child of ["objects", "drafts", "indexes"]) makePrivateDirectory(join(folder, child));
  return folder;
}

/** Throws when git does not take `root` for a working tree. No git outlasts `deadline`. */
export async function openStore(
  caches: string,
  root: string,
  deadline: number = Infinity,
): Promise<Store> {
  const paths = ["--git-dir", "--git-path", "index", "--git-path", "objects"];
  const [located, filters] = await Promise.all([
    git(root, ["rev-parse", ...paths, "--is-inside-work-tree", "--verify", "--quiet", "HEAD"]),
    gitOutput(root, ["config", "--name-only", "--get-regexp", "^filter\\."]),
  ]);
  const lines = located.kind === "exited" ? located.stdout.split(/\r?\n/) : [];
  const [gitFolder, index, objects, inside, head] = lines;
  if (inside !== "true") throw new Error("git is missing or cannot read this repository");

  const place = { root, folder: storeFolder(caches, root), userObjects: resolve(root, objects) };
  return {
    ...place,
    gitFolder: resolve(root, gitFolder),
    userIndex: resolve(root, index),
    head: head || undefined,
    git: gitWritingTo(place, withoutFilters(filters ?? ""), deadline),
  };
}

/** Git that reads the repository's objects, and writes new ones to the store. */
export function gitWritingTo(
  { root, folder, userObjects }: Pick<Store, "root" | "folder" | "userObjects">,
  flags: readonly string[],
  deadline: number,
  moreObjects: readonly string[] = [],
): Git {
  const borrowed = [userObjects, ...moreObjects].map((path) => JSON.stringify(path));
  const env = {
    GIT_OBJECT_DIRECTORY: join(folder, "objects"),
    // Quoted, since a path may hold the character that separates the items of this list.
    GIT_ALTERNATE_OBJECT_DIRECTORIES: borrowed.join(folder[0] === "/" ? ":" : ";"),
  };
  return async (args, { index, stdin } = {}) => {
    const result = await git(root, [...SETTINGS.flatMap((it) => ["-c", it]), ...flags, ...args], {
      env: index ? { ...env, GIT_INDEX_FILE: index } : env,
      stdin,
      timeoutMs: Math.max(1, Math.min(GIT_TIMEOUT_MS, deadline - Date.now())),
      maxOutputBytes: 256 << 20,
    });
    if (result.kind !== "exited") throw new Error(`git ${result.problem}`);
    if (result.code === 0) return result.stdout;
    const cause = result.stderr.trim().split("\n").at(-1) ?? "";
    throw new Error(`git failed (${clip(index ? cause.replace(index, "index") : cause, 200)})`);
  };
}

/** Filters such as LFS's run programs and write into `.git`. */
function withoutFilters(keys: string): string[] {
  const names = new Set(keys.split("\n").filter(Boolean).map((key) => key.replace(/\.\w+$/, "")));
  return [...names].flatMap((name) =>
    ["clean=", "smudge=", "process=", "required=false"].flatMap((it) => ["-c", `${name}.${it}`])
  );
}

let drafts = 0;

/** Lends a path that no other process uses, so that snapshots need no lock. */
export async function withDraft<T>(
  { folder }: Pick<Store, "folder">,
  use: (path: string) => Promise<T>,
): Promise<T> {
  const path = join(folder, "drafts", `${Deno.pid}-${Date.now()}-${drafts++}`);
  try {
    return await use(path);
  } finally {
    remove(path);
  }
}

/**
 * Drops what killed runs left, and objects that no recent snapshot holds: git renews the time of
 * each object that it is asked to write again.
 */
export function pruneStore({ folder }: Store, now: number = Date.now()): void {
  const marker = join(folder, "pruned");
  if (now - modifiedAt(marker) < HOUR_MS) return;
  Deno.writeTextFileSync(marker, "");
  for (const { path, time } of entriesOf(join(folder, "drafts"))) {
    if (now - time > HOUR_MS) remove(path);
  }
  for (const { path, time } of entriesOf(join(folder, "indexes"))) {
    if (now - time > OBJECT_LIFE_MS) remove(path);
  }
  const objects = entriesOf(join(folder, "objects")).flatMap(({ path }) => entriesOf(path));
  let bytes = 0;
  for (const { path, time, size } of objects.sort((a, b) => b.time - a.time)) {
    bytes += size;
    if (now - time > (bytes > MAX_OBJECT_BYTES ? HOUR_MS : OBJECT_LIFE_MS)) remove(path);
  }
}

export function entriesOf(folder: string): { path: string; time: number; size: number }[] {
  return listDirectory(folder).map(({ name }) => {
    const path = join(folder, name);
    const info = stat(path);
    return { path, time: info?.mtime?.getTime() ?? 0, size: info?.size ?? 0 };
  });
}
