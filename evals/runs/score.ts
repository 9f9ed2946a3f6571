// Scores how command lines and their output are read as test runs.
// Usage: deno task evals:runs [cases.jsonl ...]
import { EventReader } from "../../src/claims/runs/events.ts";
import { columns, print, printError } from "../../src/cli/terminal.ts";
import { readText } from "../../src/platform/files.ts";
import { asNumber, asObject, asString, parseJson } from "../../src/platform/json.ts";
import { machineFrom } from "../../src/platform/machine.ts";
import { clip, describeError, printable } from "../../src/platform/text.ts";

const VERDICTS = ["passed", "failed", "not-a-test", "unknown"] as const;
type Verdict = typeof VERDICTS[number];

const OWN_SETS = ["captured", "written", "independent"].map((name) =>
  `${import.meta.dirname}/${name}.jsonl`
);
/** No such folder exists, so that only the command and its output are judged. */
const PROJECT = "/nonexistent/project";

interface Scored {
  readonly place: string;
  readonly command: string;
  readonly label: Verdict;
  readonly got: Verdict;
}

function judge(
  text: string,
  exit: number | undefined,
  output: string,
  isPowerShell: boolean,
): Verdict {
  const run = new EventReader(machineFrom("linux", () => undefined)).eventsOf({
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

function scoreFile(path: string): Scored[] {
  const text = readText(path);
  if (!text?.trim()) throw new Error(`${path}: no cases to read`);
  return text.split("\n").flatMap((line, i) => {
    if (!line.trim()) return [];
    const place = `${path.split("/").at(-1)}:${i + 1}`;
    const row = asObject(parseJson(line));
    const command = asString(row.command);
    const label = VERDICTS.find((verdict) => verdict === row.verdict);
    if (command === undefined || !label) {
      throw new Error(`${place}: a case needs a command and a verdict of ${VERDICTS.join(", ")}`);
    }
    const got = judge(
      command,
      asNumber(row.exit),
      asString(row.output) ?? "",
      row.shell === "powershell",
    );
    return [{ place, command, label, got }];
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

function main(paths: readonly string[]): number {
  const cases = (paths.length > 0 ? paths : OWN_SETS).flatMap(scoreFile);
  const misses = cases.filter(({ label, got }) => label !== got);
  const wrongBlocks = misses.filter(({ label, got }) => blocks(got) && !blocks(label));
  print(`Test runs: ${cases.length} cases\n`);
  print(columns([
    ["", "precision", "recall"],
    ...VERDICTS.map((verdict) => figures(verdict, cases, (each) => each === verdict)),
    figures("bad run (failed or not-a-test)", cases, blocks),
  ]));
  if (misses.length > 0) print("\nMisses");
  for (const miss of misses) {
    const mark = wrongBlocks.includes(miss) ? "WRONG BLOCK " : "";
    print(
      `  ${mark}${miss.place}: ${miss.label}, read as ${miss.got}: ${
        clip(printable(miss.command), 100)
      }`,
    );
  }
  print(`\nWrong blocks: ${wrongBlocks.length}`);
  return wrongBlocks.length > 0 ? 1 : 0;
}

try {
  Deno.exit(main(Deno.args));
} catch (error) {
  printError(describeError(error));
  Deno.exit(2);
}
