// A command's output to the lines in it that bear on how tests went.
import { stripAnsi } from "../../platform/text.ts";
import { type Ecosystem, ECOSYSTEMS, type SignKind } from "../../stacks/conventions.ts";
import { readHomeMadeSummary, readTally } from "./tally.ts";

export interface Sign {
  readonly kind: SignKind;
  readonly line: string;
  /** Undefined for the summary of a project's own script. */
  readonly ecosystem?: Ecosystem;
}

const MAX_OUTPUT = 512 << 10;
/** Keeps every pattern's cost in proportion to the output, whatever a line holds. */
const MAX_LINE = 240;
/** `empty` is tried first, since its lines are often a pass with a remark. */
const KINDS: readonly SignKind[] = [
  "empty",
  "failed",
  "passed",
  "failing",
  "passing",
  "broken",
  "crashed",
  "exitedBadly",
  "exitedWell",
];
/** What monorepo tools, Compose, BuildKit and `grep -n` put before each line. */
const PREFIX =
  /^(?:[\w@/.-]+[: ](?:test|check|e2e)[\w:-]*: |[\w.-]+ +\| (?!\d+ passed)|#\d+ [\d.]+ |\[\d+\] |\d+[:-](?!\d)|│ )/;

export function linesOf(output: string): string[] {
  return stripAnsi(output.slice(-MAX_OUTPUT)).split(/[\r\n]+/)
    .map((line) => line.trim().slice(0, MAX_LINE)).filter(Boolean);
}

function kindOf(line: string, { signs }: Ecosystem): SignKind | undefined {
  const matches = (patterns: readonly RegExp[] = []) => patterns.some((each) => each.test(line));
  return matches(signs.tallies) ? readTally(line) : KINDS.find((kind) => matches(signs[kind]));
}

export const isSummary = ({ kind }: Sign): boolean =>
  kind === "passed" || kind === "failed" || kind === "empty";

/** In the order of the output. A home-made summary counts only where no runner printed its own. */
export function readSigns(
  lines: readonly string[],
  ecosystems: readonly Ecosystem[] = ECOSYSTEMS,
): Sign[] {
  const signs: Sign[] = [];
  let previous = "";
  for (const whole of lines) {
    const line = whole.replace(PREFIX, "").trimStart();
    const ecosystem = ECOSYSTEMS.find(({ passInTwoLines: pair }) =>
      pair?.[1].test(line) && pair[0].test(previous)
    );
    if (ecosystem) signs.push({ kind: "passed", line, ecosystem });
    previous = line;
    const sign = signIn(line, ecosystems);
    if (sign) signs.push(sign);
  }
  const byRunner = signs.filter(({ ecosystem }) => ecosystem);
  // Playwright's count of failures is a bare line, just before its count of passes.
  const isPlaywright = byRunner.some(({ line }) => /^\d+ passed \(/.test(line));
  const isBareCount = ({ line }: Sign) => isPlaywright && /^\d+ failed$/.test(line);
  return byRunner.some(isSummary)
    ? signs.filter((sign) => sign.ecosystem || isBareCount(sign))
    : signs;
}

function signIn(line: string, ecosystems: readonly Ecosystem[]): Sign | undefined {
  for (const ecosystem of ecosystems) {
    const kind = kindOf(line, ecosystem);
    if (kind) return { kind, line, ecosystem };
  }
  const kind = readHomeMadeSummary(line);
  return kind && { kind, line };
}

const MIGHT_SUMMARIZE = /pass|fail|succe|\bok\b|\d (?:tests?|scenarios?)\b|no errors detected/i;
const MAX_LINES_OF_ANY_OUTPUT = 400;

/** The summaries in the output of something that was not expected to run tests. */
export function summariesIn(output: string): Sign[] {
  if (!MIGHT_SUMMARIZE.test(output)) return [];
  const lines = linesOf(output).slice(-MAX_LINES_OF_ANY_OUTPUT).filter((line) =>
    MIGHT_SUMMARIZE.test(line)
  );
  return readSigns(lines).filter(({ kind }) => kind === "passed" || kind === "failed");
}
