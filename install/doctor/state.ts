// Clawback's own side: its config, its folder and its journal.
import {
  DEFAULT_CONFIG,
  describeProblem,
  type LoadedConfig,
  OUR_VARIABLES,
} from "../../src/config/model.ts";
import { valueAt } from "../../src/config/setting.ts";
import type { Entry } from "../../src/journal/entry.ts";
import { entriesFromEnd } from "../../src/journal/read.ts";
import { exists, remove } from "../../src/platform/files.ts";
import type { Machine } from "../../src/platform/machine.ts";
import { ancestors, join } from "../../src/platform/paths.ts";
import { clip, count } from "../../src/platform/text.ts";
import { cachesFolder, journalFolder, sessionsFolder, stateHome } from "../../src/state/home.ts";
import { systemCause } from "../files/changes.ts";
import { fault, type Finding, note, ok } from "./finding.ts";

const MAX_ENTRIES = 50_000;
const ERROR_DAYS = 7;
const MAX_ERRORS_SHOWN = 5;

export function examineConfig(loaded: LoadedConfig): Finding[] {
  const mistakes = loaded.problems
    .map((problem) => note(describeProblem(problem), "correct it; until then it is ignored"));
  return [...mistakes.length > 0 ? mistakes : [ok("no mistakes")], ...silencers(loaded)];
}

/** A choice made in a file is a note. A variable is easily left set, and shows nowhere. */
export function silencers({ config, origins }: LoadedConfig): Finding[] {
  return [...origins].flatMap(([key, sources]) => {
    const [value, usual] = [valueAt(config, key), valueAt(DEFAULT_CONFIG, key)];
    const isWeaker = value === "audit" || value === "off" || usual === "block";
    if (value === usual || !isWeaker) return [];
    const source = sources.at(-1) ?? "";
    const effect = key === "mode" ? ", so nothing is blocked" : "";
    const message = `${source} sets ${key} to "${value}"${effect}`;
    const stopsHook = key === "mode" || key.startsWith("hooks.");
    if (OUR_VARIABLES.exec(source)?.[0] !== source) return [note(message)];
    return [(stopsHook ? fault : note)(message, `unset ${source}`)];
  });
}

export function examineFolders(machine: Machine): Finding[] {
  for (const folder of [stateHome, journalFolder, sessionsFolder, cachesFolder]) {
    const nearest = [...ancestors(folder(machine))].find(exists) ?? folder(machine);
    const trial = join(nearest, `clawback-doctor-${Deno.pid}`);
    try {
      Deno.writeTextFileSync(trial, "room");
    } catch (error) {
      const message = `${folder(machine)} cannot be written (${systemCause(error)}), ` +
        "so hooks cannot keep their records";
      return [fault(message, "make it a folder that you can write to, or set CLAWBACK_HOME")];
    } finally {
      remove(trial);
    }
  }
  return [ok(`${stateHome(machine)} can be written`)];
}

export interface History {
  /** By host, the time of its latest call. */
  readonly lastCalls: ReadonlyMap<string, string>;
  /** False when the journal holds more than was read. */
  readonly complete: boolean;
  readonly errors: readonly Finding[];
}

export function readHistory(machine: Machine, now: number): History {
  const lastCalls = new Map<string, string>();
  const errors = new Map<string, { latest: Entry; times: number }>();
  let read = 0;
  for (const entry of entriesFromEnd(journalFolder(machine))) {
    if (++read > MAX_ENTRIES) break;
    if (entry.session && !lastCalls.has(entry.host)) lastCalls.set(entry.host, entry.time);
    if (now - Date.parse(entry.time) > ERROR_DAYS * 86_400_000) continue;
    for (const { hook, message } of Array.isArray(entry.errors) ? entry.errors : []) {
      const key = `${hook}: ${clip(String(message).split("\n")[0], 200)}`;
      const { latest = entry, times = 0 } = errors.get(key) ?? {};
      errors.set(key, { latest, times: times + 1 });
    }
  }
  const shown = [...errors].slice(0, MAX_ERRORS_SHOWN).map(([error, { latest, times }]) =>
    note(
      `${count(times, "hook error")}, last ${ageOf(latest.time, now)}, in ${error}`,
      `see "clawback log", and report it if it goes on`,
    )
  );
  const none = ok(`no hook errors in the last ${ERROR_DAYS} days`);
  return { lastCalls, complete: read <= MAX_ENTRIES, errors: shown.length > 0 ? shown : [none] };
}

export function lastCall({ lastCalls, complete }: History, host: string, now: number): Finding {
  const time = lastCalls.get(host);
  if (time) return ok(`it last called us ${ageOf(time, now)}, at ${time}`);
  return complete
    ? note("it has not called us yet", "start a session, then ask again")
    : note(`it made none of the last ${MAX_ENTRIES} calls`);
}

function ageOf(time: string, now: number): string {
  const minutes = Math.floor((now - Date.parse(time)) / 60_000);
  if (!(minutes >= 1)) return "just now";
  if (minutes < 120) return `${count(minutes, "minute")} ago`;
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? `${hours} hours ago` : `${Math.floor(hours / 24)} days ago`;
}
