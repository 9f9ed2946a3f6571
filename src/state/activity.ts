// What a session did to files, and when. It tells the agent's changes from everyone else's.
import { exists, readText } from "../platform/files.ts";
import { asArray, asNumber, asObject, asString, parseJson } from "../platform/json.ts";
import { appendLine, linesFromEnd } from "../platform/lines.ts";
import { join } from "../platform/paths.ts";
import { fingerprint } from "../platform/text.ts";
import type { Session } from "./session.ts";
import { keepVersion } from "./versions.ts";

const FORMAT = 1;
const MAX_HASHED_BYTES = 2 << 20;

export interface FileMark {
  readonly path: string;
  /** `contentMark` of the text, "absent", or "unread" for a folder or a very large file. */
  readonly mark: string;
}

/** A call that can change files leaves one entry as it begins, and one if the host sees it end. */
export interface Activity {
  readonly phase: "begin" | "end";
  /** A command may change more than the files listed, which are those that it names. */
  readonly tool: "edit" | "command";
  readonly call: string;
  /** Milliseconds since the epoch. */
  readonly at: number;
  readonly cwd: string;
  readonly files: readonly FileMark[];
}

/** Line ends do not count, so a file compares equal to git's copy of it. */
export function contentMark(text: string): string {
  return fingerprint(text.replaceAll("\r\n", "\n"));
}

/** With `keepIn`, the text is kept there too. */
export function markFile(path: string, keepIn?: Session): FileMark {
  const text = readText(path, MAX_HASHED_BYTES);
  if (text === undefined) return { path, mark: exists(path) ? "unread" : "absent" };
  const mark = contentMark(text);
  if (keepIn) keepVersion(keepIn, path, mark, text);
  return { path, mark };
}

const logOf = (session: Session): string => join(session.folder, "activity.jsonl");

export function recordActivity(session: Session, activity: Activity): void {
  appendLine(logOf(session), JSON.stringify({ v: FORMAT, ...activity }));
}

/** Newest first, so that a caller can stop at the start of the turn. */
export function* activityOf(session: Session): Generator<Activity> {
  for (const line of linesFromEnd(logOf(session))) {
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
        mark: asString(file.mark) ?? "unread",
      })),
    };
  }
}
