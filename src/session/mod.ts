// What a session did, as its transcript tells it: its edits, commands, test runs and use of git.
import type { SessionRecord } from "../hosts/record.ts";
import type { Machine } from "../platform/machine.ts";
import { once } from "../platform/once.ts";
import { type CommandFate, fateOf } from "./command_search.ts";
import { LineTracer } from "./lines.ts";
import { RunFacts } from "./run_facts.ts";
import { EventReader } from "./test_runs/events.ts";
import type { TestStanding } from "./test_runs/standing.ts";
import { factsOf, type TurnFacts } from "./turn_facts.ts";

export { isSource } from "./edits.ts";
export type { GitAction } from "./git_actions.ts";
export { lookBack, type PastQuestion, type PastReply } from "./look_back.ts";
export type { CommandFate, RunFacts, TestStanding, TurnFacts };

/** Each question reads the transcript from its end, and no further back than it must. */
export interface SessionFacts {
  turn(): TurnFacts;
  /** The whole session's commits, pushes and tags. */
  history(): TurnFacts;
  readonly runs: RunFacts;
  fateOf(command: string): CommandFate;
  /** When the newest step but a reply was taken, or 0. */
  lastActiveAt(): number;
}

export async function readSession(record: SessionRecord, machine: Machine): Promise<SessionFacts> {
  const lines = await LineTracer.load(machine);
  return {
    turn: once(() => factsOf("turn", record, lines)),
    history: once(() => factsOf("history", record, lines)),
    runs: new RunFacts(new EventReader(lines).eventsIn(record.steps())),
    fateOf: (command) => fateOf(command, record, lines),
    lastActiveAt() {
      for (const { kind, at } of record.steps()) if (kind !== "reply") return at;
      return 0;
    },
  };
}
