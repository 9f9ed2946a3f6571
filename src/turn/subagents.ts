// Which subagents are at work, for a host whose stop does not say. One file each, as their events
// come in parallel.
import { listDirectory, remove, stat } from "../platform/files.ts";
import { asNumber, asString } from "../platform/json.ts";
import { join } from "../platform/paths.ts";
import { fingerprint } from "../platform/text.ts";
import { readState, type Session, writeState } from "../state/session.ts";

// A subagent's stop can be lost, and that must not silence the gate for good.
const MAX_SILENCE_MS = 10 * 60_000;
const MAX_SILENCE_AT_PROMPT_MS = 60_000;

const registerOf = (session: Session): Session => ({ folder: join(session.folder, "subagents") });

export function subagentStarted(
  session: Session,
  id: string,
  transcript: string | undefined,
): void {
  writeState(registerOf(session), fingerprint(id), { at: Date.now(), transcript });
}

export function subagentStopped(session: Session, id: string): void {
  remove(join(registerOf(session).folder, `${fingerprint(id)}.json`));
}

export function forgetSubagents(session: Session): void {
  remove(registerOf(session).folder);
}

/** At a person's prompt, only a subagent whose transcript still grows is believed to be at work. */
export function forgetSilentSubagents(
  session: Session,
  parentTranscript: string | undefined,
): void {
  for (const { file, transcript, wroteAt } of subagentsOf(session)) {
    const isAlive = transcript !== parentTranscript &&
      Date.now() - wroteAt < MAX_SILENCE_AT_PROMPT_MS;
    if (!isAlive) remove(file);
  }
}

export function hasRunningSubagents(session: Session, now: number = Date.now()): boolean {
  return subagentsOf(session).some(({ at, wroteAt }) =>
    now - Math.max(at, wroteAt) < MAX_SILENCE_MS
  );
}

function subagentsOf(session: Session) {
  const register = registerOf(session);
  return listDirectory(register.folder).map(({ name }) => {
    const stored = readState(register, name.replace(/\.json$/, ""));
    const transcript = asString(stored?.transcript);
    const wroteAt = (transcript && stat(transcript)?.mtime?.getTime()) || 0;
    return {
      file: join(register.folder, name),
      at: asNumber(stored?.at) ?? 0,
      transcript,
      wroteAt,
    };
  });
}
