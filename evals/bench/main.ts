// `deno task bench [name…]`: the compiled binary and its baselines, measured in turn in one run.
import { columns, paint, print } from "../../src/cli/terminal.ts";
import { exists, remove } from "../../src/platform/files.ts";
import { join } from "../../src/platform/paths.ts";
import { compile } from "../../install/release/compile.ts";
import { BINARY } from "../../install/release/locations.ts";
import { Scratch } from "../scratch.ts";
import type { Benchmark, Ratio, Result } from "./benchmark.ts";
import { guards } from "./guards.ts";
import { claims, journal, repository, sweep } from "./history.ts";
import { postEdit, postEditNative } from "./post_edit.ts";
import { snapshots } from "./snapshots.ts";
import { gate } from "./typescript.ts";
import { waiting, waitingWithPrettier } from "./waiting.ts";

const BENCHMARKS: Readonly<Record<string, Benchmark>> = {
  guards,
  snapshots,
  gate,
  waiting,
  "waiting-prettier": waitingWithPrettier,
  "post-edit": postEdit,
  "post-edit-native": postEditNative,
  claims,
  repository,
  journal,
  sweep,
};

function ratioRow({ label, value, atMost, atLeast }: Ratio): string[] {
  const isMet = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  const target = atMost === undefined ? `at least ${atLeast}` : `at most ${atMost}`;
  const verdict = isMet ? paint("green", "met") : paint("red", "MISSED");
  return [label, value.toFixed(Math.abs(value) < 0.1 ? 3 : 2), target, verdict];
}

function show(name: string, { measurements, ratios }: Result): void {
  const rows = measurements.map(({ label, medianMs, spreadMs, peakMegabytes, otherMedianMs }) => [
    label,
    `${medianMs.toFixed(1)} ms`,
    `${spreadMs.map((time) => time.toFixed(1)).join(" to ")} ms`,
    `${peakMegabytes.toFixed(0)} MB`,
    otherMedianMs ? `${(medianMs / otherMedianMs).toFixed(2)} times the other build` : "",
  ]);
  const heading = [name, "median", "quartiles", "peak memory"].map((cell) => paint("bold", cell));
  print(`\n${columns([heading, ...rows])}\n${columns(ratios.map(ratioRow), "  ")}`);
}

const names = Deno.args.length > 0 ? Deno.args : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown || !exists(BINARY)) {
  const choices = Object.keys(BENCHMARKS).join(", ");
  console.error(unknown ? `"${unknown}" is not one of ${choices}.` : "Run ./dev build first.");
  Deno.exit(1);
}

const scratches: Scratch[] = [];
const scratch = (): Scratch => scratches[scratches.push(new Scratch()) - 1];
try {
  const own = scratch();
  own.write({ "empty.js": "Deno.exit(0);\n" });
  const emptyProgram = join(own.project, "empty");
  await compile(`${emptyProgram}.js`, emptyProgram, false);
  print(`${(await own.run([BINARY, "version"])).trim()}, ${navigator.hardwareConcurrency} cores`);
  for (const name of names) show(name, await BENCHMARKS[name]({ emptyProgram, scratch }));
} finally {
  for (const { root } of scratches) remove(root);
}
