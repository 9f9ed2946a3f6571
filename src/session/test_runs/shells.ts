// A recorded command to the programs that it ran, in whichever shell it was given.
import type { CommandStep } from "../../hosts/record.ts";
import type { Machine } from "../../platform/machine.ts";
import { follow as followCmd } from "../../shell/powershell/cmd.ts";
import { follow as followPwsh } from "../../shell/powershell/invocation.ts";
import { followPowerShell } from "../../shell/powershell/script.ts";
import type { Run } from "../../shell/run.ts";
import { TOP, type Tracer } from "../../shell/state.ts";
import { newTracer, traceCommand, withinLimits } from "../../shell/tracer.ts";

export type Source = Pick<CommandStep, "text" | "shell" | "cwd">;

/** Several checks ask about the same step. */
let latest: { source: Source; runs: readonly Run[] } | undefined;

export function runsOf(source: Source, { home, os }: Machine): readonly Run[] {
  if (latest?.source === source) return latest.runs;
  const { text, shell, cwd } = source;
  const start = { cwd, home, windows: os === "windows" };
  const inShell = (follow: (tracer: Tracer) => void): Run[] => {
    // Their backslashes part folders, on whatever system the record is read.
    const tracer = newTracer({ ...start, windows: true });
    withinLimits(tracer, text, () => follow(tracer));
    return tracer.trace.runs;
  };
  const outer = shell === "posix"
    ? traceCommand(text, start).runs
    : inShell((tracer) => followPowerShell(text, cwd, TOP, tracer));
  // `cmd /c …` and `pwsh -Command …` stand for what they are given.
  const runs = outer.flatMap((run) => {
    if (!/^(?:cmd|pwsh|powershell)$/.test(run.program)) return [run];
    const follow = run.program === "cmd" ? followCmd : followPwsh;
    const { stdout, status, runsIf, remote } = run;
    const inner = inShell((tracer) =>
      follow(run, { ...TOP, stdout, status, runsIf, remote }, tracer)
    );
    if (inner.length === 0) return [run];
    // Which of `cmd`'s commands gave its status is not traced.
    const isUnclear = run.program === "cmd" && inner.length > 1;
    return isUnclear ? inner.map((each): Run => ({ ...each, status: "sequence" })) : inner;
  });
  latest = { source, runs };
  return runs;
}
