// Which claims have already refused a stop, so that none can do it twice.
import { asNumber, asString, asStrings } from "../platform/json.ts";
import { fingerprint } from "../platform/text.ts";
import { readState, type Session, writeState } from "../state/session.ts";

const STATE = "claims";

export interface FinalMessage {
  /** When its turn began, or 0. */
  readonly turn: number;
  readonly message: string;
  readonly repeated: boolean;
}

/** The checks that have blocked this message, or one that it rewords. */
export function spentChecks(session: Session, { turn, message, repeated }: FinalMessage): string[] {
  const stored = readState(session, STATE);
  // After a refusal a host may log a prompt of its own, so a repeated stop is never a new turn.
  const isSameMessage = asNumber(stored?.turn) === turn &&
    asString(stored?.message) === fingerprint(message);
  return repeated || isSameMessage ? asStrings(stored?.checks) : [];
}

/** False when it could not be stored. */
export function spendChecks(
  session: Session,
  { turn, message }: FinalMessage,
  checks: readonly string[],
): boolean {
  return writeState(session, STATE, { turn, message: fingerprint(message), checks });
}

/** Called at a turn's first stop, lest an earlier turn's blocks be counted at its second. */
export function forgetChecks(session: Session, stop: FinalMessage): void {
  if (!stop.repeated && asStrings(readState(session, STATE)?.checks).length > 0) {
    spendChecks(session, stop, []);
  }
}
