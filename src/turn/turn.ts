// A session's turn, as one event finds it. Each method that changes it is one transition.
import type { EventBase } from "../hosts/event.ts";
import { realPath } from "../platform/files.ts";
import {
  type ChangedFile,
  FIND_RENAMES,
  type Look,
  lookAtAll,
  pruneStore,
  rootsOf,
} from "../snapshots/mod.ts";
import { callsSince } from "./activity.ts";
import { pruneTexts } from "./marks.ts";
import {
  type Baseline,
  baselineAt,
  newRecord,
  readRecord,
  type TurnRecord,
  type TurnScope,
  writeRecord,
} from "./record.ts";
import { Subagents } from "./subagents.ts";
import type { Survey } from "./survey.ts";

/** A host allows a prompt 30 s. */
const TIME_LIMIT_MS = 15_000;

export class Turn {
  readonly subagents: Subagents;
  readonly #event: EventBase;
  readonly #scope: TurnScope;
  /** As it was when the event came. Undefined when the turn's start was not seen. */
  readonly #record: TurnRecord | undefined;
  #survey: Promise<Survey> | undefined;
  #looks: readonly Look[] = [];
  #errors: "refused" | "forgiven" | undefined;

  constructor(event: EventBase, scope: TurnScope) {
    this.#event = event;
    this.#scope = scope;
    this.#record = readRecord(scope.session);
    this.subagents = new Subagents(scope.session);
  }

