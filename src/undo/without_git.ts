// In a project that is no git repository there are no snapshots, so only named files can be kept.
import { isDependencyFolder } from "../stacks/languages.ts";
import { isSecretOnDisk } from "../secrets/secret_files.ts";
import { isSameEntry } from "../snapshots/mod.ts";
import { fileInfo, filesBelow, readKeepable, type Unkept } from "./disk.ts";
import { MAX_BYTES, MAX_FILES } from "./mirror.ts";
import { NO_CHANGES, type SavedChange, saveVersion, type TreeChanges } from "./point.ts";

export interface NamedFiles {
  readonly root: string;
  readonly files: readonly SavedChange[];
}

/** Saves what lies at and below `paths`, which are within `root`, in the folder `point`. */
export async function saveNamed(point: string, root: string, paths: readonly string[]) {
  const [files, unkept]: [SavedChange[], Unkept[]] = [[], []];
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
      const { version, reason } = await save(point, root, path);
      if (reason) unkept.push({ path: `${root}/${path}`, reason });
      else files.push({ path, before: version });
    }
  }
  return { root, files, unkept };
}

export async function namedChanges(point: string, named: NamedFiles): Promise<TreeChanges> {
  const files: SavedChange[] = [];
  for (const { path, before } of named.files) {
    const { version: after } = await save(point, named.root, path);
    if (!isSameEntry(before, after)) files.push({ path, before, after });
  }
  return { ...NO_CHANGES, root: named.root, files };
}

async function save(point: string, root: string, path: string) {
  const { content, reason } = readKeepable(root, path);
  if (content && await isSecretOnDisk(`${root}/${path}`)) return { reason: "secret" as const };
  return { reason, version: content && await saveVersion(point, content) };
}
