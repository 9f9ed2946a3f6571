// Times as the user's own clock shows them. `at` is in milliseconds since the epoch.

/** As in `2026-01-31 09:05:00`. */
export function localTime(at: number): string {
  const shifted = new Date(at - new Date(at).getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 19).replace("T", " ");
}

export const localMinute = (at: number): string => localTime(at).slice(0, 16);
export const localDay = (at: number): string => localTime(at).slice(0, 10);
