// Traces a line in any language, and whatever code in other languages it hands on.
import type { Shell } from "../hosts/event.ts";
import type { Run, Trace } from "./run.ts";
import { newShell, type Place, type Start, TOP, type Tracer } from "./state.ts";
import { newTracer, withinLimits } from "./trace.ts";

/** Adds to the trace what `run` would do with the code that it is given. */
export type CodeFollower = (run: Run, place: Place, tracer: Tracer) => void;

const LANGUAGES: readonly [RegExp, () => Promise<{ follow: CodeFollower }>][] = [
  [
    /^(python[\d.]*|py|pypy3?|node|nodejs|tsx|ts-node|deno|bun|ruby|perl|php)$/,
    () => import("./code/inline.ts"),
  ],
  [/^(pwsh|powershell)$/, () => import("./powershell/invocation.ts")],
  [/^cmd$/, () => import("./powershell/cmd.ts")],
];

/** What each change of language adds to the depth, so that a few of them reach the limit. */
const LANGUAGE_DEPTH = 10;

export async function followLine(text: string, shell: Shell, start: Start): Promise<Trace> {
  const tracer = newTracer(start);
  const { runs } = tracer.trace;
  if (shell === "posix") {
    withinLimits(tracer, text, () => tracer.script(text, newShell(start.cwd), TOP));
  } else {
    const { followPowerShell } = await import("./powershell/script.ts");
    withinLimits(tracer, text, () => followPowerShell(text, start.cwd, TOP, tracer));
  }

  // Runs are taken off the trace and put back in order, each followed by those of its code.
  const ordered: Run[] = [];
  const settle = async (depth: number): Promise<void> => {
    for (const run of runs.splice(0)) {
      ordered.push(run);
      const load = LANGUAGES.find(([pattern]) => pattern.test(run.program))?.[1];
      if (!load || tracer.trace.exceeded) continue;
      const { follow } = await load();
      const { wrappers, status, runsIf, ifAbsent, remote } = run;
      const inherited = {
        wrappers: [...wrappers, [run.program]],
        status,
        runsIf,
        ifAbsent,
        remote,
      };
      withinLimits(tracer, "", () => follow(run, { ...TOP, ...inherited, depth }, tracer));
      await settle(depth + LANGUAGE_DEPTH);
    }
  };
  await settle(LANGUAGE_DEPTH);
  return { ...tracer.trace, runs: ordered };
}
