import { gitOutput } from "../../platform/git.ts";
import { realPath } from "../../platform/files.ts";
import { basename, dirname } from "../../platform/paths.ts";
import { activityOf, contentMark, markFile } from "../../state/activity.ts";
import type { Session } from "../../state/session.ts";

const MAX_LOOKBACK = 20_000;

/**
 * Whether all that sets the file apart from git's copy was done by this session: its marks must
 * lead, call by call and with no gap, from the text on disk back to git's text or to no file.
 */
export async function holdsOnlyOwnEdits(
  path: string,
  /** `HEAD`, or empty for the index. */
  revision: string,
  session: Session,
): Promise<boolean> {
  const name = basename(path);
  const real = realPath(path);
  const stored = await gitOutput(dirname(path), ["cat-file", "blob", `${revision}:./${name}`]);
  const origins = stored === undefined ? ["absent"] : [stored, `${stored}\n`].map(contentMark);
  let expected = markFile(path).mark;
  let seen = 0;
  const ended = new Set<string>();
  for (const { phase, call, files } of activityOf(session)) {
    if (expected === "unread" || ++seen > MAX_LOOKBACK) break;
    const mark = files.find((file) => basename(file.path) === name && realPath(file.path) === real)
      ?.mark;
    if (mark === undefined) continue;
    if (phase === "end") {
      if (mark !== expected) return false;
      ended.add(call);
    } else if (ended.delete(call)) {
      if (origins.includes(mark)) return true;
      expected = mark;
    }
  }
  return false;
}
