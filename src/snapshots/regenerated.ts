// Source files that git ignores are in no snapshot, so only their times tell that they changed.
import { modifiedAt } from "../platform/files.ts";
import { splitNul } from "../platform/git.ts";
import {
  isCache,
  isDependencyFolder,
  isOutputFolder,
  isSourceFile,
  isVendorFolder,
} from "../stacks/languages.ts";
import { walk } from "../stacks/walk.ts";
import { ignoreRules } from "./selection.ts";
import type { Store } from "./store.ts";

const MAX_FILES_SEEN = 2000;

const isNoSource = (name: string): boolean =>
  name.startsWith(".") ||
  [isCache, isDependencyFolder, isOutputFolder, isVendorFolder].some((test) => test(name));

/** From the root. Build output, dependencies and hidden folders are passed over. */
export async function regeneratedSince(store: Store, time: number): Promise<string[]> {
  const { root } = store;
  const listing = ["ls-files", "-z", "--others", "--ignored", "--directory", ...ignoreRules(store)];
  const ignored = splitNul(await store.git(listing).catch(() => ""))
    .filter((path) => !path.split("/").some(isNoSource));
  const found = new Set<string>();
  let seen = 0;
  for (const name of ignored) {
    const path = `${root}/${name.replace(/\/$/, "")}`;
    for (const file of name.endsWith("/") ? walk(path) : [{ path }]) {
      if (++seen > MAX_FILES_SEEN) return [...found];
      const isNew = isSourceFile(file.path) && modifiedAt(file.path) >= time;
      if (isNew) found.add(file.path.slice(root.length + 1));
    }
  }
  return [...found];
}
