// Scores how command lines and their output are read as test runs.
// Usage: deno task evals:runs [--accept] [cases.jsonl ...]
import { LineTracer } from "../../src/session/lines.ts";
import { EventReader } from "../../src/session/test_runs/events.ts";
import { print } from "../../src/cli/terminal.ts";
import { asNumber, asString, type JsonObject } from "../../src/platform/json.ts";
import { machineFrom } from "../../src/platform/machine.ts";
import { type Mistake, precisionTable, readRows, runEval } from "../cases.ts";

const VERDICTS = ["passed", "failed", "not-a-test", "unknown"] as const;
type Verdict = typeof VERDICTS[number];

/** No such folder exists, so that only the command and its output are judged. */
const PROJECT = "/nonexistent/project";
const LINES = await LineTracer.load(machineFrom("linux", () => undefined));

function judge({ command, exit, output, shell }: JsonObject): Verdict {
  const run = new EventReader(LINES).eventsOf({
    kind: "command",
    at: 0,
    shell: shell === "powershell" ? "powershell" : "posix",
    text: String(command),
    cwd: PROJECT,
    result: () => ({ ending: asNumber(exit) ?? "unknown", output: asString(output) ?? "" }),
  }).find((event) => event.kind === "run");
  const verdict = run?.outcome.verdict ?? "not-a-test";
  return verdict === "hint" ? "unknown" : verdict;
}

const isCase = ({ command, verdict }: JsonObject): boolean =>
  typeof command === "string" && VERDICTS.includes(verdict as Verdict);

/** Whether a claim that the tests pass would be blocked after this command alone. */
const blocks = (verdict: Verdict): boolean => verdict === "failed" || verdict === "not-a-test";

function score(paths: readonly string[]): Mistake[] {
  const cases = paths
    .flatMap((path) => readRows(path, isCase, `a command and a verdict of ${VERDICTS.join(", ")}`))
    .map((row) => ({ row, label: row.fields.verdict as Verdict, got: judge(row.fields) }));
  const marks = (holds: (verdict: Verdict) => boolean) =>
    cases.map(({ label, got }) => ({ isLabelled: holds(label), isFound: holds(got) }));
  print(`Test runs: ${cases.length} cases\n`);
  print(precisionTable([
    ...VERDICTS.map((verdict) => [verdict, marks((each) => each === verdict)] as const),
    ["bad run (failed or not-a-test)", marks(blocks)],
  ]));
  return cases.filter(({ label, got }) => label !== got).map(({ row, label, got }) => ({
    row,
    what: `${blocks(got) && !blocks(label) ? "wrong block: " : ""}${label} read as ${got}`,
    input: String(row.fields.command),
  }));
}

await runEval(import.meta.dirname!, score);
