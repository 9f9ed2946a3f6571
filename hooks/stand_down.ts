// Where an administrator and the user have both registered us, the user's hook gives way. The
// managed one never does, so nothing that a user sets up here can silence it.
import type { Host } from "../src/hosts/host.ts";
import type { ManagedEntry } from "../src/hosts/setup/managed.ts";
import { MANAGED_FLAG, wordsOf } from "../src/hosts/setup/registration.ts";
import { isFile, realPath } from "../src/platform/files.ts";
import type { Machine } from "../src/platform/machine.ts";
import { isWithin, normalize } from "../src/platform/paths.ts";
import { sleep } from "../src/platform/time_limit.ts";
import { readState, type Session, sessionOf, writeState } from "../src/state/session.ts";

/** Hosts start the hooks of one event together. */
const PATIENCE_MS = 2000;
const POLL_MS = 20;

interface Call {
  readonly eventName: unknown;
  readonly sessionId: string;
  /** Whether the managed entry started this process. */
  readonly isManaged: boolean;
}

export async function standsDown(
  { name, managed }: Host,
  { eventName, sessionId, isManaged }: Call,
  machine: Machine,
): Promise<boolean> {
  // Both hooks must look in one folder, wherever the user's copy of the program lies.
  const session = sessionOf({ ...machine, program: undefined }, name, sessionId);
  if (isManaged) {
    if (!readState(session, "managed")) writeState(session, "managed", {});
    return false;
  }
  const entries = await (await managed!.settings()).entries(managed!.folder(machine));
  const rivals = entries.filter((entry) => entry.event === eventName && isRival(entry, machine));
  if (rivals.length === 0) return false;
  const isMarked = rivals.some(({ handler }) => wordsOf(handler).includes(MANAGED_FLAG));
  return !isMarked || await hasManagedRun(session);
}

/**
 * A host may ignore the files: its policy comes from a server, or the session is older than they
 * are. So the managed hook has to show itself, and is waited for once.
 */
async function hasManagedRun(session: Session): Promise<boolean> {
  const hasRun = () => readState(session, "managed") !== undefined;
  if (hasRun()) return true;
  if (readState(session, "managed-missed")) return false;
  for (const end = Date.now() + PATIENCE_MS; Date.now() <= end;) {
    await sleep(POLL_MS);
    if (hasRun()) return true;
  }
  writeState(session, "managed-missed", {});
  return false;
}

/** Whether the entry starts another process than this one, for every such event. */
function isRival({ handler, matcher }: ManagedEntry, { program: own, home }: Machine): boolean {
  const words = wordsOf(handler);
  const program = normalize(words[0]);
  if ((matcher && matcher !== "*") || "if" in handler || handler.async || !isFile(program)) {
    return false;
  }
  // An entry that was written by hand lacks the flag, and may be what started this process.
  return words.includes(MANAGED_FLAG) ||
    (own !== undefined && isWithin(realPath(home), own) && realPath(own) !== realPath(program));
}
