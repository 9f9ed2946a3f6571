// What the sessions' records say about who was changing files, and when.
import { listDirectory, realPath, stat } from "../platform/files.ts";
import { once } from "../platform/once.ts";
import { basename, dirname, join } from "../platform/paths.ts";
import { activityOf } from "../state/activity.ts";
import type { Session } from "../state/session.ts";

/** How many entries from before the turn are searched for a sign that the record is complete. */
const MAX_LOOKBACK = 200;
const MAX_SEARCHED_SESSIONS = 10;

export type Span = readonly [start: number, end: number];

/** One edit or command. Either of its events may be missing. */
export interface Call {
  readonly session: Session;
  readonly isOwn: boolean;
  readonly tool: "edit" | "command";
  readonly cwd: string;
  begin?: number;
  end?: number;
  /** By real path, the marks of the files that it named. */
  readonly files: Map<string, { before?: string; after?: string }>;
}

export interface Evidence {
  /** Oldest first, this session's and the others'. */
  readonly calls: readonly Call[];
  /** The times between an interruption and the next prompt, when only the user was at work. */
  readonly pauses: readonly Span[];
  /** Whether the agent can be trusted to have changed nothing outside its recorded calls. */
  isComplete(): boolean;
  /** Whether none of the agent's commands can have written a source file. */
  onlyLooked(): boolean;
  /** Whether the transcript shows an edit of the file since then, and no hook saw any. */
  wasEditedUnseen(path: string, since: number): boolean;
}

export const startOf = (call: Call): number => call.begin ?? call.end ?? 0;

/** What a transcript shows of the agent's doings in a turn. */
export interface Doings {
  /** How many edits and commands there were. */
  readonly calls: number;
  /** How many of them were neither refused nor failed edits, so that a hook must have seen them. */
  readonly effectiveCalls: number;
  /** Such a tool, as an MCP server's, can write files and leaves no entry in the activity record. */
  readonly usedOtherTools: boolean;
  /** By real path, the time of a file's last edit. */
  readonly editedAt: ReadonlyMap<string, number>;
  /** Whether none of the commands can have written a source file. */
  readonly onlyLooked: boolean;
}

/** `readDoings` reads the transcript, so it is put off. It gives nothing for a turn not shown there. */
export function gatherEvidence(
  session: Session,
  since: number,
  pauses: readonly Span[],
  readDoings: () => Doings | undefined,
): Evidence {
  const own = callsOf(session, true, since, MAX_LOOKBACK);
  const beside = sessionsBeside(session);
  const others = beside.filter(({ activeAt }) => activeAt >= since - 2000)
    .flatMap((other) => callsOf(other, false, since, 0));
  const calls = [...own, ...others].filter((call) => (call.end ?? startOf(call)) >= since);
  const ownCalls = calls.filter(({ isOwn }) => isOwn).length;
  const doings = once(readDoings);
  const wasHostSeenAtWork = () =>
    beside.filter((other) => hostOf(other) === hostOf(session)).slice(0, MAX_SEARCHED_SESSIONS)
      .some((other) => callsOf(other, false, Infinity, MAX_LOOKBACK).some(wasSeenAtWork));
  return {
    calls: calls.sort((a, b) => startOf(a) - startOf(b)),
    pauses,
    isComplete: once(() => {
      const shown = doings();
      if (!shown || shown.usedOtherTools || shown.effectiveCalls > ownCalls) return false;
      // A transcript that lacks the calls we saw may lack others.
      if (ownCalls > 0 && shown.calls === 0) return false;
      // The second is for a session that has edited nothing yet, as one that answers questions.
      return own.some(wasSeenAtWork) || wasHostSeenAtWork();
    }),
    wasEditedUnseen: (path, since) =>
      (doings()?.editedAt.get(path) ?? -1) >= since && !own.some(({ files }) => files.has(path)),
    onlyLooked() {
      const shown = doings();
      return shown !== undefined && shown.calls >= ownCalls && shown.onlyLooked;
    },
  };
}

/** A file that changed between a call's two events shows that the host reports calls as they run. */
function wasSeenAtWork({ files }: Call): boolean {
  return [...files.values()].some(({ before, after }) => before && after && before !== after);
}

const hostOf = ({ folder }: Session): string => basename(folder).split("-")[0];

/** The most recently active first. */
function sessionsBeside(session: Session): (Session & { activeAt: number })[] {
  const parent = dirname(session.folder);
  return listDirectory(parent).flatMap(({ name }) => {
    const folder = join(parent, name);
    const activeAt = stat(join(folder, "activity.jsonl"))?.mtime?.getTime();
    return activeAt && folder !== session.folder ? [{ folder, activeAt }] : [];
  }).sort((a, b) => b.activeAt - a.activeAt);
}

function callsOf(session: Session, isOwn: boolean, since: number, lookback: number): Call[] {
  const calls: Call[] = [];
  const awaitingBegin = new Map<string, Call>();
  for (const { phase, tool, call: id, at, cwd, files } of activityOf(session)) {
    if (at < since && lookback-- <= 0) break;
    let call = phase === "begin" ? awaitingBegin.get(id) : undefined;
    if (!call) calls.push(call = { session, isOwn, tool, cwd, files: new Map() });
    if (phase === "end") awaitingBegin.set(id, call);
    else awaitingBegin.delete(id);
    call[phase] = at;
    for (const { path, mark } of files) {
      const real = realPath(path);
      call.files.set(real, {
        ...call.files.get(real),
        [phase === "end" ? "after" : "before"]: mark,
      });
    }
  }
  return calls;
}
