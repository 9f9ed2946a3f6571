// Each working tree has its own folders under `caches/`.
import { exists, makePrivateDirectory, readText, writeAtomic } from "../platform/files.ts";
import { basename, join } from "../platform/paths.ts";
import { fingerprint } from "../platform/text.ts";

const ROOT_NOTE = "root";

/** Makes the folder, and notes whose it is and that it is in use, by which it is later pruned. */
export function cacheFolder(caches: string, kind: "gate" | "edits", root: string): string {
  const name = basename(root).slice(0, 24).replace(/[^\w-]/g, "_");
  const folder = join(caches, `${kind}-${name}-${fingerprint(root)}`);
  makePrivateDirectory(folder);
  if (!exists(join(folder, ROOT_NOTE))) writeAtomic(join(folder, ROOT_NOTE), root);
  Deno.utimeSync(folder, new Date(), new Date());
  return folder;
}

export function isOfRemovedWorktree(folder: string): boolean {
  const root = readText(join(folder, ROOT_NOTE));
  return root !== undefined && !exists(root);
}
