// What the journal says of each host's last call, and of hooks that failed.
import { itemsOf } from "../../src/journal/entry.ts";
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

/** The times at which each thing went wrong, newest first. */
type Troubles = Map<string, string[]>;

export function readHistory(machine: Machine): History {
  const earliest = Date.now() - ERROR_DAYS * 86_400_000;
  const lastCalls = new Map<string, string>();
  const [errors, timeouts]: Troubles[] = [new Map(), new Map()];
  let read = 0;
  for (const entry of entriesFromEnd(journalFolder(machine))) {
    if (++read > MAX_ENTRIES) break;
    const { session, host, project, time } = entry;
    if (session && !lastCalls.has(host)) lastCalls.set(host, time);
    if (Date.parse(time) < earliest) continue;
    const add = (to: Troubles, what: string) =>
      (to.get(what) ?? to.set(what, []).get(what)!).push(time);
    for (const { rule, text } of itemsOf(entry.verdicts)) {
      if (rule === "timed-out") add(timeouts, `${clip(String(text), 100)}, in ${project},`);
    }
    for (const { hook, message } of itemsOf(entry.errors)) {
      add(errors, `${hook}: ${clip(String(message).split("\n")[0], 200)}`);
    }
  }
  const failures = [...errors].slice(0, MAX_ERRORS_SHOWN).map(([error, times]) =>
    note(
      `${count(times.length, "hook error")}, last ${ageOf(times[0])}, in ${error}`,
      `see "clawback log", and report it if it goes on`,
    )
  );
  if (failures.length === 0) failures.push(ok(`no hook errors in the last ${ERROR_DAYS} days`));
  const slow = [...timeouts].slice(0, MAX_ERRORS_SHOWN).map(([check, times]) =>
    note(
      `${check} timed out at ${count(times.length, "stop")}, last ${ageOf(times[0])}`,
      `those turns went unchecked; if it goes on, raise "timeouts" in the config`,
    )
  );
  return { lastCalls, complete: read <= MAX_ENTRIES, errors: [...failures, ...slow] };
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
