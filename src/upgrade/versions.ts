import { listDirectory, modifiedAt, remove } from "../platform/files.ts";
import { asArray, asObject, asString, parseJson } from "../platform/json.ts";
import { linesFromEnd } from "../platform/lines.ts";
import { join } from "../platform/paths.ts";
import { isSecretOnDisk } from "../secrets/secret_files.ts";

/** A version is named by a mark, and the session's activity says of which file. */
export async function removeSecretVersions(session: string, before: number): Promise<void> {
  const marksByPath = new Map<string, Set<unknown>>();
  for (const line of linesFromEnd(join(session, "activity.jsonl"))) {
    for (const { path, mark } of asArray(asObject(parseJson(line)).files).map(asObject)) {
      const file = asString(path) ?? "";
      marksByPath.set(file, (marksByPath.get(file) ?? new Set()).add(mark));
    }
  }
  const ordinary = new Set<unknown>();
  for (const [path, marks] of marksByPath) {
    if (!await isSecretOnDisk(path)) marks.forEach((mark) => ordinary.add(mark));
  }
  for (const { name } of listDirectory(join(session, "versions"))) {
    const file = join(session, "versions", name);
    if (!ordinary.has(name) && modifiedAt(file) <= before) remove(file);
  }
}
