// Files that git ignores, which no snapshot holds.
import {
  isCache,
  isDependencyFolder,
  isOutputFolder,
  isSourceFile,
  isVendorFolder,
} from "../stacks/languages.ts";
import { walk } from "../stacks/walk.ts";
import { modifiedAt, writeAtomic } from "../platform/files.ts";
import { basename } from "../platform/paths.ts";
import { ignoreRules } from "./selection.ts";
import { type Store, withDraft } from "./store.ts";
import { type Change, readTexts } from "./trees.ts";

const MAX_FILES_SEEN = 2000;

/** From the root. An ignored folder is named as a whole, and ends in a slash. */
export function listIgnored(store: Store, within: readonly string[] = []): Promise<string[]> {
  const args = ["ls-files", "-z", "--others", "--ignored", "--directory", ...ignoreRules(store)];
  return store.git.rows([...args, "--", ...within.map((path) => `:(literal)${path}`)]);
}

/** Whether a folder of this name is hidden, or holds dependencies, caches or build output. */
export const holdsNoSource = (name: string): boolean =>
  name.startsWith(".") ||
  [isCache, isDependencyFolder, isOutputFolder, isVendorFolder].some((is) => is(name));

/** The ignored source files that have changed, as only their times can tell. From the root. */
export async function regeneratedSince(store: Store, time: number): Promise<string[]> {
  const found = new Set<string>();
  let seen = 0;
  for (const name of await listIgnored(store).catch(() => [])) {
    if (name.split("/").some(holdsNoSource)) continue;
    const place = `${store.root}/${name.replace(/\/$/, "")}`;
    for (const { path } of name.endsWith("/") ? walk(place) : [{ path: place }]) {
      if (++seen > MAX_FILES_SEEN) return [...found];
      if (isSourceFile(path) && modifiedAt(path) >= time) {
        found.add(path.slice(store.root.length + 1));
      }
    }
  }
  return [...found];
}

export const isOfIgnoreRules = ({ path, before }: Change): boolean =>
  before !== undefined && basename(path) === ".gitignore";

/** Those of `paths` that a `.gitignore` among `changes` used to ignore. */
export async function ignoredEarlier(
  store: Store,
  changes: readonly Change[],
  paths: readonly string[],
): Promise<Set<string>> {
  const rules = changes.filter(isOfIgnoreRules);
  if (rules.length === 0 || paths.length === 0) return new Set();
  const texts = await readTexts(store, rules.map(({ before }) => before));
  return withDraft(store.folder, async (folder) => {
    rules.forEach(({ path }, i) => writeAtomic(`${folder}/${path}`, texts[i]));
    const place = [`--git-dir=${store.gitFolder}`, `--work-tree=${folder}`, "-C", folder];
    const stdin = paths.map((path) => `./${path}`);
    // It fails when none is ignored.
    const question = [...place, "check-ignore", "--no-index", "-z", "--stdin"];
    const ignored = await store.git.rows(question, { stdin }).catch(() => []);
    return new Set(ignored.map((path) => path.slice(2)));
  });
}
