import { writeAtomic } from "../platform/files.ts";
import { splitNul } from "../platform/git.ts";
import { basename } from "../platform/paths.ts";
import { joinNul, type Store, withDraft } from "./store.ts";
import { type Change, readTexts } from "./trees.ts";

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
  return withDraft(store, async (folder) => {
    rules.forEach(({ path }, i) => writeAtomic(`${folder}/${path}`, texts[i]));
    const place = [`--git-dir=${store.gitFolder}`, `--work-tree=${folder}`, "-C", folder];
    const stdin = joinNul(paths.map((path) => `./${path}`));
    // It fails when none is ignored.
    const question = [...place, "check-ignore", "--no-index", "-z", "--stdin"];
    const ignored = await store.git(question, { stdin }).then(splitNul, () => []);
    return new Set(ignored.map((path) => path.slice(2)));
  });
}
