// Files that a commit needs, and does not hold. No checker need be there to see it.
import { linkInfo, stat } from "../../platform/files.ts";
import { dirname, extname, isWithin, relative } from "../../platform/paths.ts";
import { isSecretFile } from "../../secrets/secret_files.ts";
import {
  changedLines,
  diffWithRenames,
  isWorthCopying,
  listTree,
  readTexts,
  type Store,
} from "../../snapshots/mod.ts";
import { isSourceFile } from "../../stacks/languages.ts";
import { Folder, importsOf } from "../../stacks/mod.ts";
import type { Turn } from "../../turn/mod.ts";
import type { Verification } from "../verify.ts";

/** In these languages, the files of a folder use each other with no import. */
const ONE_PACKAGE = [".go", ".java", ".kt", ".cs", ".swift"];

/** Both start from the root. */
export interface LeftOut {
  readonly path: string;
  readonly neededBy: string;
}

/** Those of `absent`, files that are here and not in `commit`, that its new lines import. */
export async function leftOutOf(
  store: Store,
  baseline: string,
  commit: string,
  absent: readonly string[],
) {
  if (absent.length === 0) return [];
  const changes = (await diffWithRenames(store, baseline, commit)).filter(({ path, after }) =>
    after && isWorthCopying(`${store.root}/${path}`, linkInfo(`${store.root}/${path}`)?.size ?? 0)
  );
  const texts = await readTexts(store, changes.flatMap(({ before, after }) => [before, after]));
  // An import of `./b` is satisfied by a committed `b.js`, though there is a `b.ts` on the disk too.
  const moduleOf = (path: string) =>
    isSourceFile(path) ? path.replace(/(\/index)?(\.d)?\.\w+$/, "") : path;
  const held = new Set([...(await listTree(store, commit)).keys()].map(moduleOf));
  const missing = new Set(absent.filter((path) => !held.has(moduleOf(path))));
  const folder = new Folder(store.root);
  return changes.flatMap(({ path: neededBy }, i): LeftOut[] => {
    const [before, after] = texts.slice(2 * i, 2 * i + 2);
    const written = [...changedLines(before, after)];
    return importsOf(`${store.root}/${neededBy}`, folder, after)
      .filter(({ lines: [first, last] }) => written.some((line) => first <= line && line <= last))
      .map(({ files }) => files.map((file) => relative(store.root, file)))
      .flatMap((paths) => paths.every((path) => missing.has(path)) ? paths : [])
      .map((path) => ({ path, neededBy }));
  });
}

/** The source files that the turn made. Also those that git ignores, as by a rule for `lib/`. */
export function createdIn(root: string, { facts }: Turn): string[] {
  return (facts?.editedFiles() ?? []).filter((path) =>
    isWithin(root, path) && isSourceFile(path) && !isSecretFile(path, true) &&
    !path.includes("local", dirname(path).length) &&
    (stat(path)?.birthtime?.getTime() ?? 0) >= (facts?.began ?? 0)
  ).map((path) => relative(root, path));
}

export function besideErrors({ runs }: Verification, absent: readonly string[]): LeftOut[] {
  const broken = runs.flatMap(({ errors }) => errors.map(({ file }) => file));
  return absent.filter((path) => ONE_PACKAGE.includes(extname(path))).flatMap((path) => {
    const neededBy = broken.find((file) =>
      dirname(file) === dirname(path) && extname(file) === extname(path)
    );
    return neededBy ? { path, neededBy } : [];
  });
}
