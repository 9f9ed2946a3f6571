import { areUint8ArraysEqual } from "uint8array-extras";
import { remove, writeAtomic } from "../platform/files.ts";
import { git } from "../platform/git.ts";
import { join } from "../platform/paths.ts";

/**
 * `onto`, with the change from `from` to `to` made in it. Undefined where the two clash, as binary
 * files always do. Nothing is decoded. The work is done in a folder below `scratch`.
 */
export async function mergeBytes(
  scratch: string,
  from: Uint8Array,
  to: Uint8Array,
  onto: Uint8Array,
): Promise<Uint8Array | undefined> {
  if (areUint8ArraysEqual(from, onto)) return to;
  if (areUint8ArraysEqual(from, to) || areUint8ArraysEqual(to, onto)) return onto;
  const folder = join(scratch, `merge-${Deno.pid}`);
  try {
    const files = Object.entries({ onto, from, to });
    for (const [name, bytes] of files) writeAtomic(join(folder, name), bytes);
    const result = await git(folder, ["merge-file", "--quiet", ...files.map(([name]) => name)]);
    const isClean = result.kind === "exited" && result.code === 0;
    return isClean ? Deno.readFileSync(join(folder, "onto")) : undefined;
  } finally {
    remove(folder);
  }
}
