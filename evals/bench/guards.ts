import { join } from "../../src/platform/paths.ts";
import { NODE_MODULES } from "../../install/release/locations.ts";
import {
  type Benchmark,
  hookCall,
  memoryRatio,
  type Ratio,
  SILENCE,
  timeRatio,
} from "./benchmark.ts";
import { type Call, measure, type Measurement } from "./measure.ts";

const LOOKING = "git status --short && git diff --stat";
const PARSED = "for name in src/*.ts; do wc -l $name; done";
/** Only the last may write, which `snapshots.ts` measures by itself. */
const COMMANDS = [
  "npm test 2>&1 | tail -20",
  LOOKING,
  `grep -rn "price" src --include='*.ts' | head`,
  PARSED,
  `git add -A && git commit -m "Round prices last"`,
];

export const guards: Benchmark = async (bench) => {
  const scratch = bench.scratch();
  scratch.write({ "src/a.ts": "export const a = 1;\n".repeat(200) });
  await scratch.commit("Start");
  const command = (round: number) => ({
    tool_name: "Bash",
    tool_use_id: `call_${round}`,
    tool_input: { command: COMMANDS.at(round % COMMANDS.length) },
  });
  const edit = {
    tool_name: "Edit",
    tool_input: { file_path: join(scratch.project, "src/a.ts"), old_string: "1", new_string: "2" },
  };
  const before = (fields: object) => hookCall(scratch, "PreToolUse", fields, SILENCE);
  const peer = [join(NODE_MODULES, ".bin/cc-safety-net"), "hook", "--claude-code"];
  // The peer has to show that it is awake.
  const harmful = before({ tool_name: "Bash", tool_input: { command: "rm -rf ~" } });
  if (!(await scratch.run(peer, harmful.stdin)).includes("deny")) {
    throw new Error("cc-safety-net did not deny a harmful command");
  }

  const sides: Record<string, (round: number) => Call> = {
    "empty program": () => ({ command: [bench.emptyProgram], stdin: before(edit).stdin }),
    "guarding an edit": () => before(edit),
    "guarding a command": (round) => before(command(round)),
    "recording a call": (round) =>
      hookCall(scratch, "PostToolUse", { ...command(round), tool_response: {} }, SILENCE),
    "a command that only looks": () => before(command(COMMANDS.indexOf(LOOKING))),
    "a command that needs the parser": () => before(command(COMMANDS.indexOf(PARSED))),
    "cc-safety-net": (round) => ({ ...before(command(round)), command: peer }),
  };
  const measurements = await measure(
    Object.entries(sides).map(([label, call]) => ({ label, scratch, calls: (n) => [call(n)] })),
    150,
  );
  const [empty, onEdit, mixed, recording, looking, parsed, peers] = measurements;
  const speedUp = ({ label, medianMs }: Measurement): Ratio => ({
    label: `cc-safety-net / ${label}`,
    value: peers.medianMs / medianMs,
    atLeast: 1.7,
  });
  return {
    measurements,
    ratios: [
      ...[onEdit, mixed, recording, looking, parsed].flatMap((ours) => [
        timeRatio(ours, empty, 1.25),
        memoryRatio(ours, empty, 1.3),
      ]),
      speedUp(mixed),
      speedUp(parsed),
    ],
  };
};
