// A host that has waited too long for a hook goes ahead without its verdict, so guards keep time.

export class OutOfTime extends Error {}

let deadline = Infinity;

/** For long loops, which no timer can interrupt. Does nothing outside `withinTime`. */
export function checkTime(): void {
  if (Date.now() > deadline) throw new OutOfTime();
}

/** Rejects with `OutOfTime` when `work` is still waiting, or calls `checkTime`, after the limit. */
export async function withinTime<T>(milliseconds: number, work: () => Promise<T>): Promise<T> {
  const { promise: late, reject } = Promise.withResolvers<never>();
  const timer = setTimeout(() => reject(new OutOfTime()), milliseconds);
  deadline = Date.now() + milliseconds;
  try {
    return await Promise.race([work(), late]);
  } finally {
    deadline = Infinity;
    clearTimeout(timer);
  }
}

/** What `work` gives, or `late` after that long. The work itself goes on. */
export function orLate<T, Late>(
  work: Promise<T>,
  milliseconds: number,
  late: Late,
): Promise<T | Late> {
  const { promise, resolve } = Promise.withResolvers<Late>();
  const timer = setTimeout(() => resolve(late), Math.max(0, milliseconds));
  return Promise.race([work, promise]).finally(() => clearTimeout(timer));
}
