// The texts behind the marks in a session's activity. With them, two authors' edits to one file can
// be told apart.
import { exists, listDirectory, readText, remove, stat, writeAtomic } from "../platform/files.ts";
import { basename, join } from "../platform/paths.ts";
import type { Session } from "./session.ts";

const MAX_KEPT_LENGTH = 256 << 10;
const KEPT_VERSIONS = 200;
const SECRET_NAME =
  /^\.env(rc)?($|\.)|\.(env|pem|key|p12|pfx|jks|keystore|tfvars|tfstate)$|^id_(rsa|dsa|ecdsa|ed25519)$|^\.(npmrc|netrc|pypirc|pgpass|git-credentials)$|^(credentials|secrets?)(\.(json|ya?ml|toml))?$/i;

/** Such a file is never copied into Clawback's folder. */
export const looksSecret = (path: string): boolean => SECRET_NAME.test(basename(path));

const folderOf = (session: Session): string => join(session.folder, "versions");

export function keepVersion(session: Session, path: string, mark: string, text: string): void {
  if (text.length > MAX_KEPT_LENGTH || looksSecret(path)) return;
  const file = join(folderOf(session), mark);
  if (!exists(file)) writeAtomic(file, text);
}

/** Undefined when the text was not kept. An absent file reads as empty. */
export function versionOf(session: Session, mark: string): string | undefined {
  if (mark === "absent") return "";
  return /^[0-9a-f]+$/.test(mark) ? readText(join(folderOf(session), mark)) : undefined;
}

/** Keeps the newest, which a session that works beside this one may still need. */
export function pruneVersions(session: Session): void {
  const paths = listDirectory(folderOf(session)).map(({ name }) => join(folderOf(session), name));
  if (paths.length <= KEPT_VERSIONS) return;
  paths.map((path) => ({ path, time: stat(path)?.mtime?.getTime() ?? 0 }))
    .sort((a, b) => b.time - a.time).slice(KEPT_VERSIONS).forEach(({ path }) => remove(path));
}
