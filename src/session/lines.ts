// A recorded command to the programs that it ran, in whichever shell it was given.
import type { CommandStep } from "../hosts/record.ts";
import type { Machine } from "../platform/machine.ts";
import { loadTracing, locate, type Run, startIn, type Tracing } from "../shell/mod.ts";

type RecordedLine = Pick<CommandStep, "text" | "shell" | "cwd">;

/** Traces past commands. It looks at no file, since the disk has changed since they ran. */
export class LineTracer {
  /** Several readers ask about the same step. */
  #latest: { source: RecordedLine; runs: readonly Run[] } | undefined;

  private constructor(private readonly trace: Tracing, private readonly machine: Machine) {}

  static async load(machine: Machine): Promise<LineTracer> {
    return new LineTracer(await loadTracing(), machine);
  }

  runsOf(source: RecordedLine): readonly Run[] {
    if (this.#latest?.source === source) return this.#latest.runs;
    const start = startIn(source.cwd, this.machine);
    // PowerShell's backslashes part folders, on whatever system the record is read.
    const windows = start.windows || source.shell === "powershell";
    const runs: Run[] = [];
    for (const run of this.trace(source, { ...start, windows }).runs) {
      // The calls in inline code may lie in a branch, so only their files are kept, without text.
      if (run.code !== undefined) {
        const interpreter = runs[runs.length - 1];
        interpreter.effects = interpreter.effects.concat(
          run.effects.map(({ kind, word }) => ({ kind, word: this.locate(word, run.cwd) })),
        );
      } else if (!(run.handsOn && /^(?:cmd|pwsh|powershell)$/.test(run.program))) runs.push(run);
    }
    this.#latest = { source, runs };
    return runs;
  }

  locate(word: string, cwd: string): string {
    return locate(word, cwd, startIn(cwd, this.machine));
  }
}
