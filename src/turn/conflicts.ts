// Git's conflict markers are no error of the agent's, and neither is what either side brought.
import { readText } from "../platform/files.ts";
import { versionOf } from "../state/versions.ts";
import { callsOn, type Period } from "./authorship.ts";
import type { Snapshot } from "../snapshots/snapshot.ts";
import type { Store } from "../snapshots/store.ts";
import { type Change, storeText, type Versions } from "../snapshots/trees.ts";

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
  now: Snapshot,
  changes: readonly Change[],
  period: Period,
): Promise<Versions> {
  const versions: Versions = new Map();
  for (const { path, after } of changes) {
    const real = `${store.root}/${path}`;
    const conflicted = callsOn(real, period).filter(({ isOwn }) => isOwn)
      .map(({ session, files }) => versionOf(session, files.get(real)?.before ?? ""))
      .find(hasConflict);
    if (conflicted === undefined) {
      if (now.unmerged.has(path) && hasConflict(readText(real))) versions.set(path, after);
    } else if (after && !hasConflict(readText(real))) {
      versions.set(path, await storeText(store, bothSides(conflicted), after.mode));
    }
  }
  return versions;
}
