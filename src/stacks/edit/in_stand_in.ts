import { remove } from "../../platform/files.ts";
import { acquireLock } from "../../platform/lock.ts";
import { basename, join } from "../../platform/paths.ts";
import type { Tree } from "../check.ts";
import { ToolFailure } from "../launch.ts";
import { makeStandIn } from "../stand_in.ts";

const WAIT_MS = 15_000;

/** Runs `work` on a stand-in for the tree, in which `file` has `text`. */
export async function inStandIn<T>(
  tree: Tree,
  purpose: "earlier" | "format",
  { file, text }: { file: string; text: string },
  work: (standIn: Tree) => Promise<T>,
): Promise<T> {
  // Always at one path, which keeps a compiler's cache of use.
  const root = join(tree.cacheFolder, purpose, basename(tree.root));
  const release = await acquireLock(join(tree.cacheFolder, `${purpose}.lock`), WAIT_MS);
  if (!release) throw new ToolFailure("was busy with another file");
  try {
    makeStandIn(tree.root, root, file, text);
    return await work({ ...tree, root });
  } finally {
    remove(root);
    release();
  }
}
