// The first release stored secrets that later ones do not. The first run of a later one removes them.
import { exists } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { join } from "../platform/paths.ts";
import { upkeepFolder } from "../state/home.ts";

/** Never throws. Once it is done, it costs a look at one file. */
export async function removeStoredSecretsOnce(machine: Machine): Promise<void> {
  const doneMarker = join(upkeepFolder(machine), "secrets-removed");
  if (exists(doneMarker)) return;
  try {
    await (await import("./steps.ts")).removeStoredSecrets(machine, doneMarker);
  } catch {
    // The state folder cannot be written, which `doctor` reports. The next hook tries again.
  }
}
