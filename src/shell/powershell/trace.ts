import type { Trace } from "../run.ts";
import { type Start, TOP } from "../state.ts";
import { newTracer, withinLimits } from "../trace.ts";
import { followPowerShell } from "./script.ts";

/** The programs that a PowerShell line would run. File cmdlets appear as their POSIX equals. */
export function tracePowerShell(text: string, start: Start): Trace {
  const tracer = newTracer(start);
  withinLimits(tracer, text, () => followPowerShell(text, start.cwd, TOP, tracer));
  return tracer.trace;
}
