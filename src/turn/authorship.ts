// Whose change a file holds. A change that nothing attributes to someone else is the agent's.
import { realPath, stat } from "../platform/files.ts";
import { ancestors, dirname, isWithin } from "../platform/paths.ts";
import { contentMark } from "../state/activity.ts";
import type { Session } from "../state/session.ts";
import { versionOf } from "../state/versions.ts";
import { type Call, type Evidence, type Span, startOf } from "./evidence.ts";
import { replay } from "../snapshots/line_edits.ts";
import { linkInfo } from "../snapshots/snapshot.ts";

/** File times come from a clock that may lag by one tick. */
const TICK_MS = 10;
/** Some file systems count in steps of two seconds. */
const COARSE_TICK_MS = 2000;

/** The changes in one working tree since one time. */
export interface Period {
  readonly root: string;
  readonly since: number;
  readonly evidence: Evidence;
}

/** When a file last changed. A deleted or moved file has only its folder's time to go by. */
export function timeOfChange(path: string, since: number): Span | undefined {
  const spanOf = (info: Deno.FileInfo | undefined): Span | undefined => {
    const time = info?.mtime?.getTime();
    if (time === undefined || time > Date.now() + COARSE_TICK_MS) return undefined;
    const span: Span = time % 1000
      ? [time + TICK_MS, time + TICK_MS]
      : [time, time + COARSE_TICK_MS];
    return span[1] >= since ? span : undefined;
  };
  const own = spanOf(linkInfo(path));
  if (own) return own;
  const latest = spanOf([...ancestors(dirname(path))].map(stat).find(Boolean))?.[1];
  return latest === undefined ? undefined : [since, latest];
}

const overlaps = (a: Span, b: Span): boolean => a[0] <= b[1] && b[0] <= a[1];

/** A command with no end went on in the background, or until the user interrupted it. */
function spanOfCall(call: Call, { pauses }: Evidence): Span {
  const start = call.begin ?? 0;
  return [start, call.end ?? pauses.find(([from]) => from >= start)?.[0] ?? Infinity];
}

const fallsInPause = (time: Span, { pauses }: Evidence): boolean =>
  pauses.some(([from, to]) => time[1] > from && time[1] <= to + TICK_MS);

/** For a change that no call names. */
function couldBeAgents(time: Span, { root, evidence }: Period): boolean {
  if (fallsInPause(time, evidence)) return false;
  const running = evidence.calls.filter((call) =>
    call.tool === "command" && overlaps(spanOfCall(call, evidence), time)
  );
  if (running.some(({ isOwn }) => isOwn) && !(evidence.onlyLooked() && evidence.isComplete())) {
    return true;
  }
  // A command seen only as it ended explains a change only if the agent's own calls are on record.
  const hasOwnCalls = evidence.calls.some(({ isOwn }) => isOwn);
  const isExplained = running.some(({ isOwn, begin, end, cwd }) =>
    !isOwn && (begin || hasOwnCalls) && end && isWithin(root, realPath(cwd))
  );
  return !isExplained && !evidence.isComplete();
}

/** The calls since the period began that named the file and may have changed it. */
export function callsOn(path: string, { since, evidence }: Period): Call[] {
  return evidence.calls.filter((call) => {
    const marks = call.files.get(path);
    return marks && (call.end ?? startOf(call)) >= since &&
      (marks.before !== marks.after || marks.before === "unread");
  });
}

export function isAgentsUnnamedChange(path: string, period: Period): boolean {
  const { since, evidence } = period;
  return couldBeAgents(timeOfChange(path, since) ?? [since, Infinity], period) ||
    evidence.wasEditedUnseen(path, since);
}

/** A state that a file passed through, and who brought it there where a call says so. */
interface Version {
  readonly mark: string;
  readonly at: number;
  readonly author?: "agent" | "other";
  readonly text?: string;
  readonly session?: Session;
}

export type Authorship =
  | { readonly author: "agent" | "other" }
  /** `withoutAgent` is the file as it would be had only the others worked on it. */
  | { readonly author: "both"; readonly withoutAgent: string };

/** For a file that some call names. A text is undefined where the file is absent. */
export function authorshipOf(
  path: string,
  texts: { readonly before: string | undefined; readonly now: string | undefined },
  period: Period,
): Authorship {
  const versions = versionsOf(path, texts.before, texts.now, period);
  const steps = versions.slice(1).map((to, i) => ({ from: versions[i], to }))
    .filter(({ from, to }) => from.mark !== to.mark);
  const agents = steps.filter(({ from, to }) => {
    if (to.author) return to.author === "agent";
    const isLast = to === versions.at(-1);
    const time = (isLast && timeOfChange(path, from.at)) || [from.at, to.at] as const;
    const wasPaused = period.evidence.pauses.some((pause) => overlaps(pause, time));
    // What follows an edit of the agent's is likely a formatter's work, run by another hook.
    if (from.author === "agent" && !wasPaused) return true;
    return !(wasPaused && !isLast) && couldBeAgents(time, period);
  });
  if (agents.length === steps.length) return { author: "agent" };
  if (agents.length === 0) return { author: "other" };

  const textOf = ({ mark }: Version) =>
    versions.filter((version) => version.mark === mark)
      .map(({ text, session }) => text ?? (session && versionOf(session, mark)))
      .find((text) => text !== undefined);
  let withoutAgent = texts.now ?? "";
  for (const { from, to } of agents.reverse()) {
    const [earlier, later] = [textOf(from), textOf(to)];
    if (earlier === undefined || later === undefined) continue;
    withoutAgent = replay(later, earlier, withoutAgent);
  }
  return { author: "both", withoutAgent };
}

function versionsOf(
  path: string,
  before: string | undefined,
  now: string | undefined,
  period: Period,
): Version[] {
  const known = (text: string | undefined) =>
    text === undefined ? { mark: "absent", text: "" } : { mark: contentMark(text), text };
  const versions: Version[] = [{ ...known(before), at: period.since }];
  let unfinished: Version["author"];
  for (const call of callsOn(path, period)) {
    const { session, begin = 0, end = 0 } = call;
    const marks = call.files.get(path) ?? {};
    const author = call.isOwn ? "agent" : "other";
    if (marks.before && begin >= period.since) {
      versions.push({ mark: marks.before, at: begin, author: unfinished, session });
    }
    if (marks.after) versions.push({ mark: marks.after, at: end, author, session });
    // An edit that the user interrupted before it ended was never made.
    const wasRefused = call.tool === "edit" && spanOfCall(call, period.evidence)[1] < Infinity;
    unfinished = marks.after || wasRefused ? undefined : author;
  }
  return [...versions, { ...known(now), at: Date.now(), author: unfinished }];
}
