import type { JsonObject } from "../platform/json.ts";
import type { Machine } from "../platform/machine.ts";
import type { Session } from "../state/session.ts";
import type { Event, Reply } from "./event.ts";
import type { TranscriptFormat } from "./record.ts";
import type { ManagedSettings } from "./setup/managed.ts";
import type { SettingsFile } from "./setup/settings_files.ts";
import type { Setup } from "./setup/setup.ts";

/** Every hook loads this record, so what few of them need is loaded on use. */
export interface Host {
  /** As in `clawback hook <name>`. */
  readonly name: string;
  readonly title: string;
  /** The folder of the user's settings. */
  configFolder(machine: Machine): string;
  /** The file in that folder that holds the user's login. */
  readonly credentialsFile: string;
  /** Whether a payload that came under another host's name is really this one's. */
  recognizes?(payload: JsonObject, machine: Machine): boolean;
  /** How the user's terminal is reached, or that no person is watching. */
  audience(machine: Machine, event: Event): Audience | Promise<Audience>;
  /** Whether a reply that asks would open a dialog, and a person who wants to be asked would see it. */
  hasDialog(payload: JsonObject, machine: Machine): boolean;
  /** A variable that is set in the commands that the host runs. */
  readonly shellVariable: string;
  /** False where a stop is the only sign that the agent is waiting. */
  readonly announcesIdle: boolean;
  /** Whether the host itself tells the model that a hook has rewritten the edited file. */
  readonly announcesRewrites: boolean;
  /** In a script whose result cannot be known, the sign that it switches this host's hooks off. */
  readonly hookSwitch: RegExp;
  payloads(): Payloads | Promise<Payloads>;
  transcripts(): Promise<TranscriptFormat>;
  /** The files that decide whether our hooks run. */
  settingsFiles(): Promise<readonly SettingsFile[]>;
  setup(): Promise<Setup>;
  /** Where an administrator can register us for every user. */
  readonly managed?: { folder(machine: Machine): string; settings(): Promise<ManagedSettings> };
}

type Audience = "nobody" | "terminal-by-reply" | "terminal-by-device";

/** What a host sends to a hook, and what it takes in reply. */
export interface Payloads {
  /** Undefined for a payload that is not this host's, or an event that no hook wants. */
  parse(payload: JsonObject, machine: Machine): Event | undefined;
  /** A list is printed one object a line. Undefined when there is nothing to print. */
  render(payload: JsonObject, event: Event, reply: Reply): object | object[] | undefined;
  readonly repairs?: Repairs;
}

/** For a host whose payloads leave out what hooks rely on. */
export interface Repairs {
  /** What one payload stands for, in the order to be judged. */
  events(
    parsed: Event,
    payload: JsonObject,
    places: { readonly configFolder: string; sessionOf(id: string): Session },
  ): Promise<Event[]>;
  /** Sees the reply before the host does, and returns the one to give. */
  reply(event: Event, payload: JsonObject, reply: Reply, session: Session): Reply;
}

/** The events whose reply can tell the model something, and neither deny nor prolong. */
export const TAKES_CONTEXT: readonly Event["kind"][] = [
  "session-start",
  "prompt",
  "before-tool",
  "after-tool",
];

/** Most hosts cut added context at about 10,000 characters or bytes. */
export const CONTEXT_LIMIT_BYTES = 9000;
