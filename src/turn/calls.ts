// Records what each call changes, as it happens. A file tool's files are marked, and a command that
// may write is enclosed in two snapshots.
import type { EventOf, FileChange, ToolCall } from "../hosts/event.ts";
import { purposeOf } from "../shell/mod.ts";
import type { Session } from "../state/session.ts";
import {
  appendRow,
  type CallEvent,
  latestRow,
  type Reach,
  type Row,
  type Seen,
} from "./activity.ts";
import { ABSENT, markFile, markOf, readMarkable } from "./marks.ts";
import type { TurnScope } from "./record.ts";

const MAX_FILES = 200;

const commands = () => import("./commands.ts");

const isRecorded = ({ action }: ToolCall): boolean =>
  action.kind === "other" ? action.mayWrite === true : action.kind !== "read";

function record(session: Session, event: CallEvent, phase: Row["phase"], seen: Seen, at?: number) {
  const { call: { id, action }, cwd } = event;
  const tool = action.kind === "edit" ? "edit" : "command";
  appendRow(session, { phase, tool, call: id, at: at ?? Date.now(), cwd, ...seen });
}

const markAll = (files: readonly { path: string }[], session: Session) =>
  Promise.all(files.slice(0, MAX_FILES).map(({ path }) => markFile(path, session)));

export async function beginCall(event: EventOf<"before-tool">, scope: TurnScope): Promise<void> {
  if (isRecorded(event.call)) record(scope.session, event, "begin", await seenBefore(event, scope));
}

async function seenBefore(event: CallEvent, scope: TurnScope): Promise<Seen> {
  const { action } = event.call;
  if (action.kind === "edit") {
    const changes = action.changes.slice(0, MAX_FILES);
    return { files: await Promise.all(changes.map((it) => markWithIntent(it, scope.session))) };
  }
  const purpose = action.kind === "command" && await purposeOf(action, event.cwd, scope.machine);
  if (purpose === "looks") return { files: [], reach: "looks" };
  if (purpose === "checks") return { files: [], reach: "builds" };
  return (await commands()).beforeCommand(event, scope, purpose === "installs");
}

/** The intended mark tells an edit that was made from one that was refused, if no end is seen. */
async function markWithIntent({ path, operation, rewrite }: FileChange, session: Session) {
  const text = readMarkable(path);
  const intended = markOf(operation === "delete" ? undefined : rewrite?.(text ?? "") ?? text);
  return { ...await markFile(path, session, text), intended };
}

/** Must come before the formatter, which the user may interrupt. */
export async function endCall(event: EventOf<"after-tool">, scope: TurnScope): Promise<void> {
  const { session } = scope;
  const { id, action } = event.call;
  if (!isRecorded(event.call)) return;
  const latest = latestRow(session, id);
  const begun = latest?.phase === "begin" ? latest : undefined;
  if (action.kind === "edit") {
    if (!begun) await recordMissedBeginning(event, action.changes, session);
    return record(session, event, "end", { files: await markAll(action.changes, session) });
  }
  const inBackground = event.outcome.status === "background" || undefined;
  const wasWatched = begun && begun.reach !== "looks" && begun.reach !== "builds";
  const seen = wasWatched && !inBackground
    ? await (await commands()).afterCommand(event, scope, begun)
    : { files: [], inBackground };
  record(session, event, "end", seen);
}

/** As just after an install. The payload may still tell what the files held. */
async function recordMissedBeginning(
  event: CallEvent,
  changes: readonly FileChange[],
  session: Session,
): Promise<void> {
  const files = [];
  for (const { path, original } of changes.slice(0, MAX_FILES)) {
    const now = readMarkable(path);
    const text = now === undefined ? undefined : original?.(now);
    if (text === undefined) continue;
    files.push(text ? await markFile(path, session, text) : { path, mark: ABSENT });
  }
  if (files.length > 0) record(session, event, "begin", { files }, Date.now() - 1);
}

/** What the formatter made of an edit is recorded as a second edit. */
export async function recordFormatting(event: CallEvent, { session }: TurnScope): Promise<void> {
  const edit = latestRow(session, event.call.id);
  if (edit?.phase !== "end") return;
  const files = await markAll(edit.files, session);
  if (files.every(({ mark }, i) => mark === edit.files[i].mark)) return;
  record(session, event, "begin", { files: edit.files }, edit.at);
  record(session, event, "end", { files });
}

/** What a call that has begun may do to source files. Undefined for a tool that writes none. */
export function reachOf({ call }: CallEvent, session: Session): Reach | undefined {
  return isRecorded(call) ? latestRow(session, call.id, "begin")?.reach ?? "writes" : undefined;
}
