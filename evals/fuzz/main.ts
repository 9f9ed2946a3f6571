// `deno task fuzz [SECONDS] [SEED] [PARSER…]`: no parser may throw, or be slow, on any input.
import { cpuUsage } from "node:process";
import { makeProject } from "../commands/project.ts";
import { columns, print } from "../../src/cli/terminal.ts";
import { remove, writeAtomic } from "../../src/platform/files.ts";
import { join } from "../../src/platform/paths.ts";
import { describeError, fingerprint } from "../../src/platform/text.ts";
import { ROOT } from "../../install/release/locations.ts";
import { mutate, seeded } from "./mutate.ts";
import { type Parser, targetsIn } from "./targets.ts";

/** Of processor time. Far above what linear time takes for the longest input, and far below what quadratic does. */
const SLOW_MS = 2000;
const FINDS = join(ROOT, "dist/fuzz");
/** A parser that never returns leaves its input here. */
const LATEST = join(FINDS, "latest.json");

async function faultOf(target: Parser, input: string): Promise<string | undefined> {
  const start = cpuUsage();
  try {
    await target.read(input);
  } catch (error) {
    return describeError(error).slice(0, 200);
  }
  const time = cpuUsage(start).user / 1000;
  return time > SLOW_MS ? `took ${time.toFixed(0)} ms for ${input.length} characters` : undefined;
}

async function fuzz(name: string, target: Parser, seconds: number, seed: number) {
  const random = seeded(seed);
  const counts = { inputs: 0, faults: 0 };
  for (const end = Date.now() + seconds * 1000; Date.now() < end; counts.inputs++) {
    const input = mutate(target.examples, random);
    if (input.length > 1000) writeAtomic(LATEST, JSON.stringify(input));
    const fault = await faultOf(target, input);
    if (fault === undefined) continue;
    counts.faults++;
    const file = `${name}-${fingerprint(input)}.json`;
    writeAtomic(join(FINDS, file), JSON.stringify(input));
    print(`dist/fuzz/${file}: ${JSON.stringify(fault)}`);
  }
  return counts;
}

const [seconds = 300, seed = Date.now() % 1e9] = Deno.args.slice(0, 2).map(Number);
const scratch = await makeProject();
const targets = await targetsIn(scratch);
const names = Deno.args.length > 2 ? Deno.args.slice(2) : Object.keys(targets);
const rows = [["parser", "inputs", "faults"]];
try {
  if (!(seconds > 0 && seed >= 0) || names.some((name) => !Object.hasOwn(targets, name))) {
    throw new Error(`Usage: fuzz [SECONDS] [SEED] [${Object.keys(targets).join("|")}]…`);
  }
  print(`Seed ${seed}`);
  for (const name of names) {
    const { inputs, faults } = await fuzz(name, targets[name], seconds / names.length, seed);
    rows.push([name, `${inputs}`, `${faults}`]);
    if (faults > 0) Deno.exitCode = 1;
  }
  print(columns(rows));
} catch (error) {
  console.error(describeError(error));
  Deno.exitCode = 2;
} finally {
  [scratch.root, LATEST].forEach(remove);
}
