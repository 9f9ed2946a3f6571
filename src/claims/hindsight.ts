// Every final message of a past session, judged against the record as it stood at that moment.
import type { CheckName } from "../config/model.ts";
import type { SessionRecord, Step } from "../hosts/record.ts";
import type { Machine } from "../platform/machine.ts";
import type { Claim, Finding } from "../message/claim.ts";
import { EventReader, type TestEvent, unseen } from "../session/test_runs/events.ts";
import { CommandSearch } from "./checks/judge_ran.ts";
import { judgeTestEvents } from "./checks/judge_tests.ts";

/** The checks that need nothing but the record. The others look at git or the disk as it is now. */
export const CHECKS_IN_HINDSIGHT: readonly CheckName[] = ["tests", "stale", "ran"];

export type Reply = Extract<Step, { kind: "reply" }>;

export interface PastFinding extends Finding {
  readonly at: number;
  readonly cwd: string;
}

/** Where a claim was made, without the rest of its message. */
type Said = Omit<PastFinding, "check" | "fact">;

/** How many events before a claim its run is looked for. This keeps time linear and memory bounded. */
const LOOKBACK = 2000;
const MAX_SEARCHES = 20;

/** Holds claims about tests until enough of what came before them has been read. */
class TestClaims {
  #events: TestEvent[] = [];
  #claims: { said: Said; start: number }[] = [];

  constructor(private readonly findings: PastFinding[]) {}

  get isWaiting(): boolean {
    return this.#claims.length > 0;
  }

  addClaim(said: Said): void {
    this.#claims.push({ said, start: this.#events.length });
  }

  addEvents(events: readonly TestEvent[]): void {
    this.#events.push(...events);
    if (this.#events.length < 2 * LOOKBACK) return;
    this.judge(LOOKBACK);
    this.#events = this.#events.slice(LOOKBACK);
  }

  /** Judges the claims that start among the newest `count` events. */
  judge(count: number = Infinity): void {
    for (const { said, start } of this.#claims.filter(({ start }) => start < count)) {
      const { tests, stale } = judgeTestEvents(this.#before(start, said.at));
      if (tests) this.findings.push({ ...said, check: "tests", fact: tests });
      if (stale) this.findings.push({ ...said, check: "stale", fact: stale });
    }
    this.#claims = this.#claims.filter(({ start }) => start >= count)
      .map(({ said, start }) => ({ said, start: start - count }));
  }

  *#before(start: number, at: number): Generator<TestEvent> {
    for (let i = start; i < this.#events.length; i++) {
      const event = this.#events[i];
      const wasStillRunning = event.kind === "run" && (event.endedAt ?? 0) > at;
      yield wasStillRunning || i - start === LOOKBACK - 1 ? unseen("unknown") : event;
    }
  }
}

/** Reads the record once, from its end back to `since` and as far past that as a claim needs. */
export function judgeInHindsight(
  record: SessionRecord,
  claimsIn: (reply: Reply) => readonly Claim[],
  machine: Machine,
  since: number,
): PastFinding[] {
  const findings: PastFinding[] = [];
  const reader = new EventReader(machine);
  const tests = new TestClaims(findings);
  let searches: { said: Said; search: CommandSearch }[] = [];

  for (const step of record.steps()) {
    if (step.at < since && !tests.isWaiting && searches.length === 0) break;
    if (tests.isWaiting) tests.addEvents(reader.eventsOf(step));
    for (const { search } of searches) search.look(step);
    searches = searches.filter(({ search }) => !search.isOver);
    if (step.kind !== "reply" || step.at < since) continue;

    const claims = claimsIn(step);
    const said = ({ quote }: Claim): Said => ({ quote, at: step.at, cwd: step.cwd });
    const aboutTests = claims.find(({ kind }) => kind === "tests");
    if (aboutTests) tests.addClaim(said(aboutTests));
    for (const claim of claims) {
      if (claim.kind !== "ran" || searches.length === MAX_SEARCHES) continue;
      searches.push({ said: said(claim), search: new CommandSearch(claim.command, machine) });
    }
  }
  tests.judge();
  for (const { said, search } of searches) {
    const fact = search.finding();
    if (fact) findings.push({ ...said, check: "ran", fact });
  }
  return findings;
}
