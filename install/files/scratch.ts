import { realPath, remove } from "../../src/platform/files.ts";
import { normalize } from "../../src/platform/paths.ts";

/** A private folder that is gone afterwards, with any key that was written there. */
export async function inScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = realPath(normalize(Deno.makeTempDirSync({ prefix: "clawback-" })));
  try {
    return await work(folder);
  } finally {
    remove(folder);
  }
}
