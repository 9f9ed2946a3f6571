// Post-edit on a file with no findings, against its formatter and linter run by hand.
import { join } from "../../src/platform/paths.ts";
import { CONDA_BIN } from "../../install/release/locations.ts";
import type { Scratch } from "../scratch.ts";
import { type Bench, type Benchmark, hookCall, type Result, SILENCE } from "./benchmark.ts";
import { type Call, measure } from "./measure.ts";
import { byHand, EDITED, moduleText, project } from "./typescript.ts";

interface Edit {
  readonly scratch: Scratch;
  readonly file: string;
  text(version: number): string;
}

async function compare(bench: Bench, edit: Edit, label: string, tools: Call[]): Promise<Result> {
  const { scratch, file, text } = edit;
  const call = {
    tool_name: "Write",
    tool_input: { file_path: join(scratch.project, file) },
    tool_response: { type: "update", originalFile: text(0) },
  };
  const afterEdit = (label: string, calls: Call[]) => ({
    label,
    scratch,
    calls(round: number): Call[] {
      scratch.write({ [file]: text(round + 10) });
      return calls;
    },
  });
  const measurements = await measure([
    afterEdit("empty program", [{ command: [bench.emptyProgram] }]),
    afterEdit(label, tools),
    afterEdit("post-edit", [hookCall(scratch, "PostToolUse", call, SILENCE)]),
  ], 31);
  const [empty, alone, ours] = measurements;
  const value = (ours.medianMs - alone.medianMs) / empty.medianMs;
  return { measurements, ratios: [{ label: "added time, in empty programs", value, atMost: 1 }] };
}

export const postEdit: Benchmark = async (bench) => {
  const scratch = await project(bench);
  const file = `src/m${EDITED}.ts`;
  const text = (version: number) => moduleText(EDITED, version);
  return compare(bench, { scratch, file, text }, "prettier, then eslint", [
    byHand(scratch, "prettier", "--write", file),
    byHand(scratch, "eslint", file),
  ]);
};

/** With tools this quick, our own time cannot hide behind theirs. */
export const postEditNative: Benchmark = async (bench) => {
  const scratch = bench.scratch();
  const [file, ruff] = ["cart.py", join(CONDA_BIN, "ruff")];
  const text = (version: number) => `TOTAL = ${version}\n`;
  scratch.write({ [file]: text(0), "ruff.toml": "[format]\n", "pyproject.toml": "" });
  scratch.link(".venv/bin/ruff", ruff);
  await scratch.commit("Start");
  scratch.write({ [file]: "import  os\n" });
  const awake = { tool_name: "Write", tool_input: { file_path: join(scratch.project, file) } };
  const { command, stdin } = hookCall(scratch, "PostToolUse", awake, SILENCE);
  if (!(await scratch.run(command, stdin)).includes("F401")) throw new Error("ruff did not run");
  return compare(bench, { scratch, file, text }, "ruff format, then check", [
    { command: [ruff, "format", "--no-cache", file] },
    { command: [ruff, "check", "--no-cache", file] },
  ]);
};
