// Adds Clawback to one host's settings folder, or takes it out.
import { exists, readText, realPath } from "../src/platform/files.ts";
import type { Machine } from "../src/platform/machine.ts";
import { count } from "../src/platform/text.ts";
import { missingFolders } from "./files/apply.ts";
import type { Changes } from "./files/changes.ts";
import { addGuidance, removeGuidance } from "./guidance.ts";
import { countMoved, emptiesOf, type IsOurs, register, unregister } from "./hooks_file.ts";
import {
  currentProfile,
  entriesFor,
  guidancePath,
  handlersFor,
  hookCommand,
  hooksPath,
  type Profile,
  TARGETS,
} from "./targets.ts";
import type { Manifest, ProfileRecord } from "./manifest.ts";

export interface Editor {
  readonly machine: Machine;
  readonly changes: Changes;
  readonly isOurs: IsOurs;
  readonly notes: string[];
}

export function isSameProfile(a: Profile, b: Profile): boolean {
  return a.target === b.target && realPath(a.folder) === realPath(b.folder);
}

/**
 * Where Clawback may be: each recorded profile, and each current one that mentions us. Any other
 * is none of our business, even if it is broken.
 */
export function knownProfiles(machine: Machine, manifest: Manifest | undefined): ProfileRecord[] {
  const recorded = manifest?.profiles ?? [];
  const mentionsUs = (path: string) => /clawback/i.test(readText(path) ?? "");
  const unrecorded = TARGETS.map((target) => currentProfile(target, machine))
    .filter((profile) => !recorded.some((record) => isSameProfile(record, profile)))
    .filter((profile) => [hooksPath(profile), guidancePath(profile)].some(mentionsUs));
  return [...recorded, ...unrecorded.map((profile) => ({ ...profile, created: [], empties: {} }))];
}

export function isRegistered({ changes, isOurs }: Editor, profile: Profile): boolean {
  return changes.read(hooksPath(profile), entriesFor(profile.target)).some(({ handler }) =>
    isOurs(handler)
  );
}

/** What uninstall will need to know about the profile as it is now. */
export function recordOf(
  editor: Editor,
  profile: Profile,
  previous: ProfileRecord | undefined,
  guidance: boolean,
): ProfileRecord {
  const files = [hooksPath(profile), ...guidance ? [guidancePath(profile)] : []]
    .map((path) => realPath(path));
  const absent = [...files.filter((path) => !exists(path)), ...files.flatMap(missingFolders)];
  const earlier = isRegistered(editor, profile) ? previous : undefined;
  return editor.changes.read(hooksPath(profile), (text) => ({
    target: profile.target,
    folder: profile.folder,
    created: [...new Set([...previous?.created ?? [], ...absent])],
    empties: { ...earlier?.empties, ...emptiesOf(text) },
    blank: text?.trim() === "" ? text : earlier?.blank,
  }));
}

export function addHooks(editor: Editor, record: ProfileRecord, program: readonly string[]): void {
  const command = hookCommand(record.target, program, editor.machine);
  const { wanted, summary } = handlersFor(record.target, command);
  editHooks(editor, record, summary, (text = "") => {
    return register(text, wanted, editor.isOurs, record.empties);
  });
}

export function removeHooks(editor: Editor, record: ProfileRecord): void {
  editHooks(editor, record, "remove Clawback's hooks", (text) => {
    if (text === undefined) return undefined;
    return unregister(text, editor.isOurs, record.empties) ?? record.blank ??
      (wasCreated(record, hooksPath(record)) ? undefined : text.replace(/\{[^]*\}/, "{}"));
  });
}

export function addGuidanceTo({ changes }: Editor, profile: Profile): void {
  changes.edit(guidancePath(profile), "add the guidance block", (text = "") => addGuidance(text));
}

export function removeGuidanceFrom(
  { changes }: Editor,
  record: ProfileRecord,
  fromVersion?: 1 | 2,
): void {
  const path = guidancePath(record);
  changes.edit(path, "remove the guidance block", (text) => {
    const rest = text && removeGuidance(text, fromVersion);
    return rest === "" && rest !== text && wasCreated(record, path) ? undefined : rest;
  });
}

/** Innermost first. */
export function createdFolders(records: readonly ProfileRecord[]): string[] {
  return records.flatMap(({ created }) => created).sort((a, b) => b.length - a.length);
}

const wasCreated = ({ created }: ProfileRecord, path: string) => created.includes(realPath(path));

function editHooks(
  { changes, isOurs, notes }: Editor,
  profile: Profile,
  summary: string,
  edit: (text: string | undefined) => string | undefined,
): void {
  const path = hooksPath(profile);
  const entriesOf = entriesFor(profile.target);
  const before = changes.read(path, entriesOf);
  changes.edit(path, summary, edit);
  const { whenHooksMove } = profile.target;
  const moved = countMoved(before, changes.read(path, entriesOf), isOurs);
  if (moved === 0 || !whenHooksMove) return;
  notes.push(`This moves ${count(moved, "hook")} of your own up in ${path}. ${whenHooksMove}`);
}
