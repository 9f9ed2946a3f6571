// What the two snapshots around a command add to its two hooks, in empty programs.
import {
  type Bench,
  type Benchmark,
  hookCall,
  type Ratio,
  type Result,
  SILENCE,
} from "./benchmark.ts";
import { type Call, measure } from "./measure.ts";

/** By the number of files, how many empty programs the snapshots may cost. */
const TARGETS = new Map([[2000, 2], [20_000, 8], [100_000, 30]]);

async function inRepository(bench: Bench, size: number, atMost: number): Promise<Result> {
  const scratch = bench.scratch();
  for (let n = 0; n < size; n++) {
    scratch.write({ [`d${n % (size / 20)}/f${n}.txt`]: `${n % 999}\n` });
  }
  await scratch.commit("Start");
  for (let n = 0; n < 20; n++) scratch.write({ [`d${n}/f${n}.txt`]: "uncommitted\n" });
  // Git reads files again for as long as they are as new as its index.
  await new Promise((resolve) => setTimeout(resolve, 4000));
  const { command, stdin } = hookCall(scratch, "UserPromptSubmit", { prompt: "Go." }, SILENCE);
  await scratch.run(command, stdin);

  const call = (command: string, writes: boolean) =>
    function* (round: number): Generator<Call> {
      const fields = {
        tool_name: "Bash",
        tool_use_id: `${command}${round}`,
        tool_input: { command },
      };
      yield hookCall(scratch, "PreToolUse", fields, SILENCE);
      if (writes) scratch.write({ "d0/f0.txt": `round ${round}\n` });
      yield hookCall(scratch, "PostToolUse", { ...fields, tool_response: {} }, SILENCE);
    };
  const sides = {
    "empty program": () => [{ command: [bench.emptyProgram] }],
    // It needs the parser too, so the snapshots are all that sets the others apart.
    "a command that looks": call("cat $HOME/notes", false),
    "a script that writes nothing": call("./report", false),
    "a script that writes a file": call("./codemod", true),
  };
  const measurements = await measure(
    Object.entries(sides).map(([label, calls]) => ({
      label: `${size} files: ${label}`,
      scratch,
      calls,
    })),
    size > 2000 ? 11 : 41,
  );
  const log = await scratch.run(["sh", "-c", "tail -n 1 ../.clawback/sessions/*/activity.jsonl"]);
  if (!/"trees":\{"/.test(log)) throw new Error("no snapshot was taken");
  const [empty, looking, ...scripts] = measurements;
  const ratios = scripts.map(({ label, medianMs }): Ratio => ({
    label: `${label}, added / empty program`,
    value: (medianMs - looking.medianMs) / empty.medianMs,
    atMost,
  }));
  return { measurements, ratios };
}

export const snapshots: Benchmark = async (bench) => {
  const results: Result[] = [];
  for (const [size, atMost] of TARGETS) results.push(await inRepository(bench, size, atMost));
  return {
    measurements: results.flatMap(({ measurements }) => measurements),
    ratios: results.flatMap(({ ratios }) => ratios),
  };
};
