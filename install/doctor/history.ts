// What the journal says of each host's last call, and of hooks that failed.
import type { Entry } from "../../src/journal/entry.ts";
import { entriesFromEnd } from "../../src/journal/read.ts";
import type { Machine } from "../../src/platform/machine.ts";
import { clip, count } from "../../src/platform/text.ts";
import { journalFolder } from "../../src/state/home.ts";
import { type Diagnosis, note, ok } from "../../src/hosts/setup/diagnosis.ts";

const MAX_ENTRIES = 50_000;
const ERROR_DAYS = 7;
const MAX_ERRORS_SHOWN = 5;

export interface History {
  /** By host, the time of its latest call. */
  readonly lastCalls: ReadonlyMap<string, string>;
  /** False when the journal holds more than was read. */
  readonly complete: boolean;
  readonly errors: readonly Diagnosis[];
}

export function readHistory(machine: Machine): History {
  const now = Date.now();
  const lastCalls = new Map<string, string>();
  const errors = new Map<string, { latest: Entry; times: number }>();
  const timeouts = new Map<string, Entry[]>();
  let read = 0;
  for (const entry of entriesFromEnd(journalFolder(machine))) {
    if (++read > MAX_ENTRIES) break;
    if (entry.session && !lastCalls.has(entry.host)) lastCalls.set(entry.host, entry.time);
    if (now - Date.parse(entry.time) > ERROR_DAYS * 86_400_000) continue;
    for (const { rule, text } of Array.isArray(entry.verdicts) ? entry.verdicts : []) {
      const key = `${clip(String(text), 100)}, in ${entry.project},`;
      if (rule === "timed-out") timeouts.set(key, [...timeouts.get(key) ?? [], entry]);
    }
    for (const { hook, message } of Array.isArray(entry.errors) ? entry.errors : []) {
      const key = `${hook}: ${clip(String(message).split("\n")[0], 200)}`;
      const { latest = entry, times = 0 } = errors.get(key) ?? {};
      errors.set(key, { latest, times: times + 1 });
    }
  }
  const shown = [...errors].slice(0, MAX_ERRORS_SHOWN).map(([error, { latest, times }]) =>
    note(
      `${count(times, "hook error")}, last ${ageOf(latest.time)}, in ${error}`,
      `see "clawback log", and report it if it goes on`,
    )
  );
  const none = ok(`no hook errors in the last ${ERROR_DAYS} days`);
  const slow = [...timeouts].slice(0, MAX_ERRORS_SHOWN).map(([check, entries]) =>
    note(
      `${check} timed out at ${count(entries.length, "stop")}, last ${ageOf(entries[0].time)}`,
      `those turns went unchecked; if it goes on, raise "timeouts" in the config`,
    )
  );
  return {
    lastCalls,
    complete: read <= MAX_ENTRIES,
    errors: [...shown.length > 0 ? shown : [none], ...slow],
  };
}

export function lastCall({ lastCalls, complete }: History, host: string): Diagnosis {
  const time = lastCalls.get(host);
  if (time) return ok(`it last called a hook ${ageOf(time)}, at ${time}`);
  return complete
    ? note("it has not called a hook yet", "start a session, then run this again")
    : note(`it made none of the last ${MAX_ENTRIES} calls`);
}

function ageOf(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (!(minutes >= 1)) return "just now";
  if (minutes < 120) return `${count(minutes, "minute")} ago`;
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? `${hours} hours ago` : `${Math.floor(hours / 24)} days ago`;
}
