// Which subagents are at work, for a host whose stop does not say. One file each, as their events
// come in parallel.
import type { EventOf } from "../hosts/event.ts";
import { listDirectory, remove, stat } from "../platform/files.ts";
import { asNumber, asString } from "../platform/json.ts";
import { join } from "../platform/paths.ts";
import { fingerprint } from "../platform/text.ts";
import { readState, type Session, writeState } from "../state/session.ts";

// A subagent's stop can be lost, and that must not silence the gate for good.
const MAX_SILENCE_MS = 10 * 60_000;
const MAX_SILENCE_AT_PROMPT_MS = 60_000;

export class Subagents {
  readonly #register: Session;

  constructor(session: Session) {
    this.#register = { folder: join(session.folder, "subagents") };
  }

  started(id: string, transcript: string | undefined): void {
    writeState(this.#register, fingerprint(id), { at: Date.now(), transcript });
  }

  stopped(id: string): void {
    remove(join(this.#register.folder, `${fingerprint(id)}.json`));
  }

  forgetAll(): void {
    remove(this.#register.folder);
  }

  /** At a person's prompt, only a subagent whose transcript still grows is believed to be at work. */
  forgetSilent(parentTranscript: string | undefined): void {
    for (const { file, transcript, wroteAt } of this.#all()) {
      const isAlive = transcript !== parentTranscript &&
        Date.now() - wroteAt < MAX_SILENCE_AT_PROMPT_MS;
      if (!isAlive) remove(file);
    }
  }

  areRunningAt(stop: Pick<EventOf<"stop">, "subagentsRunning">, now: number = Date.now()): boolean {
    return stop.subagentsRunning ??
      this.#all().some(({ at, wroteAt }) => now - Math.max(at, wroteAt) < MAX_SILENCE_MS);
  }

  #all() {
    return listDirectory(this.#register.folder).map(({ name }) => {
      const stored = readState(this.#register, name.replace(/\.json$/, ""));
      const transcript = asString(stored?.transcript);
      const wroteAt = (transcript && stat(transcript)?.mtime?.getTime()) || 0;
      const file = join(this.#register.folder, name);
      return { file, at: asNumber(stored?.at) ?? 0, transcript, wroteAt };
    });
  }
}
