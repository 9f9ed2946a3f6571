import { exists, remove } from "../../src/platform/files.ts";
import type { Machine } from "../../src/platform/machine.ts";
import { ancestors, join } from "../../src/platform/paths.ts";
import { cachesFolder, journalFolder, sessionsFolder, stateHome } from "../../src/state/home.ts";
import { systemCause } from "../files/changes.ts";
import { type Diagnosis, fault, ok } from "../../src/hosts/setup/diagnosis.ts";

/** Writes a few bytes in each, since a full disk shows in no mode. */
export function examineFolders(machine: Machine): Diagnosis[] {
  for (const folder of [stateHome, journalFolder, sessionsFolder, cachesFolder]) {
    const nearest = [...ancestors(folder(machine))].find(exists) ?? folder(machine);
    const trial = join(nearest, `clawback-doctor-${Deno.pid}`);
    try {
      Deno.writeTextFileSync(trial, "room");
    } catch (error) {
      const message = `${folder(machine)} cannot be written (${systemCause(error)}), ` +
        "so hooks cannot keep their records";
      return [fault(message, "make it a folder that you can write to, or set CLAWBACK_HOME")];
    } finally {
      remove(trial);
    }
  }
  return [ok(`${stateHome(machine)} can be written`)];
}
