import type { CallOutcome, Event, Verdict } from "../hosts/event.ts";

export const JOURNAL_FORMAT = 1;

/** A verdict, with who gave it and whether it counted. */
export interface Ruling extends Verdict {
  readonly hook: string;
  /** Recorded in audit mode: nobody was told, and nothing was blocked. */
  readonly audited?: true;
}

export function isBlocked(rulings: readonly Ruling[]): boolean {
  return rulings.some(({ kind, audited }) => (kind === "block" || kind === "ask") && !audited);
}

export interface HookError {
  readonly hook: string;
  readonly message: string;
}

/** One line of the journal: one event, and all that was said about it. */
export interface Entry {
  readonly v: typeof JOURNAL_FORMAT;
  /** ISO 8601, in UTC. */
  readonly time: string;
  readonly host: string;
  readonly session: string;
  readonly project: string;
  /** `fault` stands for an error outside any event, such as input that could not be read. */
  readonly event: Event["kind"] | "fault";
  readonly agent?: string;
  /** Why a session started or ended, what set off a compaction, or what the agent needs. */
  readonly detail?: string;
  readonly tool?: string;
  readonly call?: string;
  readonly command?: string;
  readonly paths?: readonly string[];
  readonly outcome?: CallOutcome["status"] | "denied";
  readonly exitCode?: number;
  readonly verdicts?: readonly Ruling[];
  readonly errors?: readonly HookError[];
}
