// A run that sends its output to a file, and a later command that shows the file.
import type { CommandResult, CommandStep } from "../../hosts/record.ts";
import type { Run } from "../../shell/mod.ts";
import { PRINTERS } from "./names.ts";
import { summariesIn } from "./signs.ts";
import type { LineTracer } from "../lines.ts";

const MAY_SHOW_FILE = /^(?:cat|tail|grep|rg|Get-Content) [^;&\n]*$/;
const MAX_REMEMBERED = 10;

export class ShownLogs {
  #steps: CommandStep[] = [];

  constructor(private readonly lines: LineTracer) {}

  /** Steps come newest first, so a log is shown before the run that wrote it is met. */
  note(step: CommandStep): void {
    if (!MAY_SHOW_FILE.test(step.text)) return;
    if (this.#steps.push(step) > MAX_REMEMBERED) this.#steps.shift();
  }

  /** `result`, with what was later shown of the files that `runs` wrote afresh. */
  addTo(result: CommandResult, runs: readonly Run[]): CommandResult {
    const logs = runs.flatMap(({ redirects, cwd }) =>
      redirects.filter(({ mode }) => mode === "write")
        .map(({ target }) => this.lines.locate(target, cwd))
    );
    const shown = logs.length === 0 ? [] : this.#steps.filter((step) => this.#shows(step, logs));
    // What they show is no output of an earlier run that wrote to the same file.
    this.#steps = this.#steps.filter((step) => !shown.includes(step));
    // Without a summary, the lines that were picked out may be a passing test's noise.
    const outputs = shown.reverse().map((step) => step.result().output).filter((output) =>
      summariesIn(output).length > 0
    );
    return { ...result, output: [result.output, ...outputs].join("\n") };
  }

  #shows(step: CommandStep, logs: readonly string[]): boolean {
    const runs = this.lines.runsOf(step);
    return runs.length > 0 && runs.every(({ program }) => PRINTERS.has(program)) &&
      logs.includes(this.lines.locate(runs[0].argv.at(-1) ?? "", runs[0].cwd));
  }
}
