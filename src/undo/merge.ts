import { areUint8ArraysEqual } from "uint8array-extras";
import { writeAtomic } from "../platform/files.ts";
import { gitOutput } from "../platform/git.ts";
import { join } from "../platform/paths.ts";
import { withDraft } from "../snapshots/mod.ts";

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
  return await withDraft(scratch, async (folder) => {
    for (const [name, bytes] of Object.entries({ onto, from, to })) {
      writeAtomic(join(folder, name), bytes);
    }
    const isClean =
      await gitOutput(folder, ["merge-file", "--quiet", "onto", "from", "to"]) !== undefined;
    return isClean ? Deno.readFileSync(join(folder, "onto")) : undefined;
  });
}
