import { Budget, LimitExceeded, MAX_COMMAND_LENGTH, MAX_DEPTH } from "./limits.ts";
import { followScript } from "./posix/walk.ts";
import { type Start, type Tracer } from "./state.ts";

export function newTracer(start: Start): Tracer {
  const tracer: Tracer = {
    start,
    trace: { runs: [], searches: [], globs: new Set(), files: new Map() },
    budget: new Budget(),
    script: (source, shell, position) => followScript(source, { tracer, shell, position }),
  };
  return tracer;
}

/** Runs `follow` on `text`, and notes in the trace any limit that stops it. */
export function withinLimits({ trace }: Tracer, text: string, follow: () => void): void {
  try {
    if (text.length <= MAX_COMMAND_LENGTH) follow();
    else trace.exceeded = `is longer than ${MAX_COMMAND_LENGTH >> 20} MB`;
  } catch (error) {
    if (error instanceof LimitExceeded) trace.exceeded = error.message;
    // The parser ran out of stack before the depth could be counted.
    else if (error instanceof RangeError) trace.exceeded = `is nested more than ${MAX_DEPTH} deep`;
    else throw error;
  }
}
