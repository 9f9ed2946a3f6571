// What the current turn did, for the checks that compare a message with git.
import type { CommandStep, SessionRecord, Step } from "../../hosts/record.ts";
import type { Machine } from "../../platform/machine.ts";
import { LineReader } from "./candidates.ts";
import { filesWrittenBy, mayWrite } from "./edits.ts";
import {
  type GitAction,
  gitActionsIn,
  MAY_USE_GIT,
  namesakesIn,
  usesGitElsewhere,
} from "./git_actions.ts";

export type { GitAction };

export interface TurnFacts {
  /** When the person last spoke, or 0 if the record does not say. */
  readonly startedAt: number;
  /** Oldest first. A call that was denied is left out. */
  readonly git: readonly GitAction[];
  /** What the turn pushed or tagged with another program, which a message may mean instead. */
  readonly namesakes: ReadonlySet<GitAction["kind"]>;
  /** Absolute: what file tools changed, and what commands wrote by name. */
  readonly editedFiles: readonly string[];
  /** False where part of the turn is not on record, so that an absence proves nothing. */
  readonly complete: boolean;
}

const TOOL_USES_GIT = /commit|push|merge|tag|release|create_or_update_file/i;

/** Gathers a turn's facts from its steps, given newest first. */
export class TurnReader {
  readonly #git: GitAction[] = [];
  readonly #namesakes = new Set<GitAction["kind"]>();
  readonly #edited = new Set<string>();
  #complete = true;

  constructor(private readonly lines: LineReader) {}

  take(step: Step): void {
    if (step.kind === "gap") this.#complete = false;
    else if (step.kind === "tool") {
      if (TOOL_USES_GIT.test(step.name) || /\bgit\b/.test(step.input)) this.#complete = false;
    } else if (step.kind === "edit") {
      if (step.tookEffect()) { for (const path of step.paths) this.#edited.add(path); }
    } else if (step.kind === "command") {
      if (MAY_USE_GIT.test(step.text) || mayWrite(step.text)) this.#takeCommand(step);
    }
  }

  #takeCommand(step: CommandStep): void {
    const result = step.result();
    if (result.ending === "denied") return;
    const runs = this.lines.runsOf(step);
    this.#git.push(...gitActionsIn(runs, result, this.lines, step.cwd).reverse());
    for (const kind of namesakesIn(runs)) this.#namesakes.add(kind);
    if (usesGitElsewhere(runs)) this.#complete = false;
    for (const path of filesWrittenBy(runs, this.lines)) this.#edited.add(path);
  }

  facts(startedAt: number): TurnFacts {
    return {
      startedAt,
      git: this.#git.toReversed(),
      namesakes: this.#namesakes,
      editedFiles: [...this.#edited].reverse(),
      complete: this.#complete,
    };
  }
}

export function readTurn(record: SessionRecord, machine: Machine): TurnFacts {
  const turn = new TurnReader(new LineReader(machine));
  for (const step of record.steps()) {
    if (step.kind === "prompt") return turn.facts(step.at);
    turn.take(step);
  }
  return turn.facts(0);
}
