// All the waiting in a turn that is paced as real ones are, and the processor time behind it.
import { CONDA_BIN, ROOT } from "../../install/release/locations.ts";
import { join } from "../../src/platform/paths.ts";
import type { Scratch } from "../scratch.ts";
import { type Benchmark, hookCall, type Result, SILENCE, timeRatio } from "./benchmark.ts";
import type { Call, Measurement } from "./measure.ts";
import { byHand, moduleText, project } from "./typescript.ts";

const FILES = 200;
const EDITED = [20, 40, 60];
const TYPED = `import ts from "typescript-eslint";
export default [{ ignores: ["*.js"] }, ...ts.configs.recommendedTypeChecked,
  { languageOptions: { parserOptions: { projectService: true } } }];
`;

type Step = Call | { seconds: number } | { path: string; text: string };

interface Played extends Record<"foregroundMs" | "backgroundMs" | "peak", number> {
  readonly waits: number[];
  readonly outputs: string[];
}

async function play(scratch: Scratch, steps: readonly Step[]): Promise<Played> {
  const driver = [join(CONDA_BIN, "python"), join(ROOT, "evals/bench/waiting.py")];
  return JSON.parse(await scratch.run(driver, JSON.stringify(steps)));
}

function turn(scratch: Scratch, edits: [number, string][], secondsToStop: number): Step[] {
  const call = (event: string, fields: object) => hookCall(scratch, event, fields, SILENCE);
  const steps = edits.flatMap(([n, text], i): Step[] => {
    const path = join(scratch.project, `src/m${n}.ts`);
    const tool_input = { file_path: path, content: text };
    const write = { tool_name: "Write", tool_input, tool_use_id: crypto.randomUUID() };
    const tool_response = { type: "update", originalFile: Deno.readTextFileSync(path) };
    return [
      call("PreToolUse", write),
      { path, text },
      call("PostToolUse", { ...write, tool_response }),
      { seconds: i < edits.length - 1 ? 5 : secondsToStop },
    ];
  });
  const stop = call("Stop", { last_assistant_message: "Done." });
  return [call("UserPromptSubmit", { prompt: "Go." }), ...steps, stop];
}

export const waiting: Benchmark = async (bench) => {
  const scratch = await project(bench, FILES, TYPED);
  scratch.write({ "package.json": `{ "type": "module" }\n` });
  Deno.removeSync(join(scratch.project, "node_modules/.bin/prettier"));
  await scratch.commit("Do without a formatter");
  return measureTurn(scratch);
};

/** The formatter is waited for after each edit. */
export const waitingWithPrettier: Benchmark = async (bench) =>
  measureTurn(await project(bench, FILES, TYPED));

async function measureTurn(scratch: Scratch): Promise<Result> {
  // This fills the caches, and shows that the gate is looking.
  const broken = moduleText(50).replace("[]): number", "[], rate: number): number");
  if (!(await play(scratch, turn(scratch, [[50, broken]], 0))).outputs.join().includes("m100.ts")) {
    throw new Error("the gate missed a broken caller");
  }
  scratch.write({ "src/m50.ts": moduleText(50) });
  await play(scratch, turn(scratch, [], 0));

  const tools = await play(scratch, [
    byHand(scratch, "tsc", "--noEmit"),
    byHand(scratch, "eslint", "."),
  ]);
  const ours = await play(scratch, turn(scratch, EDITED.map((n) => [n, moduleText(n, 1)]), 30));
  if (ours.outputs.join("")) throw new Error(`expected silence, but got: ${ours.outputs.join("")}`);

  const row = (label: string, ms: number, { peak }: Played): Measurement => ({
    label,
    medianMs: ms,
    spreadMs: [ms, ms],
    peakMegabytes: peak / (Deno.build.os === "darwin" ? 2 ** 20 : 2 ** 10),
  });
  const sum = ({ waits }: Played) => waits.reduce((a, b) => a + b);
  const measurements = [
    row("tsc, then eslint", sum(tools), tools),
    row("all the waiting in a turn", sum(ours), ours),
    row("of that, the stop", ours.waits.at(-1) ?? 0, ours),
    row("processor: tsc, then eslint", tools.foregroundMs, tools),
    row("processor: the hooks", ours.foregroundMs, ours),
    row("processor: the background", ours.backgroundMs, ours),
  ];
  return { measurements, ratios: [timeRatio(measurements[1], measurements[0], 0.1)] };
}
