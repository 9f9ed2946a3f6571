import { inFolderOf, readObject, writeAtomic } from "../platform/files.ts";
import { type JsonObject } from "../platform/json.ts";
import type { Machine } from "../platform/machine.ts";
import { join } from "../platform/paths.ts";
import { fingerprint } from "../platform/text.ts";
import { sessionsFolder } from "./home.ts";

const FORMAT = 1;

/** One agent session's own folder of small files. Its subagents share it. */
export interface Session {
  readonly folder: string;
}

/** The id comes from the host and may look like a path, so it never names the folder as it is. */
export function sessionOf(machine: Machine, host: string, id: string): Session {
  const readable = id.slice(0, 36).replace(/[^A-Za-z0-9-]/g, "_");
  return { folder: join(sessionsFolder(machine), `${host}-${readable}-${fingerprint(id)}`) };
}

/** Undefined when the state is absent, damaged or of another format. */
export function readState(session: Session, name: string): JsonObject | undefined {
  const stored = readObject(join(session.folder, `${name}.json`));
  return stored.v === FORMAT ? stored : undefined;
}

/** False when it could not be stored: the caller must then not count on remembering. */
export function writeState(session: Session, name: string, state: object): boolean {
  try {
    writeAtomic(join(session.folder, `${name}.json`), JSON.stringify({ ...state, v: FORMAT }));
    return true;
  } catch {
    return false;
  }
}

/** True once per session and cause. With nowhere to remember, it is always true. */
export function isFirstTime(session: Session, cause: string): boolean {
  const path = join(session.folder, "told", fingerprint(cause));
  try {
    inFolderOf(path, () => Deno.openSync(path, { write: true, createNew: true }).close());
    return true;
  } catch (error) {
    return !(error instanceof Deno.errors.AlreadyExists);
  }
}
