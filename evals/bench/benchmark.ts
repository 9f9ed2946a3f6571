import { join } from "../../src/platform/paths.ts";
import { BINARY } from "../../install/release/locations.ts";
import type { Scratch } from "../scratch.ts";
import type { Call, Measurement } from "./measure.ts";

export interface Ratio {
  readonly label: string;
  readonly value: number;
  readonly atMost?: number;
  readonly atLeast?: number;
}

export interface Result {
  readonly measurements: readonly Measurement[];
  readonly ratios: readonly Ratio[];
}

export interface Bench {
  /** A program that only exits, compiled with the same runtime as the binary. */
  readonly emptyProgram: string;
  /** A new one, removed when the benchmark ends. */
  scratch(): Scratch;
}

export type Benchmark = (bench: Bench) => Promise<Result>;

export const SILENCE = /^$/;

export function hookCall(scratch: Scratch, event: string, fields: object, expect: RegExp): Call {
  const payload = {
    session_id: "bench",
    cwd: scratch.project,
    transcript_path: join(scratch.home, "transcript.jsonl"),
    hook_event_name: event,
    ...fields,
  };
  return { command: [BINARY, "hook", "claude"], stdin: JSON.stringify(payload), expect };
}

export function timeRatio(work: Measurement, base: Measurement, atMost: number): Ratio {
  return { label: `${work.label} / ${base.label}`, value: work.medianMs / base.medianMs, atMost };
}

export function memoryRatio(work: Measurement, base: Measurement, atMost: number): Ratio {
  const value = work.peakMegabytes / base.peakMegabytes;
  return { label: `${work.label} / ${base.label}, memory`, value, atMost };
}
