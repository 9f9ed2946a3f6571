// Work that grows with a session's or a user's history, at its usual size and at many times that.
import { join } from "../../src/platform/paths.ts";
import { BINARY } from "../../install/release/locations.ts";
import type { Scratch } from "../scratch.ts";
import {
  type Bench,
  type Benchmark,
  hookCall,
  memoryRatio,
  type Result,
  SILENCE,
  timeRatio,
} from "./benchmark.ts";
import { type Call, measure, type Side } from "./measure.ts";

const TIME = "2026-01-01T12:00:00.000Z";
const CLAIM = "All tests pass.";

function row(scratch: Scratch, type: string, content: unknown, more: object = {}): string {
  const message = { role: type, content };
  const fields = { type, message, ...more, timestamp: TIME, cwd: scratch.project, sessionId: "s" };
  return `${JSON.stringify({ uuid: crypto.randomUUID(), ...fields })}\n`;
}

function commandRows(scratch: Scratch, command: string, stdout: string): string {
  const id = `toolu_${crypto.randomUUID()}`;
  const result = { tool_use_id: id, type: "tool_result", content: stdout, is_error: false };
  return row(scratch, "assistant", [{ type: "tool_use", id, name: "Bash", input: { command } }]) +
    row(scratch, "user", [result], { toolUseResult: { stdout, stderr: "", interrupted: false } });
}

/** A session whose only test run fails, with `before` and `after` other commands around it. */
function transcript(scratch: Scratch, before: number, after: number, output: number = 10): string {
  const others = (length: number) =>
    Array.from(
      { length },
      (_, n) =>
        commandRows(scratch, `grep -rn name${n} src | head`, "src/a.ts:1: a name\n".repeat(output)),
    );
  return [
    row(scratch, "user", "Fix the cart."),
    ...others(before),
    commandRows(scratch, "pytest -q | tail -1", "1 failed, 9 passed in 0.31s"),
    ...others(after),
    row(scratch, "assistant", [{ type: "text", text: CLAIM }]),
  ].join("");
}

function claimAfter(bench: Bench, label: string, ...shape: [number, number, number?]): Side {
  const scratch = bench.scratch();
  scratch.write({ "../transcript.jsonl": transcript(scratch, ...shape) });
  return {
    label,
    scratch,
    *calls(round) {
      const session_id = `s${round}`;
      yield { ...hookCall(scratch, "UserPromptSubmit", { session_id }, SILENCE), isSetUp: true };
      yield hookCall(scratch, "Stop", { session_id, last_assistant_message: CLAIM }, /"block"/);
    },
  };
}

export const claims: Benchmark = async (bench) => {
  const measurements = await measure([
    claimAfter(bench, "claim after 100 commands", 97, 2),
    claimAfter(bench, "claim after 10,000", 9997, 2),
    claimAfter(bench, "claim over 200 MB, its run at the start", 0, 20_000, 240),
  ], 31);
  return { measurements, ratios: [timeRatio(measurements[1], measurements[0], 1.2)] };
};

async function tenfold(
  bench: Bench,
  usual: number,
  unit: string,
  prepare: (scratch: Scratch, size: number) => Call[] | Promise<Call[]>,
): Promise<Result> {
  const sides: Side[] = [];
  for (const size of [usual, usual * 10]) {
    const scratch = bench.scratch();
    const calls = await prepare(scratch, size);
    sides.push({ label: `${size.toLocaleString("en")} ${unit}`, scratch, calls: () => calls });
  }
  const measurements = await measure(sides, 5);
  const [small, large] = measurements;
  return { measurements, ratios: [timeRatio(large, small, 10), memoryRatio(large, small, 2)] };
}

export const repository: Benchmark = (bench) =>
  tenfold(bench, 2000, "files, a turn with no change", async (scratch, size) => {
    for (let n = 0; n < size; n++) scratch.write({ [`d${n % 200}/f${n}.txt`]: `${n}\n` });
    await scratch.commit("Start");
    for (let n = 0; n < 50; n++) scratch.write({ [`d${n}/f${n}.txt`]: "changed\n" });
    return [
      hookCall(scratch, "UserPromptSubmit", { prompt: "Go." }, SILENCE),
      hookCall(scratch, "Stop", { last_assistant_message: "Done." }, SILENCE),
    ];
  });

export const journal: Benchmark = (bench) =>
  tenfold(bench, 100_000, "lines, log and report", (scratch, size) => {
    const time = new Date().toISOString();
    const entry = { v: 1, time, host: "claude", session: "s", project: "/shop", event: "stop" };
    const verdicts = [{ hook: "claim-check", kind: "block", rule: "tests", text: CLAIM }];
    const line = (fields: object) => `${JSON.stringify({ ...entry, ...fields })}\n`;
    const segment = line({ verdicts }) + line({}).repeat(49_999);
    for (let n = 0; n < size / 50_000; n++) {
      const name = `${time.slice(0, 10)}.${String(n).padStart(3, "0")}.jsonl`;
      scratch.write({
        [`../.clawback/journal/${name}`]: segment,
        [`../.clawback/stops/${name}`]: segment,
      });
    }
    return [
      { command: [BINARY, "log", "--denied", "--json"], expect: /"tests"/ },
      { command: [BINARY, "report", "--json"], expect: new RegExp(`\\b${size}\\b`) },
    ];
  });

export const sweep: Benchmark = (bench) =>
  tenfold(bench, 200, "transcripts to sweep", (scratch, size) => {
    const text = transcript(scratch, 40, 10);
    for (let n = 0; n < size; n++) {
      const name = join("../.claude/projects", `project-${n % 20}`, `${crypto.randomUUID()}.jsonl`);
      // With the same ids and times, they would be forks of one session.
      const own = text.replaceAll("toolu_", `toolu_${n}`).replaceAll(`"uuid":"`, `"uuid":"${n}`)
        .replaceAll(TIME, new Date(Date.parse(TIME) + n * 1000).toISOString());
      scratch.write({ [name]: own });
    }
    return [{ command: [BINARY, "sweep", "--json"], expect: new RegExp(`\\b${size}\\b`) }];
  });
