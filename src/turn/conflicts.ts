// Git's conflict markers are no error of the agent's, and neither is what either side brought.
import { readText } from "../platform/files.ts";
import { once } from "../platform/once.ts";
import { type Change, type Store, storeText, type Versions } from "../snapshots/mod.ts";
import type { TimedCall } from "./evidence.ts";
import { textOf } from "./marks.ts";

const MARKER = /^([<|=>])\1{6}(?: |\r?$)/;

const hasConflict = (text: string | undefined): text is string =>
  text !== undefined && /^<{7} /m.test(text) && /^>{7} /m.test(text);

/** The lines of both sides, without the markers and the common ancestor's lines. */
function bothSides(text: string): string {
  let section = ">";
  return text.split("\n").filter((line) => {
    const marker = MARKER.exec(line)?.[1];
    if (!marker || (section === ">" && marker !== "<")) return section !== "|";
    section = marker;
    return false;
  }).join("\n");
}

/** A conflict that the agent left alone stays as it is. One that it resolved holds both sides. */
export async function fromConflicts(
  store: Store,
  changes: readonly Change[],
  calls: readonly TimedCall[],
): Promise<Versions> {
  const unmerged = once(async () => {
    const rows = await store.git.rows(["ls-files", "-z", "--unmerged"]);
    return new Set(rows.map((row) => row.slice(row.indexOf("\t") + 1)));
  });
  const versions: Versions = new Map();
  for (const { path, after } of changes) {
    const real = `${store.root}/${path}`;
    const conflicted = calls.filter(({ isOwn, files }) => isOwn && files.has(real))
      .map(({ session, files }) => ({ session, ...files.get(real) }))
      .map(({ session, before, after }) => before === after ? undefined : textOf(session, before))
      .find(hasConflict);
    const isOpen = hasConflict(readText(real));
    if (conflicted === undefined) {
      if (isOpen && (await unmerged()).has(path)) versions.set(path, after);
    } else if (after && !isOpen) {
      versions.set(path, await storeText(store, bothSides(conflicted), after.mode));
    }
  }
  return versions;
}
