// Git, run so that all it writes lands in a folder of ours and the repository stays as it was.
import { listDirectory, makePrivateDirectory, remove, stat } from "../platform/files.ts";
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
  "core.hooksPath=/dev/null",
  "core.safecrlf=false",
  "core.ignoreStat=false",
  "core.looseCompression=1",
  "core.fsync=none",
  "log.showSignature=false",
];

/** One working tree, and the folder in which the gate keeps what it knows about it. */
export interface Store {
  readonly root: string;
  readonly folder: string;
  readonly gitFolder: string;
  readonly userIndex: string;
  readonly userObjects: string;
  /** Undefined before the first commit. */
  readonly head: string | undefined;
  /** Resolves to what git printed, and throws if it failed. */
  git(args: readonly string[], options?: GitCall): Promise<string>;
}

interface GitCall {
  readonly index?: string;
  readonly stdin?: string;
}

export const splitNul = (output: string): string[] => output.split("\0").filter(Boolean);
export const joinNul = (items: readonly string[]): string => items.map((x) => `${x}\0`).join("");

export function gateFolder(caches: string, root: string): string {
  const folder = cacheFolder(caches, "gate", root);
  for (const child of ["objects", "drafts"]) makePrivateDirectory(join(folder, child));
  return folder;
}

/** Undefined when git is missing, or does not take `root` for a working tree. No git outlasts `deadline`. */
export async function openStore(
  caches: string,
  root: string,
  deadline: number = Infinity,
): Promise<Store | undefined> {
  const paths = ["--git-dir", "--git-path", "index", "--git-path", "objects"];
  const [located, filters] = await Promise.all([
    git(root, ["rev-parse", ...paths, "--is-inside-work-tree", "--verify", "--quiet", "HEAD"]),
    gitOutput(root, ["config", "--name-only", "--get-regexp", "^filter\\."]),
  ]);
  if (located.kind !== "exited") return undefined;
  const [gitFolder, index, objects, inside, head] = located.stdout.split(/\r?\n/);
  if (inside !== "true") return undefined;

  const folder = gateFolder(caches, root);
  const settings = [...SETTINGS, ...withoutFilters(filters ?? "")].flatMap((item) => ["-c", item]);
  const env = {
    GIT_OBJECT_DIRECTORY: join(folder, "objects"),
    // Quoted, since a path may hold the character that separates the items of this list.
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(resolve(root, objects)),
  };
  return {
    root,
    folder,
    gitFolder: resolve(root, gitFolder),
    userIndex: resolve(root, index),
    userObjects: resolve(root, objects),
    head: head || undefined,
    async git(args, { index, stdin } = {}) {
      const result = await git(root, [...settings, ...args], {
        env: index ? { ...env, GIT_INDEX_FILE: index } : env,
        stdin,
        timeoutMs: Math.max(1, Math.min(GIT_TIMEOUT_MS, deadline - Date.now())),
        maxOutputBytes: 256 << 20,
      });
      if (result.kind !== "exited") throw new Error(`git ${result.problem}`);
      if (result.code === 0) return result.stdout;
      const cause = result.stderr.trim().split("\n").at(-1) ?? "";
      throw new Error(`git failed (${clip(index ? cause.replace(index, "index") : cause, 200)})`);
    },
  };
}

/** Filters such as LFS's run programs and write into `.git`. */
function withoutFilters(keys: string): string[] {
  const names = new Set(keys.split("\n").filter(Boolean).map((key) => key.replace(/\.\w+$/, "")));
  return [...names].flatMap((name) =>
    ["clean=", "smudge=", "process=", "required=false"].map((setting) => `${name}.${setting}`)
  );
}

let drafts = 0;

/** Lends a path that no other process uses, so that snapshots need no lock. */
export async function withDraft<T>(store: Store, use: (path: string) => Promise<T>): Promise<T> {
  const path = join(store.folder, "drafts", `${Deno.pid}-${Date.now()}-${drafts++}`);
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
  if (now - (stat(marker)?.mtime?.getTime() ?? 0) < HOUR_MS) return;
  Deno.writeTextFileSync(marker, "");
  for (const { path, time } of entriesOf(join(folder, "drafts"))) {
    if (now - time > HOUR_MS) remove(path);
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
