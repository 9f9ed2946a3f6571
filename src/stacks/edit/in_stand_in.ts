import { readBytes, remove, writeAtomic } from "../../platform/files.ts";
import { acquireLock } from "../../platform/lock.ts";
import { basename, join } from "../../platform/paths.ts";
import type { Tree } from "../check.ts";
import { Folder, pathIn } from "../folder.ts";
import { ToolFailure } from "../launch.ts";
import { STACKS } from "../stacks.ts";
import { makeStandIn } from "../stand_in.ts";

const WAIT_MS = 15_000;
const JSON_CONFIGS = STACKS.flatMap(({ checkers }) => checkers)
  .flatMap(({ configs = [] }) => configs).filter((name) => /\.jsonc?$/.test(name));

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
    copyConfigs(new Folder(root).folderOf(file), tree.root, file);
    return await work({ ...tree, root });
  } finally {
    remove(root);
    release();
  }
}

/** Biome passes over a nested config that is a link. */
function copyConfigs(start: Folder, liveRoot: string, edited: string): void {
  for (const folder of start.lineage()) {
    for (const name of folder.names) {
      const file = pathIn(folder, name);
      if (file === edited || !JSON_CONFIGS.includes(name)) continue;
      const bytes = readBytes(join(liveRoot, file));
      if (bytes) writeAtomic(join(folder.path, name), bytes);
    }
  }
}
