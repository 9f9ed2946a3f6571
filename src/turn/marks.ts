// A mark is the fingerprint of a file that a call names. The text behind it is kept beside the log,
// which spares a file tool the start of git, and works where there is no repository.
import {
  exists,
  listDirectory,
  modifiedAt,
  readText,
  remove,
  stat,
  writeAtomic,
} from "../platform/files.ts";
import { join } from "../platform/paths.ts";
import { fingerprint } from "../platform/text.ts";
import { isSecretOnDisk } from "../secrets/secret_files.ts";
import type { Session } from "../state/session.ts";

const MAX_MARKED_BYTES = 2 << 20;
const MAX_KEPT_LENGTH = 256 << 10;
const KEPT_TEXTS = 200;

export const ABSENT = "absent";
/** A folder, or a very large file. */
export const UNREAD = "unread";

export interface FileMark {
  readonly path: string;
  readonly mark: string;
  /** In milliseconds since the epoch, where the system tells. */
  readonly born?: number;
}

/** Line ends do not count, so a file compares equal to git's copy of it. */
export const markOf = (text: string | undefined): string =>
  text === undefined ? ABSENT : fingerprint(text.replaceAll("\r\n", "\n"));

export const readMarkable = (path: string): string | undefined => readText(path, MAX_MARKED_BYTES);

const folderOf = (session: Session): string => join(session.folder, "versions");

/** With `keepIn`, the text is kept there too, unless it is long or a secret. */
export async function markFile(
  path: string,
  keepIn?: Session,
  text: string | undefined = readMarkable(path),
): Promise<FileMark> {
  const born = stat(path)?.birthtime?.getTime();
  if (text === undefined) return { path, mark: exists(path) ? UNREAD : ABSENT, born };
  const mark = markOf(text);
  const file = keepIn && text.length <= MAX_KEPT_LENGTH && join(folderOf(keepIn), mark);
  if (file && !exists(file) && !await isSecretOnDisk(path)) writeAtomic(file, text);
  return { path, mark, born };
}

/** Undefined when the text was not kept. An absent file reads as empty. */
export function textOf(session: Session, mark: string = UNREAD): string | undefined {
  if (mark === ABSENT) return "";
  return /^[0-9a-f]+$/.test(mark) ? readText(join(folderOf(session), mark)) : undefined;
}

/** Keeps the newest, which a session that works beside this one may still need. */
export function pruneTexts(session: Session): void {
  const paths = listDirectory(folderOf(session)).map(({ name }) => join(folderOf(session), name));
  if (paths.length <= KEPT_TEXTS) return;
  paths.map((path) => ({ path, time: modifiedAt(path) }))
    .sort((a, b) => b.time - a.time).slice(KEPT_TEXTS).forEach(({ path }) => remove(path));
}
