// Reading and replacing a user's file without losing a byte of it.
import {
  listDirectory,
  modifiedAt,
  readBytes,
  remove,
  stampOf,
  stat,
} from "../../platform/files.ts";
import { dirname, join } from "../../platform/paths.ts";
import { fingerprint } from "../../platform/text.ts";

/** Larger files are data or bundles, and would only make the agent wait. */
const MAX_BYTES = 2 << 20;
const DRAFT = /^\.clawback-\d+-\w{16}\.tmp$/;
const DRAFT_LIFE_MS = 60_000;
const NEWLINE = 0x0a;

/** Undefined unless the file is UTF-8 text, so that writing it back gives the same bytes. */
export function exactText(path: string): string | undefined {
  const bytes = readBytes(path, MAX_BYTES);
  if (!bytes || bytes.includes(0)) return undefined;
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Less what hosts change when they quote a file: its byte order mark and its line ends. */
export const withPlainEnds = (text: string): string =>
  text.replace(/^\ufeff|\r?\n$/g, "").replaceAll("\r\n", "\n");

/**
 * Writes `next` if the file still holds `text`, and returns whether it did. Throws when the disk is
 * full. Whatever happens, the file is whole.
 */
export function replaceText(path: string, text: string, next: string): boolean {
  const info = stat(path);
  if (!info) return false;
  const bytes = new TextEncoder().encode(next);
  const draft = join(dirname(path), `.clawback-${Deno.pid}-${fingerprint(path)}.tmp`);
  removeOldDrafts(dirname(path));
  try {
    const canMove = (info.nlink ?? 1) <= 1 && succeeds(() => writeTwin(path, info, draft, bytes));
    if (!canMove) proveRoom(draft, bytes);
    if (exactText(path) !== text || stampOf(stat(path)) !== stampOf(info)) return false;
    if (canMove && succeeds(() => Deno.renameSync(draft, path))) return true;
    remove(draft);
    overwrite(path, info.size, bytes);
    return true;
  } finally {
    remove(draft);
  }
}

function succeeds(work: () => void): boolean {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}

/** A process that is killed leaves its draft behind. */
function removeOldDrafts(folder: string): void {
  for (const { name } of listDirectory(folder)) {
    const written = DRAFT.test(name) && modifiedAt(join(folder, name));
    if (written && Date.now() - written > DRAFT_LIFE_MS) remove(join(folder, name));
  }
}

/**
 * Makes a draft with the file's owner, mode, ACL and extended attributes. Deno has no call for the
 * last two, so it starts as the system's own copy. Throws where that cannot be done, as on Windows.
 */
function writeTwin(path: string, info: Deno.FileInfo, draft: string, bytes: Uint8Array): void {
  if (!new Deno.Command("/bin/cp", { args: ["-a", path, draft] }).outputSync().success) {
    throw new Error("no copy");
  }
  Deno.chmodSync(draft, 0o600);
  writeFromStart(draft, bytes, { truncate: true });
  Deno.chownSync(draft, info.uid, info.gid);
  Deno.chmodSync(draft, info.mode! & 0o7777);
}

/** Throws when the disk is full. A folder that takes no new files cannot tell. */
function proveRoom(draft: string, bytes: Uint8Array): void {
  remove(draft);
  try {
    writeFromStart(draft, bytes, { createNew: true, mode: 0o600 });
  } catch (error) {
    if (!(error instanceof Deno.errors.PermissionDenied)) throw error;
  }
}

/**
 * For a file that a rename would cut off from its hard links, its owner, its ACL or its mount. It is padded
 * with blank lines and not emptied first, so that it is whole between any two steps.
 */
function overwrite(path: string, size: number, bytes: Uint8Array): void {
  const padded = new Uint8Array(Math.max(size, bytes.length)).fill(NEWLINE);
  try {
    Deno.writeFileSync(path, padded.subarray(size), { append: true });
  } catch (error) {
    Deno.truncateSync(path, size);
    throw error;
  }
  padded.set(bytes);
  writeFromStart(path, padded);
  if (bytes.length < size) Deno.truncateSync(path, bytes.length);
}

function writeFromStart(path: string, bytes: Uint8Array, options?: Deno.OpenOptions): void {
  const file = Deno.openSync(path, { write: true, ...options });
  try {
    for (let done = 0; done < bytes.length;) done += file.writeSync(bytes.subarray(done));
    // A network drive says only now that it is full.
    if (options) file.syncSync();
  } finally {
    file.close();
  }
}
