// Adds Clawback to one host's settings folder, or takes it out.
import { exists, readText, realPath } from "../src/platform/files.ts";
import type { Machine } from "../src/platform/machine.ts";
import { count } from "../src/platform/text.ts";
import { missingFolders } from "./files/apply.ts";
import type { Changes, TextEdit } from "./files/changes.ts";
import { addGuidance, removeGuidance } from "./guidance.ts";
import {
  countMoved,
  emptiesOf,
  type HookEntry,
  type IsOurs,
  register,
  unregister,
} from "./hooks_file.ts";
import {
  currentProfile,
  entriesFor,
  entriesIn,
  guidancePath,
  handlersFor,
  hookCommand,
  hooksPath,
  type Profile,
  TARGETS,
} from "./targets.ts";
import type { ProfileRecord } from "./manifest.ts";

export function isSameProfile(a: Profile, b: Profile): boolean {
  return a.target === b.target && realPath(a.folder) === realPath(b.folder);
}

const wasCreated = ({ created }: ProfileRecord, path: string) => created.includes(realPath(path));

/** Innermost first. */
export function createdFolders(records: readonly ProfileRecord[]): string[] {
  return records.flatMap(({ created }) => created).sort((a, b) => b.length - a.length);
}

export class ProfileEditor {
  /** What the user should know about the edits. */
  readonly notes: string[] = [];

  constructor(readonly machine: Machine, readonly changes: Changes, readonly isOurs: IsOurs) {}

  /** Unlike `isRegistered`, it does not mind a broken file. */
  seemsRegistered(profile: Profile): boolean {
    return entriesIn(profile).some(({ handler }) => this.isOurs(handler));
  }

  isRegistered(profile: Profile): boolean {
    return this.#entries(profile).some(({ handler }) => this.isOurs(handler));
  }

  /**
   * Where Clawback may be: each recorded profile, and each current one that mentions us. Any other
   * is none of our business, even if it is broken.
   */
  knownProfiles(recorded: readonly ProfileRecord[] = []): ProfileRecord[] {
    const mentionsUs = (path: string) => /clawback/i.test(readText(path) ?? "");
    const unrecorded = TARGETS.map((target) => currentProfile(target, this.machine))
      .filter((profile) => !recorded.some((record) => isSameProfile(record, profile)))
      .filter((it) =>
        [hooksPath(it), guidancePath(it)].some(mentionsUs) || this.seemsRegistered(it)
      );
    return [...recorded, ...unrecorded.map((it) => ({ ...it, created: [], empties: {} }))];
  }

  /** What uninstall will need to know about the profile as it is now. */
  recordOf(profile: Profile, known: readonly ProfileRecord[], guidance: boolean): ProfileRecord {
    const previous = known.find((record) => isSameProfile(record, profile));
    const files = [hooksPath(profile), ...guidance ? [guidancePath(profile)] : []]
      .map((path) => realPath(path));
    const absent = [...files.filter((path) => !exists(path)), ...files.flatMap(missingFolders)];
    const earlier = this.isRegistered(profile) ? previous : undefined;
    return this.changes.read(hooksPath(profile), (text) => ({
      ...profile,
      created: [...new Set([...previous?.created ?? [], ...absent])],
      empties: { ...earlier?.empties, ...emptiesOf(text) },
      blank: text?.trim() === "" ? text : earlier?.blank,
    }));
  }

  addHooks(record: ProfileRecord, program: readonly string[]): void {
    const { target, empties } = record;
    const { wanted, summary } = handlersFor(target, hookCommand(target, program, this.machine));
    this.#editHooks(record, summary, (text = "") => register(text, wanted, this.isOurs, empties));
  }

  removeHooks(record: ProfileRecord): void {
    this.#editHooks(record, "remove Clawback's hooks", (text) => {
      if (text === undefined) return undefined;
      return unregister(text, this.isOurs, record.empties) ?? record.blank ??
        (wasCreated(record, hooksPath(record)) ? undefined : text.replace(/\{[^]*\}/, "{}"));
    });
  }

  addGuidance(profile: Profile): void {
    this.changes.edit(
      guidancePath(profile),
      "add the guidance block",
      (it = "") => addGuidance(it),
    );
  }

  removeGuidance(record: ProfileRecord, fromVersion?: 1 | 2): void {
    const path = guidancePath(record);
    this.changes.edit(path, "remove the guidance block", (text) => {
      const rest = text && removeGuidance(text, fromVersion);
      return rest === "" && rest !== text && wasCreated(record, path) ? undefined : rest;
    });
  }

  #entries(profile: Profile): HookEntry[] {
    return this.changes.read(hooksPath(profile), entriesFor(profile.target));
  }

  #editHooks(profile: Profile, summary: string, edit: TextEdit): void {
    const [path, before] = [hooksPath(profile), this.#entries(profile)];
    this.changes.edit(path, summary, edit);
    const { whenHooksMove } = profile.target;
    const moved = countMoved(before, this.#entries(profile), this.isOurs);
    if (moved === 0 || !whenHooksMove) return;
    this.notes.push(
      `This moves ${count(moved, "hook")} of your own up in ${path}. ${whenHooksMove}`,
    );
  }
}
