import { systemCause } from "../files/changes.ts";
import { inScratchFolder } from "../files/scratch.ts";
import { type Diagnosis, note } from "../../src/hosts/setup/diagnosis.ts";

/** Gives an examination a folder of its own, so that it leaves no mark anywhere. */
export function tryInScratch(
  subject: string,
  examine: (folder: string) => Promise<Diagnosis[]>,
): Promise<Diagnosis[]> {
  return inScratchFolder(examine).catch((error) => {
    const message = `${subject} could not be tried: ${systemCause(error)}`;
    return [note(message, "see that the temporary folder can be written")];
  });
}
