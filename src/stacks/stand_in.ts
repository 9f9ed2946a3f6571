// Trees made of links, for a tool that must see one file differently, or would write one.
import {
  isDirectory,
  listDirectory,
  makePrivateDirectory,
  readBytes,
  realPath,
  remove,
} from "../platform/files.ts";
import { dirname, join } from "../platform/paths.ts";
import { isSecretFile } from "../secrets/secret_files.ts";

const MAX_COPIED_BYTES = 1 << 20;
const DATABASE = /\.(db|sqlite3?|mdb|ldb)$/i;

/**
 * Windows lets anyone make a junction, but not a link to a file. A small file is then copied. One
 * that is secret, a database or locked is left out.
 */
export function link(target: string, path: string): void {
  try {
    const type = isDirectory(target) ? "junction" : "file";
    Deno.symlinkSync(target, path, Deno.build.os === "windows" ? { type } : undefined);
  } catch {
    copyInsteadOfLink(target, path);
  }
}

export function linkWithFolders(target: string, path: string): void {
  makePrivateDirectory(dirname(path));
  link(target, path);
}

/** A copy follows links, so where one leads counts as well as its own name. */
export const leadsToSecret = (path: string, isIgnored: boolean): boolean =>
  isSecretFile(path, isIgnored) || isSecretFile(realPath(path), isIgnored);

export function copyInsteadOfLink(target: string, path: string): void {
  if (leadsToSecret(target, true) || DATABASE.test(target)) return;
  const bytes = readBytes(target, MAX_COPIED_BYTES);
  if (bytes) Deno.writeFileSync(path, bytes, { mode: 0o600, createNew: true });
}

/**
 * Makes `standIn` look like `root`, but for `file`, which has `text`, or is absent. Only the
 * folders on the way to that file are real.
 */
export function makeStandIn(
  root: string,
  standIn: string,
  file: string,
  text: string | undefined,
): void {
  remove(standIn);
  makePrivateDirectory(join(standIn, dirname(file)));
  let folder = "";
  for (const step of file.split("/")) {
    for (const { name } of listDirectory(join(root, folder))) {
      if (name !== step && name !== ".git") {
        link(join(root, folder, name), join(standIn, folder, name));
      }
    }
    folder = join(folder, step);
  }
  // Tools look for ignore files up to the nearest repository, which must not be one above us.
  makePrivateDirectory(join(standIn, ".git"));
  if (text !== undefined) Deno.writeTextFileSync(join(standIn, file), text);
}
