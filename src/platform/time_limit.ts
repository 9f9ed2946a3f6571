// A host that has waited too long for a hook goes ahead without its verdict, so guards keep time.

export class OutOfTime extends Error {}

const TICKS_WITHOUT_TIMER = 100;
const LATE = Symbol();

let deadline = Infinity;

/** For long loops, which no timer can interrupt. Does nothing outside `withinTime`. */
export function checkTime(): void {
  if (Date.now() > deadline) throw new OutOfTime();
}

/** Rejects with `OutOfTime` when `work` is still waiting, or calls `checkTime`, after the limit. */
export async function withinTime<T>(milliseconds: number, work: () => Promise<T>): Promise<T> {
  deadline = Date.now() + milliseconds;
  try {
    let isDone = false;
    const working = work().finally(() => isDone = true);
    working.catch(() => {}); // it is awaited below
    // A process's first timer is slow to set, and most guards wait for nothing but their own code.
    for (let ticks = 0; ticks < TICKS_WITHOUT_TIMER && !isDone; ticks++) await null;
    const result = await (isDone ? working : orLate(working, deadline - Date.now(), LATE));
    if (result === LATE) throw new OutOfTime();
    return result as T;
  } finally {
    deadline = Infinity;
  }
}

export const sleep = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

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
