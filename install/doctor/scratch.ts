import { realPath, remove } from "../../src/platform/files.ts";
import { normalize } from "../../src/platform/paths.ts";
import { systemCause } from "../files/changes.ts";
import { type Finding, note } from "./finding.ts";

/** Gives an examination a folder of its own, so that it leaves no mark anywhere. */
export async function inScratchFolder(
  subject: string,
  examine: (folder: string) => Promise<Finding[]>,
): Promise<Finding[]> {
  let folder: string | undefined;
  try {
    folder = realPath(normalize(Deno.makeTempDirSync({ prefix: "clawback-doctor-" })));
    return await examine(folder);
  } catch (error) {
    const message = `${subject} could not be tried: ${systemCause(error)}`;
    return [note(message, "see that the temporary folder can be written")];
  } finally {
    if (folder) remove(folder);
  }
}
