// The life of a worker process. It ends, with its children, as soon as its work is of no more use.
import { exists, writeAtomic } from "../platform/files.ts";
import { acquireLock } from "../platform/lock.ts";
import { endChildren, endChildrenOnSignal } from "../platform/process.ts";
import { sleep } from "../platform/time_limit.ts";
import type { Session } from "../state/session.ts";
import { type JobRequest, requestFile, requestOf } from "./requests.ts";
import { fileOf, noteOf, type Slot } from "./slot.ts";

const LIFE_MS = 15 * 60_000;
const WATCH_MS = 100;
const TAKEOVER_MS = 10_000;
const LOW_PRIORITY = 10;

export class Worker {
  readonly request: JobRequest;
  readonly #session: Session;
  readonly #slots = new Set<Slot>();
  #hasBegun = false;

  /** Takes charge of this process. */
  constructor(request: JobRequest, session: Session, project: string) {
    this.request = request;
    this.#session = session;
    const deadline = Date.now() + LIFE_MS;
    endChildrenOnSignal();
    setInterval(() => {
      const isOfUse = Date.now() < deadline && exists(project) &&
        exists(requestFile(session, request.kind)) && (this.#hasBegun || this.#isWanted()) &&
        [...this.#slots].every((slot) => noteOf(slot).token === request.token);
      if (isOfUse) return;
      endChildren();
      Deno.exit(0);
    }, WATCH_MS);
  }

  #isWanted(): boolean {
    return requestOf(this.#session, this.request.kind, this.request.token) !== undefined;
  }

  /** Resolves if no later request has come in that time. What starts afterwards has low priority. */
  async pause(milliseconds: number): Promise<void> {
    await sleep(milliseconds);
    const { getPriority, setPriority } = await import("node:os");
    if (getPriority() < LOW_PRIORITY) setPriority(LOW_PRIORITY);
  }

  /**
   * Does `work` as the tree's only run of this kind, and ends any run on another `state`. Undefined
   * when a run on the same state is under way, or the request is void. `work` calls `step` with the
   * time that someone who waits should allow it from then on.
   */
  async alone<T>(
    folder: string,
    state: string,
    work: (step: (limitMs: number) => void) => Promise<T>,
  ): Promise<T | undefined> {
    const { kind, token } = this.request;
    const slot = { folder, kind };
    const claim = () => writeAtomic(fileOf(slot, "note"), JSON.stringify({ token, state }));
    const step = (limitMs: number) =>
      writeAtomic(fileOf(slot, "step"), JSON.stringify({ at: Date.now(), limitMs }));
    if (!this.#isWanted()) return undefined;
    const isTwin = noteOf(slot).state === state;
    if (!isTwin) claim();
    const release = await acquireLock(fileOf(slot, "lock"), isTwin ? WATCH_MS : TAKEOVER_MS);
    try {
      if (!release || !this.#isWanted()) return undefined;
      if (isTwin) claim();
      this.#hasBegun = true;
      this.#slots.add(slot);
      step(LIFE_MS);
      return await work(step);
    } finally {
      this.#slots.delete(slot);
      release?.();
    }
  }
}
