// The folders under `undo/` in the state folder.
import { listDirectory } from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { join } from "../platform/paths.ts";
import { fingerprint } from "../platform/text.ts";
import { undoFolder } from "../state/home.ts";
import type { Session } from "../state/session.ts";

type Part = "restore-points" | "watches" | "mirrors" | "notices" | "undo.lock";

export const placeOf = (machine: Machine, part: Part): string => join(undoFolder(machine), part);

/** Of a session's turn, or of one of its calls. */
export function watchFile(machine: Machine, { folder }: Session, call?: string): string {
  const name = `${fingerprint(folder)}-${call === undefined ? "turn" : fingerprint(call)}.json`;
  return join(placeOf(machine, "watches"), name);
}

/** Of one session or of all, those of calls before those of turns. */
export function watchFiles(machine: Machine, session?: Session): string[] {
  const [folder, prefix] = [
    placeOf(machine, "watches"),
    session ? fingerprint(session.folder) : "",
  ];
  return listDirectory(folder).filter(({ name }) =>
    name.startsWith(prefix) && name.endsWith(".json")
  )
    .map(({ name }) => join(folder, name)).sort();
}
