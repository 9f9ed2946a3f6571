// What the current turn and the whole session did, for the checks that compare a message with git.
import type { CommandStep, SessionRecord, Step } from "../hosts/record.ts";
import { leavesSources, plainPurposeOf } from "../shell/mod.ts";
import { filesDisturbedBy, filesWrittenBy } from "./edits.ts";
import {
  type GitAction,
  gitActionsIn,
  MAY_USE_GIT,
  namesakesIn,
  usesGitElsewhere,
} from "./git_actions.ts";
import type { LineTracer } from "./lines.ts";

export interface TurnFacts {
  /** When the person last spoke, or 0 if the record does not say. */
  readonly startedAt: number;
  /** Oldest first. A call that was denied is left out. */
  readonly git: readonly GitAction[];
  /** What the turn pushed or tagged with another program, which a message may mean instead. */
  readonly namesakes: ReadonlySet<GitAction["kind"]>;
  /** Absolute: what file tools changed, and what commands changed by name. */
  readonly editedFiles: readonly string[];
  /** Whether it ran a script, a task or a git alias, which can commit unseen. */
  readonly mayCommitUnseen: boolean;
  /** False where part of the turn is not on record, so that an absence proves nothing. */
  readonly complete: boolean;
}

const TOOL_USES_GIT = /commit|push|merge|tag|release|create_or_update_file/i;
const MAY_COMMIT_UNSEEN =
  /(?<!-)\b(?:make|just|task|rake|run|sh|bash|pwsh|python3?|node|npx|yarn|pnpm|ssh|gh|release)\b|\.\/|\.sh\b|\bgit (?!add|status|diff|log|show|push|commit)/;
const MAX_GIT_ACTIONS = 2000;

/** Reads a record once for all who ask, and no further back than they need. */
export class TurnReader {
  readonly #git: GitAction[] = [];
  readonly #namesakes = new Set<GitAction["kind"]>();
  readonly #edited = new Set<string>();
  #mayCommitUnseen = false;
  #complete = true;
  #unread: Iterator<Step> | undefined;
  #turn: TurnFacts | undefined;

  constructor(private readonly record: SessionRecord, private readonly lines: LineTracer) {}

  turn(): TurnFacts {
    const walk = this.#walkOn();
    while (!this.#turn && !walk.next().done);
    return this.#turn ?? this.#facts(0);
  }

  /** The whole session's commits, pushes and tags. */
  history(): TurnFacts {
    const walk = this.#walkOn();
    while (!walk.next().done);
    return this.#facts(0);
  }

  *#walkOn(): Generator<Step> {
    const unread = this.#unread ??= this.record.steps()[Symbol.iterator]();
    for (let next = unread.next(); !next.done; next = unread.next()) {
      this.#take(next.value);
      yield next.value;
    }
  }

  #take(step: Step): void {
    if (step.kind === "prompt") this.#turn ??= this.#facts(step.at);
    else if (step.kind === "gap") this.#complete = false;
    else if (step.kind === "tool") {
      if (TOOL_USES_GIT.test(step.name) || /\bgit\b/.test(step.input)) this.#complete = false;
    } else if (step.kind === "edit") {
      if (!this.#turn && step.tookEffect()) this.#noteEdits(step.paths);
    } else if (step.kind === "command") {
      this.#mayCommitUnseen ||= MAY_COMMIT_UNSEEN.test(step.text);
      if (MAY_USE_GIT.test(step.text)) this.#takeGit(step);
      const isWanted = !this.#turn && !leavesSources(plainPurposeOf(step));
      if (isWanted && step.result().ending !== "denied") {
        const runs = this.lines.runsOf(step);
        this.#noteEdits([
          ...filesWrittenBy(runs, this.lines),
          ...filesDisturbedBy(runs, this.lines),
        ]);
      }
    }
  }

  #noteEdits(paths: readonly string[]): void {
    for (const path of paths) this.#edited.add(path);
  }

  #takeGit(step: CommandStep): void {
    const result = step.result();
    if (result.ending === "denied") return;
    const runs = this.lines.runsOf(step);
    for (const kind of namesakesIn(runs)) this.#namesakes.add(kind);
    if (usesGitElsewhere(runs, this.lines) || this.#git.length > MAX_GIT_ACTIONS) {
      this.#complete = false;
    }
    if (this.#git.length > MAX_GIT_ACTIONS) return;
    this.#git.push(...gitActionsIn(runs, result, this.lines, step.cwd).reverse());
  }

  #facts(startedAt: number): TurnFacts {
    return {
      startedAt,
      git: this.#git.toReversed(),
      namesakes: new Set(this.#namesakes),
      editedFiles: [...this.#edited].reverse(),
      mayCommitUnseen: this.#mayCommitUnseen,
      complete: this.#complete,
    };
  }
}
