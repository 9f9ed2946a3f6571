// Answers questions about each reply of a past session, from the record as it stood at that moment.
import type { SessionRecord, Step } from "../hosts/record.ts";
import type { Machine } from "../platform/machine.ts";
import { type CommandFate, CommandSearch } from "./command_search.ts";
import { LineTracer } from "./lines.ts";
import { RunFacts } from "./run_facts.ts";
import { EventReader, type TestEvent, unseen } from "./test_runs/events.ts";

export type PastReply = Extract<Step, { kind: "reply" }>;

interface AboutRuns {
  onRuns(runs: RunFacts): void;
}

interface AboutCommand {
  readonly command: string;
  onFate(fate: CommandFate): void;
}

export type PastQuestion = AboutRuns | AboutCommand;

/** How many events before a reply its run is looked for. This keeps time linear and memory bounded. */
const LOOKBACK = 2000;
const MAX_SEARCHES = 20;

/** Holds questions about runs until enough of what came before them has been read. */
class RunQuestions {
  #events: TestEvent[] = [];
  #open: { question: AboutRuns; at: number; start: number }[] = [];

  get isWaiting(): boolean {
    return this.#open.length > 0;
  }

  ask(question: AboutRuns, at: number): void {
    this.#open.push({ question, at, start: this.#events.length });
  }

  addEvents(events: readonly TestEvent[]): void {
    this.#events.push(...events);
    if (this.#events.length < 2 * LOOKBACK) return;
    this.answer(LOOKBACK);
    this.#events = this.#events.slice(LOOKBACK);
  }

  /** Answers the questions that start among the newest `count` events. */
  answer(count: number = Infinity): void {
    for (const { question, at, start } of this.#open.filter(({ start }) => start < count)) {
      question.onRuns(new RunFacts(this.#before(start, at)));
    }
    this.#open = this.#open.filter(({ start }) => start >= count)
      .map((open) => ({ ...open, start: open.start - count }));
  }

  *#before(start: number, at: number): Generator<TestEvent> {
    for (let i = start; i < this.#events.length; i++) {
      const event = this.#events[i];
      const wasStillRunning = "endedAt" in event && (event.endedAt ?? 0) > at;
      yield wasStillRunning || i - start === LOOKBACK - 1 ? unseen("unknown") : event;
    }
  }
}

/** Reads the record once, from its end back to `since` and as far past that as a question needs. */
export async function lookBack(
  record: SessionRecord,
  machine: Machine,
  since: number,
  questionsAt: (reply: PastReply) => readonly PastQuestion[],
): Promise<void> {
  const lines = await LineTracer.load(machine);
  const reader = new EventReader(lines);
  const tests = new RunQuestions();
  const searches = new Map<AboutCommand, CommandSearch>();

  for (const step of record.steps()) {
    if (step.at < since && !tests.isWaiting && searches.size === 0) break;
    if (tests.isWaiting) tests.addEvents(reader.eventsOf(step));
    for (const [question, search] of searches) {
      search.look(step);
      if (search.isOver && searches.delete(question)) question.onFate(search.fate);
    }
    if (step.kind !== "reply" || step.at < since) continue;
    for (const question of questionsAt(step)) {
      if ("onRuns" in question) tests.ask(question, step.at);
      else if (searches.size < MAX_SEARCHES) {
        searches.set(question, new CommandSearch(question.command, lines));
      }
    }
  }
  tests.answer();
  for (const [question, { fate }] of searches) question.onFate(fate);
}
