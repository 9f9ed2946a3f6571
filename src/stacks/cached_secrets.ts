// A checker that reads an ignored `secrets.py` may write its constants into a cache of ours.
import { listDirectory, modifiedAt, readBytes, readText } from "../platform/files.ts";
import { gitOutput } from "../platform/git.ts";
import { redact } from "../secrets/redact.ts";
import { isSecretFile } from "../secrets/secret_files.ts";
import { hasExtension } from "./walk.ts";

const MAX_SOURCE_BYTES = 256 << 10;
const LITERAL = /(?<=["'`])[^\s"'`]{8,2000}(?=["'`])/g;
/** Letters and digits together, and no module's name, path or address. */
const LOOKS_RANDOM = /^(?=.*\d)(?=.*[a-z])[^./]+$/i;
/** Such as `postgres`, which much of any cache would hold. */
const PLAIN_WORD = /^[a-z]+$/;
/** File times are coarse, and may trail the clock. */
const SLACK_MS = 2000;

const ignoredByRoot = new Map<string, Promise<string | undefined>>();

/** The values in those of a working tree's ignored secret files that have one of `extensions`. */
export async function secretValuesIn(
  root: string,
  extensions: readonly string[],
): Promise<string[]> {
  const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  if (!ignoredByRoot.has(root)) ignoredByRoot.set(root, gitOutput(root, args));
  return (await ignoredByRoot.get(root) ?? "").split("\0").map((file) => `${root}/${file}`)
    .filter((path) => hasExtension(path, extensions) && isSecretFile(path, true))
    .flatMap((path) => {
      const text = readText(path, MAX_SOURCE_BYTES) ?? "";
      const redacted = redact(text);
      return (text.match(LITERAL) ?? []).filter((value) =>
        LOOKS_RANDOM.test(value) || !(redacted.includes(value) || PLAIN_WORD.test(value))
      );
    });
}

/** The files below `folder`, written from `since` on, that hold one of `values`. No link is followed. */
export function filesQuoting(values: readonly string[], folder: string, since: number): string[] {
  if (values.length === 0) return [];
  return listDirectory(folder).flatMap(({ name, isDirectory, isFile }) => {
    const path = `${folder}/${name}`;
    if (isDirectory) return filesQuoting(values, path, since);
    if (!isFile || modifiedAt(path) < since - SLACK_MS) return [];
    const text = new TextDecoder().decode(readBytes(path));
    return values.some((value) => text.includes(value)) ? [path] : [];
  });
}
