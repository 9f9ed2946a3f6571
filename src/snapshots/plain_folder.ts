// Snapshots of a small folder that is in no repository, through a git folder of ours.
import {
  linkInfo,
  listDirectory,
  makePrivateDirectory,
  readText,
  writeAtomic,
} from "../platform/files.ts";
import type { Machine } from "../platform/machine.ts";
import { join } from "../platform/paths.ts";
import { isSecretFile } from "../secrets/secret_files.ts";
import { isDependencyFolder } from "../stacks/languages.ts";
import { makeGitFolder } from "./own_index.ts";
import { causeOf, type Look, usableCaches } from "./roots.ts";
import { MAX_FILE_BYTES, ruleFor } from "./selection.ts";
import { takeSnapshot } from "./snapshot.ts";
import { pruneStore, standAlone, storeFolder } from "./store.ts";

const MAX_ENTRIES = 5000;
const MAX_BYTES = 32 << 20;

export async function lookAtPlainFolder(
  machine: Machine,
  root: string,
  deadline: number = Infinity,
): Promise<Look> {
  try {
    // With no ignore rules to tell, code with a telling name counts as a secret.
    const secrets = filesIn(root).filter((path) =>
      isSecretFile(`${root}/${path}`, true) && !isSecretFile(`${root}/${path}`, false)
    );
    const rules = secrets.map((path) => `${ruleFor(path)}\n`).sort().join("");
    const folder = storeFolder(usableCaches(machine), root, "folder");
    const store = standAlone(root, folder, [`${folder}/git/objects`], deadline);
    const { gitFolder } = store;
    const excludes = join(gitFolder, "info/exclude");
    if (readText(excludes) !== rules) {
      makePrivateDirectory(store.userObjects);
      makeGitFolder(gitFolder, false);
      writeAtomic(excludes, rules);
    }
    const now = await takeSnapshot(store, deadline);
    pruneStore(store);
    return { root, store, now };
  } catch (error) {
    return { root, problem: causeOf(error) };
  }
}

/** Throws as soon as they are too many. Repositories within have their own snapshots. */
function filesIn(root: string): string[] {
  const [folders, files] = [[""], [] as string[]];
  let bytes = 0;
  for (const folder of folders) {
    const entries = listDirectory(`${root}/${folder}`);
    if (folder && entries.some(({ name }) => name === ".git")) continue;
    for (const { name, isDirectory } of entries) {
      if (!isDirectory) {
        const size = linkInfo(`${root}/${folder}${name}`)?.size ?? 0;
        if (size <= MAX_FILE_BYTES) bytes += size;
        files.push(folder + name);
      } else if (name !== ".git" && !isDependencyFolder(name)) folders.push(`${folder}${name}/`);
      if (folders.length + files.length > MAX_ENTRIES || bytes > MAX_BYTES) {
        throw new Error("the folder is too large");
      }
    }
  }
  return files;
}
