// Hooks that an administrator registers for every user of a machine.
import { type JsonObject } from "../../platform/json.ts";
import { ourRegistrations, type Registration } from "./registration.ts";

export interface ManagedEntry extends Registration {
  readonly path: string;
}

/** `folder` is always the host's managed folder. */
export interface ManagedSettings {
  /** Where `install --managed` registers, within that folder. */
  readonly file: string;
  /** The JSON files that can hold hooks. */
  jsonFiles(folder: string): string[];
  /** Our entries in all files that the host reads, also those that were written by hand. */
  entries(folder: string): ManagedEntry[] | Promise<ManagedEntry[]>;
  /** For a `file` that is no JSON. */
  editor?(): Promise<ManagedEditor>;
}

/** Leaves just the wanted handlers of ours, by event. Undefined is no file. It throws to refuse. */
export type ManagedEditor = (
  text: string | undefined,
  wanted: ReadonlyMap<string, JsonObject>,
) => string | undefined;

export const entriesAt = (path: string, settings: JsonObject): ManagedEntry[] =>
  ourRegistrations(settings).map((entry) => ({ ...entry, path }));
