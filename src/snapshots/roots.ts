// The working trees that a session may change, each with its snapshot.
import { makePrivateDirectory, readText, realPath, remove } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { join, normalize } from "../platform/paths.ts";
import { repositoryRoot } from "../platform/repository.ts";
import { describeError } from "../platform/text.ts";
import { cachesFolder } from "../state/home.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";
import { capture } from "./capture.ts";
import { openStore, type Store, storeFolder } from "./store.ts";

const MAX_ROOTS = 100;
const SIDE_BY_SIDE = 6;

/** A working tree as it is now. */
export interface Present {
  readonly root: string;
  readonly store: Store;
  readonly now: Snapshot;
}

export type Look = Present | { readonly root: string; readonly problem: string };

/** The distinct repositories that hold `paths`. */
export function rootsOf(paths: readonly string[]): string[] {
  return [...new Set([...new Set(paths)].flatMap((path) => repositoryRoot(realPath(path)) ?? []))];
}

/** Drops the temp path from the error, so a repeated failure warns only once. */
export const causeOf = (error: unknown): string => describeError(error).split(" (os error ")[0];

/** Throws when git cannot take a snapshot. */
export async function presentOf(machine: Machine, root: string, deadline?: number) {
  const store = await openStore(usableCaches(machine), root, deadline);
  return { root, store, now: await takeSnapshot(store, deadline) } satisfies Present;
}

export const lookAt = (machine: Machine, root: string, deadline?: number): Promise<Look> =>
  presentOf(machine, root, deadline).catch((error) => ({ root, problem: causeOf(error) }));

/** The files alone, which is quicker than a whole snapshot. Throws when git cannot take them. */
export async function treeNow(caches: string, root: string, deadline: number): Promise<string> {
  const place = { root, folder: storeFolder(caches, root) };
  return (await capture(place, () => openStore(caches, root, deadline), deadline)).tree;
}

export const nestedIn = (look: Look): string[] =>
  "now" in look ? look.now.nested.map((path) => join(look.root, path)) : [];

/** Snapshots `roots` and the repositories nested in them. */
export async function lookAtAll(machine: Machine, roots: readonly string[], deadline?: number) {
  const found = new Set(roots);
  const looks: Look[] = [];
  while (looks.length < Math.min(found.size, MAX_ROOTS)) {
    const next = [...found].slice(looks.length, looks.length + SIDE_BY_SIDE);
    for (const look of await Promise.all(next.map((root) => lookAt(machine, root, deadline)))) {
      looks.push(look);
      for (const root of nestedIn(look)) if (!isLinkedWorktree(root)) found.add(root);
    }
  }
  return looks;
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
