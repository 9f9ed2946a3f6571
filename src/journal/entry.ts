import type { CallOutcome, Event, Verdict } from "../hosts/event.ts";

export const JOURNAL_FORMAT = 1;

/** A verdict, with who gave it and whether it counted. */
export interface Ruling extends Verdict {
  readonly hook: string;
  /** Recorded in audit mode: nobody was told, and nothing was blocked. */
  readonly audited?: true;
}

export function isBlocked(rulings: readonly Ruling[]): boolean {
  return rulings.some(({ kind, audited }) => kind === "block" && !audited);
}

export interface HookError {
  readonly hook: string;
  readonly message: string;
}

export interface Answer {
  /** The call that was asked about. */
  readonly call: string;
  readonly rules: readonly string[];
  /** `no` is inferred from a call that never ran. `code` is a grant, at the moment of its use. */
  readonly answer: "yes" | "no" | "code";
}

export interface Asking {
  /** How this call's `ask` verdicts were put to the user. With `code`, the call was denied. */
  readonly asked?: "dialog" | "code";
  /** The answers to earlier questions that this event has brought to light. */
  readonly answers?: readonly Answer[];
}

/** One line of the journal: one event, and all that was said about it. */
export interface Entry extends Asking {
  readonly v: typeof JOURNAL_FORMAT;
  /** ISO 8601, in UTC. */
  readonly time: string;
  readonly host: string;
  readonly session: string;
  readonly project: string;
  /** `fault` stands for an error outside any event, such as input that could not be read. */
  readonly event: Event["kind"] | "fault" | "undo";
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
  /** How long the host had waited for the hook when this was written. */
  readonly milliseconds?: number;
}

/** A stored list, without whatever damage has left in it. */
export function itemsOf<Item>(list: readonly Item[] | undefined): readonly Item[] {
  return Array.isArray(list) ? list.filter((item) => item && typeof item === "object") : [];
}
