// Git, run so that all it writes lands in a folder of ours and the repository stays as it was.
import {
  listDirectory,
  makePrivateDirectory,
  modifiedAt,
  remove,
  stat,
} from "../platform/files.ts";
import { git, gitOutput } from "../platform/git.ts";
import { once } from "../platform/once.ts";
import { join, resolve } from "../platform/paths.ts";
import { cacheFolder } from "../state/caches.ts";
import { Git } from "./git.ts";

const GIT_TIMEOUT_MS = 30_000;
const HOUR_MS = 3_600_000;
const OBJECT_LIFE_MS = 72 * HOUR_MS;
const MAX_OBJECT_BYTES = 512 << 20;
const SETTINGS = [
  "core.splitIndex=false",
  "core.untrackedCache=false",
  "index.sparse=false",
  "core.safecrlf=false",
  "core.ignoreStat=false",
  "core.looseCompression=1",
  "core.fsync=none",
  "log.showSignature=false",
].flatMap((setting) => ["-c", setting]);
/** These read no file of the working tree, and so run no filter, but for `ls-files --modified`. */
const RUNS_NO_FILTER = /^(for-each-ref|diff-(tree|index)|ls-(tree|files)|cat-file|log|rev-.*)$/;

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

export type StorePlace = Pick<Store, "root" | "folder">;

export function storeFolder(
  caches: string,
  root: string,
  kind: "gate" | "folder" = "gate",
): string {
  const folder = cacheFolder(caches, kind, root);
  for (const child of ["objects", "indexes"]) makePrivateDirectory(join(folder, child));
  return folder;
}

/** Throws when git does not take `root` for a working tree. No git outlasts `deadline`. */
export async function openStore(
  caches: string,
  root: string,
  deadline: number = Infinity,
): Promise<Store> {
  const paths = ["--git-dir", "--git-path", "index", "--git-path", "objects"];
  const facts = ["--is-inside-work-tree", "--verify", "--quiet", "HEAD"];
  const located = await git(root, ["rev-parse", ...paths, ...facts]);
  const lines = located.kind === "exited" ? located.stdout.split(/\r?\n/) : [];
  const [gitFolder, index, objects, inside, head] = lines;
  if (inside !== "true") throw new Error("git is missing or cannot read this repository");

  const place = { root, folder: storeFolder(caches, root), userObjects: resolve(root, objects) };
  const noFilters = once(() => flagsAgainstFilters(root));
  const flagsFor = (args: readonly string[]) =>
    RUNS_NO_FILTER.test(args[0]) && !args.includes("--modified") ? [] : noFilters();
  return {
    ...place,
    gitFolder: resolve(root, gitFolder),
    userIndex: resolve(root, index),
    head: head || undefined,
    git: gitWritingTo(place, flagsFor, deadline),
  };
}

/** A store that needs no repository: its git folder is its own, and it also reads `objects`. */
export function standAlone(root: string, folder: string, objects: string[], deadline: number) {
  const [gitFolder, [userObjects, ...more]] = [join(folder, "git"), objects];
  const place = { root, folder, userObjects };
  const git = gitWritingTo(
    place,
    [`--git-dir=${gitFolder}`, `--work-tree=${root}`],
    deadline,
    more,
  );
  return { ...place, gitFolder, userIndex: `${gitFolder}/index`, head: undefined, git };
}

/** Git that reads the repository's objects, and writes new ones to the store. */
export function gitWritingTo(
  { root, folder, userObjects }: Pick<Store, "root" | "folder" | "userObjects">,
  flags: readonly string[] | ((args: readonly string[]) => string[] | Promise<string[]>),
  deadline: number,
  moreObjects: readonly string[] = [],
): Git {
  // Quoted, since a path may hold the character that separates the items of this list.
  const borrowed = [userObjects, ...moreObjects].map((path) => JSON.stringify(path));
  return new Git(root, {
    flagsFor: async (args) =>
      SETTINGS.concat(typeof flags === "object" ? flags : await flags(args)),
    env: {
      GIT_OBJECT_DIRECTORY: join(folder, "objects"),
      GIT_ALTERNATE_OBJECT_DIRECTORIES: borrowed.join(Deno.build.os === "windows" ? ";" : ":"),
    },
    timeoutMs: () => Math.max(1, Math.min(GIT_TIMEOUT_MS, deadline - Date.now())),
  });
}

/** Filters such as LFS's run programs and write into `.git`. */
async function flagsAgainstFilters(root: string): Promise<string[]> {
  const keys = await gitOutput(root, ["config", "--name-only", "--get-regexp", "^filter\\."]);
  return [...new Set(keys?.match(/^.+(?=\.\w+$)/gm))].flatMap((name) =>
    ["clean=", "smudge=", "process=", "required=false"].flatMap((it) => ["-c", `${name}.${it}`])
  );
}

let drafts = 0;

/** Lends a path that no other process uses, so that snapshots need no lock. */
export async function withDraft<T>(folder: string, use: (path: string) => Promise<T>): Promise<T> {
  makePrivateDirectory(join(folder, "drafts"));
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

export const pathsIn = (folder: string): string[] =>
  listDirectory(folder).map(({ name }) => join(folder, name));

export function entriesOf(folder: string): { path: string; time: number; size: number }[] {
  return pathsIn(folder).map((path) => {
    const info = stat(path);
    return { path, time: info?.mtime?.getTime() ?? 0, size: info?.size ?? 0 };
  });
}
