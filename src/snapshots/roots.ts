// The working trees that a session may change, each with its snapshot.
import { exists, makePrivateDirectory, readText, realPath, remove } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { join, normalize } from "../platform/paths.ts";
import { repositoryRoot } from "../platform/repository.ts";
import { describeError } from "../platform/text.ts";
import { cachesFolder } from "../state/home.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";
import { openStore, type Store } from "./store.ts";

const MAX_ROOTS = 12;

export type Look =
  | { readonly root: string; readonly store: Store; readonly now: Snapshot }
  | { readonly root: string; readonly problem: string };

/** The distinct repositories that hold `paths`. */
export function rootsOf(paths: readonly string[]): string[] {
  return [...new Set([...new Set(paths)].flatMap((path) => repositoryRoot(realPath(path)) ?? []))];
}

/** Less the names of our passing files, which would make each failure read as a new one. */
export const causeOf = (error: unknown): string => describeError(error).split(" (os error ")[0];

export async function lookAt(caches: string, root: string, deadline?: number): Promise<Look> {
  try {
    const store = await openStore(caches, root, deadline);
    if (!store) return { root, problem: "git is missing or cannot read this repository" };
    return { root, store, now: await takeSnapshot(store) };
  } catch (error) {
    return { root, problem: causeOf(error) };
  }
}

/** Snapshots `roots` and the repositories nested in them. */
export async function lookAtAll(
  caches: string,
  roots: readonly string[],
  deadline?: number,
): Promise<Look[]> {
  const look = (paths: readonly string[]) =>
    Promise.all(paths.map((root) => lookAt(caches, root, deadline)));
  const outer = await look([...new Set(roots)].slice(0, MAX_ROOTS));
  const nested = outer.flatMap((it) =>
    "now" in it ? it.now.nested.map((path) => join(it.root, path)) : []
  )
    .filter((root) =>
      !roots.includes(root) && exists(join(root, ".git")) && !isLinkedWorktree(root)
    );
  return [...outer, ...await look(nested.slice(0, MAX_ROOTS - outer.length))];
}

/** One that lies in the project is another session's, unless this session's record leads there. */
function isLinkedWorktree(root: string): boolean {
  return /[/\\]worktrees[/\\][^/\\]+$/.test(readText(join(root, ".git"), 4096) ?? "");
}

let standIn: string | undefined;

/** The folder of caches, or when that cannot be written, one that lasts as long as this process. */
export function usableCaches(machine: Machine): string {
  const folder = cachesFolder(machine);
  const probe = join(folder, `probe-${Deno.pid}`);
  try {
    makePrivateDirectory(folder);
    Deno.writeTextFileSync(probe, "room");
    return realPath(folder);
  } catch {
    if (standIn) return standIn;
    const made = standIn = realPath(normalize(Deno.makeTempDirSync({ prefix: "clawback-" })));
    addEventListener("unload", () => remove(made));
    return made;
  } finally {
    remove(probe);
  }
}
