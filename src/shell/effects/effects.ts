// What one program would read and change, by its arguments and redirects alone.
import type { Effect, Run } from "../run.ts";
import type { Tracer } from "../state.ts";
import { patchedBy } from "./patches.ts";
import { readsOf } from "./readers.ts";
import { sweptBy } from "./sweepers.ts";
import { TOOLS } from "./tools.ts";
import { scriptOf, WRITERS } from "./writers.ts";

export function effectsOf(run: Run, tracer: Tracer): Effect[] {
  if (run.remote) return [];
  const writer = WRITERS.get(run.program) ?? TOOLS.get(run.program);
  return [
    ...redirectsOf(run),
    ...writer?.(run.argv.slice(1), run, tracer.start) ?? [],
    ...sweptBy(run),
    ...readsOf(run),
    ...patchedBy(run, tracer),
  ];
}

function redirectsOf(run: Run): Effect[] {
  const redirects = run.redirects.filter(({ target }) => target !== "/dev/null");
  const script = redirects.length > 0 ? scriptOf(run) : undefined;
  return redirects.map(({ mode, target, text, descriptor }) => ({
    kind: mode === "read" ? "read" : "write",
    word: target,
    append: mode === "append",
    text,
    script,
    descriptor,
  }));
}
