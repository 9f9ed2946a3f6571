// A tree has one slot for each kind of job. The worker in it holds a lock, and goes on only while a
// note names it. So no process is ever signalled by a stored id, which may have been reused.
import { exists, readObject, remove } from "../platform/files.ts";
import { asNumber, asString } from "../platform/json.ts";
import { acquireLock } from "../platform/lock.ts";
import { join } from "../platform/paths.ts";
import type { JobKind } from "./requests.ts";

const ENDING_MS = 5000;
const SAMPLE_MS = 250;
const MIN_SPARE_CORES = 0.6;
const MAX_STARVED_SAMPLES = 3;

export interface Slot {
  /** The tree's own folder in the caches. */
  readonly folder: string;
  readonly kind: JobKind;
}

export const fileOf = ({ folder, kind }: Slot, part: "lock" | "note" | "step"): string =>
  join(folder, "workers", `${kind}.${part}`);

const read = (slot: Slot, part: "note" | "step") => readObject(fileOf(slot, part));

/** `state` stands for all that the run's results depend on. */
export function noteOf(slot: Slot): { token?: string; state?: string } {
  const { token, state } = read(slot, "note");
  return { token: asString(token), state: asString(state) };
}

async function isFreeWithin(slot: Slot, waitMs: number): Promise<boolean> {
  const release = await acquireLock(fileOf(slot, "lock"), waitMs);
  release?.();
  return release !== undefined;
}

/** Has the slot's worker, if there is one, end with its children. */
export const dismissRun = (slot: Slot): boolean => remove(fileOf(slot, "note"));

/** The same, and waits until it has. */
export async function endRun(slot: Slot): Promise<void> {
  if (dismissRun(slot)) await isFreeWithin(slot, ENDING_MS);
}

/**
 * Waits for a run on `state`. A priority cannot be raised again, so a run that other programs crowd
 * out is ended, as is one on another state. False when the run goes on, having outlasted `waitMs` or
 * the limit of its present step.
 */
export async function joinRun(
  slot: Slot,
  state: string,
  waitMs: number,
  startMeter: typeof meterOfSpareCores = meterOfSpareCores,
): Promise<boolean> {
  if (!exists(fileOf(slot, "note"))) return true;
  if (noteOf(slot).state !== state) return endRun(slot).then(() => true);
  const start = Date.now();
  const ended = isFreeWithin(slot, waitMs);
  const endsSoon = () => {
    let timer: ReturnType<typeof setTimeout>;
    const sampled = new Promise<void>((resolve) => timer = setTimeout(resolve, SAMPLE_MS));
    return Promise.race([ended, sampled]).finally(() => clearTimeout(timer));
  };
  let spareCores: (() => number) | undefined;
  for (let starved = 0; starved < MAX_STARVED_SAMPLES;) {
    const outcome = await endsSoon();
    if (outcome !== undefined) return outcome;
    const { at, limitMs } = read(slot, "step");
    if (Date.now() > Math.max(start, asNumber(at) ?? 0) + (asNumber(limitMs) ?? waitMs)) {
      return false;
    }
    if (spareCores) starved = spareCores() >= MIN_SPARE_CORES ? 0 : starved + 1;
    else spareCores = await startMeter();
  }
  await endRun(slot);
  return true;
}

/** Each call tells how many cores were idle, or did work of low priority, since the last. */
async function meterOfSpareCores(): Promise<() => number> {
  const { cpus } = await import("node:os");
  const sample = () =>
    cpus().reduce(
      ({ spare, all, cores }, { times: { idle, nice, user, sys } }) => ({
        spare: spare + idle + nice,
        all: all + idle + nice + user + sys,
        cores: cores + 1,
      }),
      { spare: 0, all: 0, cores: 0 },
    );
  let last = sample();
  return () => {
    const [before, now] = [last, last = sample()];
    return now.cores * (now.spare - before.spare) / (now.all - before.all);
  };
}
