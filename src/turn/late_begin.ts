// An edit whose beginning no hook saw, as just after an install, still tells what its files held.
import type { FileChange } from "../hosts/event.ts";
import { readText } from "../platform/files.ts";
import { activityOf, contentMark, type FileMark, recordActivity } from "../state/activity.ts";
import type { Session } from "../state/session.ts";
import { keepVersion } from "../state/versions.ts";

const MAX_LOOKBACK = 100;
const MAX_BYTES = 2 << 20;

/** Must come before the formatter, as a patch is undone on the text that it left. */
export function recordMissedBeginning(
  session: Session,
  { call, cwd }: { readonly call: string; readonly cwd: string },
  changes: readonly FileChange[],
): void {
  let seen = 0;
  for (const activity of activityOf(session)) {
    if (activity.call === call) {
      if (activity.phase === "begin") return;
      break;
    }
    if (++seen === MAX_LOOKBACK) break;
  }
  const files = changes.flatMap(({ path, original }): FileMark[] => {
    const now = readText(path, MAX_BYTES);
    const text = now === undefined ? undefined : original?.(now);
    if (text === undefined) return [];
    if (text === "") return [{ path, mark: "absent" }];
    const mark = contentMark(text);
    keepVersion(session, path, mark, text);
    return [{ path, mark }];
  });
  if (files.length === 0) return;
  recordActivity(session, { phase: "begin", tool: "edit", call, at: Date.now(), cwd, files });
}
