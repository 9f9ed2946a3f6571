// A session's log of the calls that can change files: one row as each begins, and one as it ends.
import type { EventOf } from "../hosts/event.ts";
import { realPath } from "../platform/files.ts";
import { asArray, asNumber, asObject, asString, parseJson } from "../platform/json.ts";
import { appendLine, linesFromEnd } from "../platform/lines.ts";
import { join } from "../platform/paths.ts";
import type { Session } from "../state/session.ts";
import { ABSENT, type FileMark, UNREAD } from "./marks.ts";

const FORMAT = 1;
/** How far back the beginning of a call is looked for. */
const MAX_LOOKBACK = 200;
const MAX_ROWS = 20_000;

/**
 * What a command may do to source files:
 * - `looks`: nothing.
 * - `builds`: it builds or tests, and is not meant to write any.
 * - `installs`: it writes manifests and lockfiles, and is not meant to write any.
 * - `writes`: anything.
 * - `moves`: anything, and what it writes may be someone's earlier work, as from a stash.
 */
export type Reach = typeof REACHES[number];
const REACHES = ["looks", "builds", "installs", "writes", "moves"] as const;

export interface Row {
  readonly phase: "begin" | "end";
  /** An MCP tool counts as a command. */
  readonly tool: "edit" | "command";
  readonly call: string;
  /** Milliseconds since the epoch. */
  readonly at: number;
  readonly cwd: string;
  /** The files that the call names. An edit's beginning also has the mark that it means to leave. */
  readonly files: readonly (FileMark & { readonly intended?: string })[];
  readonly reach?: Reach;
  /** By root, a snapshot's tree. */
  readonly trees?: Readonly<Record<string, string>>;
  /** The host has returned from the call, and the command goes on. */
  readonly inBackground?: boolean;
}

export type Seen = Pick<Row, "files" | "reach" | "trees" | "inBackground">;
export type CallEvent = EventOf<"before-tool" | "after-tool">;

/** The two rows of one call. Either may be missing. */
export interface Call extends Pick<Row, "tool" | "cwd"> {
  readonly id: string;
  readonly session: Session;
  reach: Reach;
  begin?: number;
  end?: number;
  inBackground?: boolean;
  /** By real path, the marks of the files that it named. */
  readonly files: Map<string, BeforeAndAfter & { intended?: string }>;
  /** By root. */
  readonly trees: Map<string, BeforeAndAfter>;
}

export interface BeforeAndAfter {
  before?: string;
  after?: string;
}

export const startOf = (call: Call): number => call.begin ?? call.end ?? 0;

export const logOf = (session: Session): string => join(session.folder, "activity.jsonl");

export function appendRow(session: Session, row: Row): void {
  appendLine(logOf(session), JSON.stringify({ v: FORMAT, ...row }));
}

/** Newest first. */
function* rowsOf(session: Session, limit: number): Generator<Row> {
  for (const line of linesFromEnd(logOf(session))) {
    if (limit-- === 0) return;
    const row = asObject(parseJson(line));
    if (row.v !== FORMAT) continue;
    yield {
      phase: row.phase === "end" ? "end" : "begin",
      tool: row.tool === "edit" ? "edit" : "command",
      call: asString(row.call) ?? "",
      at: asNumber(row.at) ?? 0,
      cwd: asString(row.cwd) ?? "",
      files: asArray(row.files).map(asObject).map((file) => ({
        path: asString(file.path) ?? "",
        mark: asString(file.mark) ?? UNREAD,
        born: asNumber(file.born),
        intended: asString(file.intended),
      })),
      reach: REACHES.find((reach) => reach === row.reach),
      trees: Object.fromEntries(
        Object.entries(asObject(row.trees)).map(([root, tree]) => [root, String(tree)]),
      ),
      inBackground: row.inBackground === true,
    };
  }
}

export function latestRow(session: Session, call: string, phase?: Row["phase"]): Row | undefined {
  for (const row of rowsOf(session, MAX_LOOKBACK)) {
    if (row.call === call && row.phase === (phase ?? row.phase)) return row;
  }
  return undefined;
}

/** When a call last began or ended. Undefined with no sign that the host reports calls. */
export function lastCallAt(session: Session): number | undefined {
  const [last] = rowsOf(session, MAX_LOOKBACK);
  return last?.at;
}

/** Whether a command that may write began after `since`, and is known to have been running at `time`. */
export function wasCommandRunning(session: Session, since: number, time: number): boolean {
  return callsSince(session, since).some(({ tool, reach, begin = 0, end = 0 }) =>
    tool === "command" && reach !== "looks" && since <= begin && begin <= time && time <= end
  );
}

/**
 * By real path, the birth of each file as the session first found it. `sed -i` and the hosts' own
 * edits replace a file, after which the user's would look as if the session had made it.
 */
export function firstBirths(session: Session): Map<string, Date> {
  const births = new Map<string, Date>();
  for (const { files } of [...rowsOf(session, MAX_ROWS)].reverse()) {
    for (const { path, mark, born } of files) {
      const real = realPath(path);
      if (mark === ABSENT) births.delete(real);
      else if (born && !births.has(real)) births.set(real, new Date(born));
    }
  }
  return births;
}

/** The calls with a row since `time`, and `earlier` rows more. Oldest first. */
export function callsSince(session: Session, time: number, earlier: number = 0): Call[] {
  const calls: Call[] = [];
  const awaitingBegin = new Map<string, Call>();
  for (const row of rowsOf(session, MAX_ROWS)) {
    const { phase, tool, call: id, at, cwd } = row;
    if (at < time && earlier-- <= 0) break;
    let call = phase === "begin" ? awaitingBegin.get(id) : undefined;
    if (!call) {
      call = { id, session, tool, cwd, reach: "writes", files: new Map(), trees: new Map() };
      calls.push(call);
    }
    if (phase === "end") awaitingBegin.set(id, call);
    else awaitingBegin.delete(id);
    if (row.inBackground) call.inBackground = true;
    else call[phase] = at;
    call.reach = row.reach ?? call.reach;
    const side = phase === "end" ? "after" : "before";
    for (const { path, mark, intended } of row.files) {
      const real = realPath(path);
      call.files.set(real, { ...call.files.get(real), [side]: mark, intended });
    }
    for (const [root, tree] of Object.entries(row.trees ?? {})) {
      call.trees.set(root, { ...call.trees.get(root), [side]: tree });
    }
  }
  return calls.reverse();
}
