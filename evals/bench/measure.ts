// Sides take turns, round by round, so that whatever else the machine does weighs on all alike.
import { join } from "../../src/platform/paths.ts";
import { BINARY, CONDA_BIN } from "../../install/release/locations.ts";
import type { Scratch } from "../scratch.ts";

export interface Call {
  readonly command: readonly string[];
  readonly stdin?: string;
  /** What the output must match, so that a run that did no work cannot count. */
  readonly expect?: RegExp;
  /** It is run, but not timed. */
  readonly isSetUp?: boolean;
}

export interface Side {
  readonly label: string;
  readonly scratch: Scratch;
  /** One round. What it does between its calls is not timed. */
  calls(round: number): Iterable<Call>;
}

export interface Measurement {
  readonly label: string;
  readonly medianMs: number;
  /** The first and the third quartile. */
  readonly spreadMs: readonly [number, number];
  /** Of the largest single process, children included. */
  readonly peakMegabytes: number;
  /** Of the same calls to the other build. */
  readonly otherMedianMs?: number;
}

/** Another build of Clawback, which then takes each side's turn too. Its hooks keep their state apart. */
const OTHER_BUILD = Deno.env.get("BENCH_AGAINST");

const WARM_UP_ROUNDS = 2;
const PEAK_MEMORY = "import resource, subprocess, sys; " +
  "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL); " +
  "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)";

async function timeOf(side: Side, round: number, build: string = BINARY): Promise<number> {
  let total = 0;
  for (const { command, stdin, expect, isSetUp } of side.calls(round)) {
    const words = command.map((word) => word === BINARY ? build : word);
    const isApart = build !== BINARY && command[1] === "hook";
    const env = isApart ? { CLAWBACK_HOME: join(side.scratch.home, ".other") } : undefined;
    const start = performance.now();
    const output = await side.scratch.run(words, stdin, env);
    if (!isSetUp) total += performance.now() - start;
    if (expect && !expect.test(output)) {
      throw new Error(`${side.label}: expected ${expect}, but got: ${output.slice(0, 500)}`);
    }
  }
  return total;
}

async function peakOf(side: Side, round: number): Promise<number> {
  let peak = 0;
  for (const { command, stdin } of side.calls(round)) {
    const wrapped = [join(CONDA_BIN, "python"), "-c", PEAK_MEMORY, ...command];
    peak = Math.max(peak, Number(await side.scratch.run(wrapped, stdin)));
  }
  return peak / (Deno.build.os === "darwin" ? 2 ** 20 : 2 ** 10);
}

function quantile(times: readonly number[], share: number): number {
  const sorted = times.slice(WARM_UP_ROUNDS).sort((a, b) => a - b);
  return sorted[Math.round((sorted.length - 1) * share)];
}

export async function measure(sides: readonly Side[], rounds: number): Promise<Measurement[]> {
  const times: number[][] = sides.map(() => []);
  const otherTimes: number[][] = sides.map(() => []);
  for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
    for (const [index, side] of sides.entries()) {
      times[index].push(await timeOf(side, round));
      // A round's number names its edits and calls, which must be new to the project.
      if (OTHER_BUILD) otherTimes[index].push(await timeOf(side, round + 1000, OTHER_BUILD));
    }
  }
  const measurements: Measurement[] = [];
  for (const [index, side] of sides.entries()) {
    const at = (share: number) => quantile(times[index], share);
    measurements.push({
      label: side.label,
      medianMs: at(0.5),
      spreadMs: [at(0.25), at(0.75)],
      peakMegabytes: await peakOf(side, rounds),
      otherMedianMs: OTHER_BUILD ? quantile(otherTimes[index], 0.5) : undefined,
    });
  }
  return measurements;
}
