// What was undone waits for each session of the project, and for whichever is prompted there first.
import type { EventBase } from "../hosts/event.ts";
import { readText, remove } from "../platform/files.ts";
import { appendLine } from "../platform/lines.ts";
import type { Machine } from "../platform/machine.ts";
import { basename, join } from "../platform/paths.ts";
import { fingerprint } from "../platform/text.ts";
import type { TurnScope } from "../turn/mod.ts";
import { placeOf } from "./places.ts";
import { projectsOf } from "./watches.ts";

const MAX_TOLD = 5;

const fileFor = (machine: Machine, recipient: string): string =>
  join(placeOf(machine, "notices"), fingerprint(recipient));

/** `recipients` are roots of projects, and names of sessions' folders. */
export function leaveNotice(machine: Machine, recipients: readonly string[], line: string): void {
  for (const recipient of new Set(recipients)) appendLine(fileFor(machine, recipient), line);
}

/** Each is told once. */
export function takeNotices(event: EventBase, scope: TurnScope): string | undefined {
  const { machine, session } = scope;
  const lines = [basename(session.folder), ...projectsOf(event)].flatMap((recipient) => {
    const text = readText(fileFor(machine, recipient));
    return text && remove(fileFor(machine, recipient)) ? text.split("\n").filter(Boolean) : [];
  });
  if (lines.length === 0) return undefined;
  const advice =
    "Read files again before you rely on them, and do not redo that work unless asked.";
  return [...[...new Set(lines)].slice(-MAX_TOLD), advice].join("\n");
}
