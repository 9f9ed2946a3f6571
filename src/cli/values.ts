import { UsageError } from "./command.ts";

const UNIT_MS: Readonly<Record<string, number>> = {
  s: 1000,
  m: 60_000,
  h: 3_600_000,
  d: 86_400_000,
  w: 604_800_000,
};

export const SINCE_OPTION = {
  value: "WHEN",
  summary:
    "Only from then on: an age (30m, 12h, 7d, 2w) or a date (2026-03-01, with a time or not)",
} as const;

/** Milliseconds since the epoch, or 0 for no limit. A bare date means local midnight. */
export function parseSince(text: string | undefined, now: number = Date.now()): number {
  if (text === undefined) return 0;
  const age = /^(\d{1,9}(?:\.\d+)?) ?(s|m|h|d|w)(?:ec|in|our|ay|eek)?s?$/.exec(text.trim());
  if (age) return Math.max(0, now - Number(age[1]) * UNIT_MS[age[2]]);
  const date = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d.*))?$/.exec(text.trim());
  const time = date ? Date.parse(`${date[1]}T${date[2] ?? "00:00"}`) : NaN;
  // The parser rolls 30 February over into March.
  if (date && !Number.isNaN(time) && new Date(date[1]).toISOString().startsWith(date[1])) {
    return time;
  }
  throw new UsageError(
    `--since takes an age such as 7d or a date such as 2026-03-01, not "${text}".`,
  );
}

export function parseCount(option: string, text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new UsageError(`${option} takes a whole number, not "${text}".`);
}
