// In a project that is no git repository there are no snapshots, so only named files can be kept.
import { isDependencyFolder } from "../stacks/languages.ts";
import { isSecretOnDisk } from "../secrets/secret_files.ts";
import { type TreeEntry, whyNeverKept } from "../snapshots/mod.ts";
import { fileInfo, filesBelow, readContent } from "./disk.ts";
import { isSameEntry } from "./history_changes.ts";
import { MAX_BYTES, MAX_FILES } from "./mirror.ts";
import {
  type FileChange,
  NO_CHANGES,
  saveVersion,
  type TreeChanges,
  type Unkept,
} from "./point.ts";

export interface NamedFiles {
  readonly root: string;
  readonly files: readonly FileChange[];
}

/** Saves what lies at and below `paths`, which are within `root`, in the folder `point`. */
export async function saveNamed(
  point: string,
  root: string,
  paths: readonly string[],
): Promise<NamedFiles & { unkept: Unkept[] }> {
  const [files, unkept]: [FileChange[], Unkept[]] = [[], []];
  let room = MAX_BYTES;
  for (const named of paths) {
    const name = named.slice(root.length + 1);
    const found = fileInfo(root, name) ? [name] : filesBelow(root, name, isDependencyFolder);
    room -= found.reduce((sum, path) => sum + (fileInfo(root, path)?.size ?? 0), 0);
    if (room < 0 || files.length + found.length > MAX_FILES) {
      unkept.push({ path: named, reason: "too-large" });
      continue;
    }
    for (const path of found) {
      const saved = await save(point, root, path);
      if (typeof saved === "string") unkept.push({ path: `${root}/${path}`, reason: saved });
      else files.push({ path, before: saved });
    }
  }
  return { root, files, unkept };
}

export async function namedChanges(
  point: string,
  { root, files }: NamedFiles,
): Promise<TreeChanges> {
  const changes: FileChange[] = [];
  for (const { path, before } of files) {
    const saved = await save(point, root, path);
    const after = typeof saved === "string" ? undefined : saved;
    if (!isSameEntry(before, after)) changes.push({ path, before, after });
  }
  return { ...NO_CHANGES, root, files: changes };
}

/** Resolves to the version, to why there can be none, or to undefined for an absent file. */
async function save(
  point: string,
  root: string,
  path: string,
): Promise<TreeEntry | Unkept["reason"] | undefined> {
  const [file, info] = [`${root}/${path}`, fileInfo(root, path)];
  if (!info) return undefined;
  if (path.split("/").includes(".git")) return "repository";
  const reason = whyNeverKept(file) ?? (await isSecretOnDisk(file) ? "secret" : undefined);
  const content = reason ? undefined : readContent(root, path, info);
  return content ? saveVersion(point, content.mode, content.bytes) : reason ?? "failed";
}
