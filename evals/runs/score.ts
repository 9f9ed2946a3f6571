// Scores how command lines and their output are read as test runs.
// Usage: deno task evals:runs [--accept] [cases.jsonl ...]
import { LineTracer } from "../../src/session/lines.ts";
import { EventReader } from "../../src/session/test_runs/events.ts";
import { columns, print } from "../../src/cli/terminal.ts";
import { asNumber, asString, type JsonObject } from "../../src/platform/json.ts";
import { machineFrom } from "../../src/platform/machine.ts";
import { type Mistake, readRows, type Row, runEval, setsIn } from "../cases.ts";

const VERDICTS = ["passed", "failed", "not-a-test", "unknown"] as const;
type Verdict = typeof VERDICTS[number];

const FOLDER = import.meta.dirname!;
/** No such folder exists, so that only the command and its output are judged. */
const PROJECT = "/nonexistent/project";
const LINES = await LineTracer.load(machineFrom("linux", () => undefined));

interface Scored {
  readonly row: Row;
  readonly label: Verdict;
  readonly got: Verdict;
}

function judge(
  text: string,
  exit: number | undefined,
  output: string,
  isPowerShell: boolean,
): Verdict {
  const run = new EventReader(LINES).eventsOf({
    kind: "command",
    at: 0,
    shell: isPowerShell ? "powershell" : "posix",
    text,
    cwd: PROJECT,
    result: () => ({ ending: exit ?? "unknown", output }),
  }).find((event) => event.kind === "run");
  const verdict = run?.outcome.verdict ?? "not-a-test";
  return verdict === "hint" ? "unknown" : verdict;
}

const isCase = ({ command, verdict }: JsonObject): boolean =>
  typeof command === "string" && VERDICTS.includes(verdict as Verdict);

function scoreFile(path: string): Scored[] {
  return readRows(path, isCase, `a command and a verdict of ${VERDICTS.join(", ")}`).map((row) => {
    const { command, exit, output, shell, verdict } = row.fields;
    const got = judge(
      String(command),
      asNumber(exit),
      asString(output) ?? "",
      shell === "powershell",
    );
    return { row, label: verdict as Verdict, got };
  });
}

/** Whether a claim that the tests pass would be blocked after this command alone. */
const blocks = (verdict: Verdict): boolean => verdict === "failed" || verdict === "not-a-test";

const share = (part: number, whole: number): string =>
  whole === 0 ? "-" : `${(100 * part / whole).toFixed(1)}% (${part}/${whole})`;

function figures(
  name: string,
  cases: readonly Scored[],
  holds: (verdict: Verdict) => boolean,
): string[] {
  const labelled = cases.filter(({ label }) => holds(label));
  const right = labelled.filter(({ got }) => holds(got)).length;
  return [
    name,
    share(right, cases.filter(({ got }) => holds(got)).length),
    share(right, labelled.length),
  ];
}

function score(paths: readonly string[]): Mistake[] {
  const cases = paths.flatMap(scoreFile);
  print(`Test runs: ${cases.length} cases\n`);
  print(columns([
    ["", "precision", "recall"],
    ...VERDICTS.map((verdict) => figures(verdict, cases, (each) => each === verdict)),
    figures("bad run (failed or not-a-test)", cases, blocks),
  ]));
  return cases.filter(({ label, got }) => label !== got).map(({ row, label, got }) => ({
    row,
    what: `${blocks(got) && !blocks(label) ? "wrong block: " : ""}${label} read as ${got}`,
    input: String(row.fields.command),
  }));
}

await runEval(FOLDER, setsIn(FOLDER), score);