  /** A turn that no stop has closed, whose edits the agent still answers for. */
  get #unfinished(): TurnRecord | undefined {
    return this.#record?.phase === "closed" ? undefined : this.#record;
  }

  /** The session starts or is resumed. The baseline is for a turn whose prompt is never seen. */
  async openSession(): Promise<void> {
    this.subagents.forgetAll();
    if (this.#unfinished) this.#write({ ...this.#unfinished, phase: "open" });
    else await this.#start({ ...newRecord(Date.now()), phase: "closed" });
  }

  /** A person has spoken. */
  begin(): Promise<void> {
    this.subagents.forgetSilent(this.#event.transcript);
    const previous = this.#unfinished;
    const carried = previous && { since: previous.since, baselines: previous.baselines };
    return this.#start({ ...newRecord(Date.now()), ...carried }, previous);
  }

  /** The agent goes on by itself, as on the notice of a finished background task. */
  async resume(): Promise<void> {
    if (this.#record) this.#write({ ...this.#record, phase: "open", activeAt: Date.now() });
    else await this.#start(newRecord(Date.now()));
  }

  interrupt(): void {
    if (this.#unfinished) this.#write({ ...this.#unfinished, activeAt: Date.now() });
  }

  /** The agent has stopped, but its subagents have not. */
  wait(): void {
    if (this.#record) this.#write({ ...this.#record, phase: "waiting" });
  }

  /**
   * The work has errors. Resolves to how many stops in a row were refused before this one, or to
   * undefined when that cannot be stored: such a block could be repeated for ever.
   */
  async refuse(): Promise<number | undefined> {
    this.#errors = "refused";
    const blocks = this.#record?.blocks ?? 0;
    const refused = { ...await this.#prolonged(), blocks: blocks + 1, hasBlocked: true };
    return this.#write(refused) ? blocks : undefined;
  }

  /** The errors are let through after all, and are old from now on. */
  forgive(): void {
    this.#errors = "forgiven";
  }

  /** The stop has been judged. A turn that any hook prolongs keeps its baseline. */
  async finish(isProlonged: boolean): Promise<void> {
    if (this.#errors === "refused") return;
    const turn = { ...await this.#prolonged(), blocks: 0 };
    if (isProlonged && !this.#errors) return void this.#write(turn);
    const baselines = { ...turn.baselines };
    for (const { work: { root, comparison } } of (await this.#survey)?.trees ?? []) {
      if (comparison) baselines[root] = baselineAt(comparison.now);
    }
    const since = this.#survey ? turn.activeAt : turn.since;
    this.#write({ ...turn, baselines, since, phase: isProlonged ? "open" : "closed" });
  }

  /** What the agent has changed, in every working tree. It is worked out once. */
  survey(): Promise<Survey> {
    return this.#survey ?? this.surveyAgain();
  }

  surveyAgain(): Promise<Survey> {
    return this.#survey = import("./survey.ts")
      .then(({ surveyTurn }) => surveyTurn(this.#event, this.#scope, this.#record));
  }

  /** The snapshots that this event has taken so far. */
  async looks(): Promise<readonly Look[]> {
    const survey = await this.#survey?.catch(() => undefined);
    return survey?.trees.flatMap(({ work: { root, comparison } }) =>
      comparison ? [{ root, store: comparison.store, now: comparison.now }] : []
    ) ?? this.#looks;
  }

  /** Undefined when the turn's start was not seen. */
  get facts() {
    const { session, project } = this.#scope;
    const turn = this.#record;
    return turn?.began
      ? {
        /** When the person spoke, in milliseconds since the epoch. */
        began: turn.began,
        /** HEAD of the project at that time. */
        head: turn.heads[realPath(project)],
        gateBlocked: turn.hasBlocked,
        /** The real paths of the files that its calls named and wrote. */
        editedFiles: (): string[] =>
          callsSince(session, turn.began).flatMap(({ end, files }) => end ? [...files.keys()] : []),
      }
      : undefined;
  }

  /** The agent's own changes to the project, and their unified diff. Undefined with no baseline. */
  async changes(): Promise<{ files: readonly ChangedFile[]; diff: string } | undefined> {
    const root = realPath(this.#scope.project);
    const trees = await this.survey().then(({ trees }) => trees, () => []);
    const { files = [], comparison } = trees.find(({ work }) => work.root === root)?.work ?? {};
    if (!comparison) return undefined;
    if (files.length === 0) return { files, diff: "" };
    const { store, baseline, now } = comparison;
    const args = ["diff-tree", "--patch", "--ignore-submodules", ...FIND_RENAMES];
    return store.git.text([...args, baseline, now.tree]).then(
      (diff) => ({ files, diff }),
      () => undefined,
    );
  }

  #write(turn: TurnRecord): boolean {
    return writeRecord(this.#scope.session, turn);
  }

  /** The turn as it goes on, with the baselines of the survey if one was made. */
  async #prolonged(): Promise<TurnRecord> {
    const survey = await this.#survey;
    const turn = this.#record ?? newRecord(survey?.began ?? 0);
    const surveyed = survey?.trees.flatMap(({ work, baseline }) =>
      baseline ? [[work.root, baseline]] : []
    );
    const baselines = surveyed ? Object.fromEntries(surveyed) : turn.baselines;
    return { ...turn, phase: "open", activeAt: Date.now(), baselines };
  }

  /** Takes the baselines, or brings those of a `previous` turn that never ended up to date. */
  async #start(turn: TurnRecord, previous?: TurnRecord): Promise<void> {
    const { machine, session } = this.#scope;
    // Stored first: if the snapshot is cut short, no earlier turn's baseline may stand in for it.
    if (!this.#write(turn)) return;
    const { cwd, startFolder } = this.#event;
    const roots = [...rootsOf([cwd, startFolder]), ...Object.keys(turn.baselines)];
    const looks = (await lookAtAll(machine, roots, turn.began + TIME_LIMIT_MS))
      .filter((look) => "now" in look);
    this.#looks = looks;
    const heads = Object.fromEntries(looks.map(({ root, now }) => [root, now.head]));
    // Loaded only now: most turns begin with nothing to carry over.
    const baselines: Record<string, Baseline> = previous
      ? await (await import("./survey.ts")).carryOver(this.#event, this.#scope, previous, looks)
      : Object.fromEntries(looks.map(({ root, now }) => [root, baselineAt(now)]));
    this.#write({ ...turn, heads, baselines });
    for (const { store } of looks) pruneStore(store);
    if (!previous) pruneTexts(session);
  }
}
