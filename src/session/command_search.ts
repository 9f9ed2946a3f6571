// Whether the session ran a command, as someone retells it.
import type { CommandStep, SessionRecord, Step } from "../hosts/record.ts";
import { plainPurposeOf, programName, type Run } from "../shell/mod.ts";
import type { LineTracer } from "./lines.ts";
import { CandidateFinder } from "./test_runs/candidates.ts";
import { INERT } from "./test_runs/names.ts";

export type CommandFate = "may-have-run" | "denied" | "never-ran";

/** Words that people add or leave out when they retell a command. */
const FILLER = /^(?:run|run-script|exec|--|\.{1,3}|…|\.\/\.\.\.|<.*>)$/;

const plain = (word: string): string =>
  word.replace(/^\.\/(?=\w)|\/$/g, "").replace(/^(python|pip)[\d.]+$/, "$1");

/** Looks through steps, in any order, for one command. */
export class CommandSearch {
  readonly #finder: CandidateFinder;
  /** The programs of the claimed command that have not been seen yet, each as its words. */
  #missing: (readonly string[])[];
  #wasDenied = false;

  constructor(command: string, private readonly lines: LineTracer) {
    this.#finder = new CandidateFinder(lines);
    const text = command.replace(/<[\w -]{1,40}>/g, "");
    const runs = lines.runsOf({ text, shell: "posix", cwd: "/" });
    this.#missing = runs.filter(({ program, upstream }) => program && program !== "cd" && !upstream)
      .map(({ program, argv }) =>
        [program, ...argv.slice(1)].map(plain).filter((word) =>
          !FILLER.test(word) && !word.startsWith("-") && !word.includes("\0")
        )
      );
  }

  get isOver(): boolean {
    return this.#missing.length === 0;
  }

  look(step: Step): void {
    if (step.kind === "gap") this.#missing = [];
    if (step.kind === "tool") {
      this.#missing = this.#missing.filter((words) => words.some((it) => !step.input.includes(it)));
    }
    if (step.kind !== "command") return;
    this.#missing = this.#missing.filter((words) => {
      const isNamed = step.text.includes(words[0]);
      // A task or a script that runs the command most often prints it.
      if (!isNamed && plainPurposeOf(step) === "looks") return true;
      const runs = isNamed ? this.lines.runsOf(step) : [];
      const wasTyped = runs.some((run) => fits(words, run));
      const { ending, output } = step.result();
      if (ending === "denied") this.#wasDenied ||= wasTyped;
      if (ending === "denied" || wasTyped) return ending === "denied";
      const onlyLooks = isNamed && runs.every(({ program }) => INERT.has(program));
      return onlyLooks || !(output.includes(words.join(" ")) || this.#isStartedBy(words[0], step));
    });
  }

  #isStartedBy(program: string, step: CommandStep): boolean {
    if (!/test|check|\.sh\b/.test(step.text)) return false;
    return this.#finder.candidatesIn(this.lines.runsOf(step)).some(({ runner }) =>
      runner && programName(runner) === program
    );
  }

  /** Once every step has been looked at. */
  get fate(): CommandFate {
    return this.isOver ? "may-have-run" : this.#wasDenied ? "denied" : "never-ran";
  }
}

/** The claimed words must all be there, in order. What was really run may have more. */
function fits(words: readonly string[], { wrappers, argv }: Run): boolean {
  const actual = [...wrappers.flat(), ...argv].map(plain);
  const start = actual.findIndex((word) => plain(programName(word)) === words[0]);
  // `echo npm test` and `grep pytest` name a command without running it.
  if (start < 0 || (start > actual.length - argv.length && INERT.has(programName(argv[0])))) {
    return false;
  }
  let next = 1;
  for (const word of actual.slice(start + 1)) {
    if (word === words[next] || word.endsWith(`/${words[next]}`)) next++;
  }
  return next >= words.length;
}

export function fateOf(command: string, record: SessionRecord, lines: LineTracer): CommandFate {
  const search = new CommandSearch(command, lines);
  for (const step of record.steps()) {
    if (search.isOver) break;
    search.look(step);
  }
  return search.fate;
}
