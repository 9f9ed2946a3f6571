// Whose change a file holds. Between two sightings of a file, the calls that were running tell.
import { linkInfo, realPath } from "../platform/files.ts";
import { isWithin } from "../platform/paths.ts";
import { changedLines, replay, rewrittenLines } from "../snapshots/mod.ts";
import { isSourceFile } from "../stacks/languages.ts";
import type { Evidence, TimedCall } from "./evidence.ts";
import type { Sighting } from "./sightings.ts";

/** How far a file's time may be off, where there is no snapshot to go by. */
const FILE_TIME_SLACK_MS = 3000;

/** `other` is the user, or another session. */
export type Author = "agent" | "other" | "unclear";

export interface FileEdit {
  readonly from: Sighting;
  readonly to: Sighting;
  readonly author: Author;
}

/** Without what the transcript tells, a change between calls is someone else's. */
export interface Inquiry extends Partial<Evidence> {
  readonly calls: Evidence["calls"];
  readonly root: string;
  /** The user has interrupted the agent, and had the files to themselves since. */
  readonly wasInterrupted?: boolean;
  /** For a caller that may lose the user's work: nothing is the agent's on a mere likelihood. */
  readonly isStrict?: boolean;
}

/** How surely a call made a change: it names the file, snapshots enclose the change, or it may have. */
type Suspicion = "names" | "encloses" | "may";

/** `path` is real. */
export function editsOf(
  path: string,
  sightings: readonly Sighting[],
  inquiry: Inquiry,
): FileEdit[] {
  const edits: FileEdit[] = [];
  for (const [i, to] of sightings.entries()) {
    const from = sightings[i - 1];
    if (!from || from.mark === to.mark) continue;
    edits.push({ from, to, author: authorOf(path, from, to, edits.at(-1), inquiry) });
  }
  return edits;
}

function authorOf(
  path: string,
  from: Sighting,
  to: Sighting,
  previous: FileEdit | undefined,
  inquiry: Inquiry,
): Author {
  const suspects = inquiry.calls
    .filter(({ begin, end, until }) =>
      begin ? begin < to.at && until > from.at : until > from.at && end! <= to.at
    )
    .map((call) => ({ call, suspicion: suspicionOf(call, path, to, inquiry) }));
  const [own, others] = [true, false].map((isOwn) =>
    new Set(suspects.filter(({ call }) => call.isOwn === isOwn).map(({ suspicion }) => suspicion))
  );
  if (own.has("names")) return others.has("names") ? "unclear" : "agent";
  if (others.has("names")) return "other";
  if (own.has("encloses")) {
    const hasRival = suspects.some(({ call: { isOwn, reach }, suspicion }) =>
      !isOwn &&
      (suspicion === "encloses" || (suspicion && reach !== "builds" && reach !== "installs"))
    );
    return hasRival ? "unclear" : "agent";
  }
  if (others.has("encloses")) return own.has("may") ? "unclear" : "other";
  if (inquiry.isStrict) return own.has("may") ? "unclear" : "other";

  if ((inquiry.unseenEdits?.().get(path) ?? -1) >= (inquiry.since ?? 0)) return "agent";
  // Another hook may run a formatter or a fixer after each edit.
  if (previous && isSameButForLayout(from, to)) return previous.author;
  if (own.has("may")) return "unclear";
  if (previous?.author === "agent" && rewritesLinesOf(previous, to)) return "unclear";
  if (inquiry.wasInterrupted) return "other";
  const author = inquiry.betweenCalls?.() ?? "other";
  return author === "agent" && others.has("may") ? "unclear" : author;
}

function suspicionOf(
  call: TimedCall,
  path: string,
  to: Sighting,
  { root, wasInterrupted, isStrict }: Inquiry,
): Suspicion | undefined {
  const { tool, reach, isOwn, begin, end } = call;
  const marks = call.files.get(path);
  if (isStrict && isOwn && reach === "moves") return "may";
  if (marks && (end || call.inBackground || marks.intended === to.mark)) return "names";
  // An edit with no end was refused, unless the turn went on and the host failed to report it.
  if (tool === "edit") return marks && !(isOwn && wasInterrupted) ? "may" : undefined;
  if (reach === "looks" || (isOwn && !begin)) return undefined;
  const trees = call.trees.get(root);
  if (!isOwn && !trees && !isWithin(root, realPath(call.cwd))) return undefined;
  if (!begin || !end || reach === "builds") return "may";
  if (reach === "installs" && isSourceFile(path)) return "may";
  if (trees?.before && trees.after) return "encloses";
  // No snapshot: git has none of this folder, it is a repository within, or an earlier release ran.
  const time = linkInfo(path)?.mtime?.getTime() ?? begin;
  const fits = time > begin - FILE_TIME_SLACK_MS && time < end + FILE_TIME_SLACK_MS;
  return fits && !isStrict ? "encloses" : "may";
}

function isSameButForLayout(from: Sighting, to: Sighting): boolean {
  const [before, after] = [from, to].map((it) => it.text()?.replace(/[\s"';,()]/g, ""));
  return Boolean(before) && before === after;
}

function rewritesLinesOf(edit: FileEdit, later: Sighting): boolean {
  const [before = "", after = "", now = ""] = [edit.from, edit.to, later].map((it) => it.text());
  const written = changedLines(before, after);
  return rewrittenLines(after, now).some(({ line }) => written.has(line));
}

/** The file with some of its edits taken back. Undefined when a text that this needs was not kept. */
export function textWithout(taken: readonly FileEdit[], now: Sighting): string | undefined {
  let text = now.text();
  for (const { from, to } of taken.toReversed()) {
    const [earlier, later] = [from.text(), to.text()];
    if (text === undefined || earlier === undefined || later === undefined) return undefined;
    text = replay(later, earlier, text);
  }
  return text;
}
