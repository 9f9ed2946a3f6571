// A tree has one slot for each kind of job. The worker in it holds a lock, and goes on only while a
// note names it. So no process is ever signalled by a stored id, which may have been reused.
import { exists, readObject, remove } from "../platform/files.ts";
import { asNumber, type JsonObject } from "../platform/json.ts";
import { acquireLock } from "../platform/lock.ts";
import { join } from "../platform/paths.ts";
import { orLate } from "../platform/time_limit.ts";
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

/** The `token` of the worker, and the `state` that stands for all that its results depend on. */
export const noteOf = (slot: Slot): JsonObject => readObject(fileOf(slot, "note"));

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
  let spareCores: (() => number) | undefined;
  for (let starved = 0; starved < MAX_STARVED_SAMPLES;) {
    const outcome = await orLate(ended, SAMPLE_MS, undefined);
    if (outcome !== undefined) return outcome;
    const { at, limitMs } = readObject(fileOf(slot, "step"));
    const stepEnds = Math.max(start, asNumber(at) ?? 0) + (asNumber(limitMs) ?? waitMs);
    if (Date.now() > stepEnds) return false;
    if (spareCores) starved = spareCores() >= MIN_SPARE_CORES ? 0 : starved + 1;
    else spareCores = await startMeter();
  }
  await endRun(slot);
  return true;
}

/** Each call tells how many cores were idle, or did work of low priority, since the last. */
async function meterOfSpareCores(): Promise<() => number> {
  const { cpus } = await import("node:os");
  const sum = (...kinds: ("idle" | "nice" | "user" | "sys")[]) =>
    cpus().flatMap(({ times }) => kinds.map((kind) => times[kind])).reduce((a, b) => a + b, 0);
  const sample = () => ({ spare: sum("idle", "nice"), all: sum("idle", "nice", "user", "sys") });
  let last = sample();
  return () => {
    const [before, now] = [last, last = sample()];
    return cpus().length * (now.spare - before.spare) / (now.all - before.all);
  };
}
