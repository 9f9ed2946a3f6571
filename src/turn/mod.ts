// The only writer of what is remembered of a turn and its calls, and the judge of whose change a file
// holds. Every tool call loads this file, so all but the recording of calls is imported on use.
import type { EventBase } from "../hosts/event.ts";
import type { Session } from "../state/session.ts";
import type { TurnScope } from "./record.ts";
import type { Turn } from "./turn.ts";
import type { uncommittedAuthors as authorsOf } from "./uncommitted.ts";

export { firstBirths, lastCallAt, wasCommandRunning } from "./activity.ts";
export { beginCall, endCall, reachOf, recordFormatting } from "./calls.ts";
export type { Author } from "./authorship.ts";
export type { TurnScope } from "./record.ts";
export type { Survey, SurveyedTree } from "./survey.ts";
export type { Turn } from "./turn.ts";

export async function openTurn(event: EventBase, scope: TurnScope): Promise<Turn> {
  return new (await import("./turn.ts")).Turn(event, scope);
}

/** Whose work the uncommitted changes in some files are, over all turns of a session. */
export const uncommittedAuthors: typeof authorsOf = async (paths, ...rest) =>
  // A failure must not read as leave to discard them.
  (await import("./uncommitted.ts")).uncommittedAuthors(paths, ...rest)
    .catch(() => paths.map(() => "other"));

/** Tells whether a call of the session that may write was running at a time, such as a file's birth. */
export async function ownCallTimes(session: Session): Promise<(time: number) => boolean> {
  return (await import("./evidence.ts")).ownCallTimes(session);
}

/** Whose the changes between two snapshots are, for a caller that would take them back. */
export const loadAttribution = () => import("./attribution.ts");
export type { Attribution, Edits } from "./attribution.ts";
