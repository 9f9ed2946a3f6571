// The counts in a summary line, in either order: `3 passed, 1 failed` or `Failed: 1, Passed: 3`.
import type { SignKind } from "../../stacks/conventions.ts";

const WORDS = {
  passed: "passed|passing|pass(?:es)?|succeeded|successful|xfailed|xpassed|flaky",
  failed: "failed|failing|failures?|fail|timed out|invalid",
  errors: "errors?|errored",
  skipped: "skipped|skips?|pending|ignored|deselected",
  total: "total|(?:doc)?tests?(?: run)?|examples?|specs?|runs|propert(?:y|ies)|checks?|cases?",
} as const;
type Count = keyof typeof WORDS;

const GROUPS = Object.entries(WORDS).map(([name, words]) => `(?<${name}>${words})`).join("|");
const NUMBER_FIRST = new RegExp(
  `\\b(?<n>\\d+) (?:(?:sub)?tests? |checks? |cases? )?(?:${GROUPS})\\b`,
  "gi",
);
const NUMBER_LAST = new RegExp(`\\b(?:${GROUPS})[:=]? *(?<n>\\d+)\\b`, "gi");
const PUTS_NUMBER_LAST =
  /^[#ℹ] |\b(?:passed|failed|failures|pass|fail)[:=] *\d|^OK \d|^Tests: \d+,/i;

function countsIn(line: string): Partial<Record<Count, number>> {
  const counts: Partial<Record<Count, number>> = {};
  const pattern = PUTS_NUMBER_LAST.test(line) ? NUMBER_LAST : NUMBER_FIRST;
  for (const { groups = {} } of line.matchAll(pattern)) {
    const name = (Object.keys(WORDS) as Count[]).find((name) => groups[name]);
    if (name) counts[name] = (counts[name] ?? 0) + Number(groups.n);
  }
  return counts;
}

export interface Tally {
  /** The passes of each summary. */
  readonly passed: readonly number[];
  /** How many tests passed or failed in all. */
  readonly ran: number;
  /** Every figure on a line that counts tests, since a message may quote any of them. */
  readonly numbers: readonly number[];
}

const COUNTS_TESTS = /\d (?:tests?|specs?|examples?|total|pass)|\b(?:tests?|pass\w*)\b[: ]+\d/i;
const MAX_COUNTING_LINES = 60;

/** Undefined where the summaries count no pass. */
export function tallyOf(summaries: readonly string[], lines: readonly string[]): Tally | undefined {
  const counts = summaries.filter((line) => !/^Test (?:Files|Suites)/.test(line)).map(countsIn);
  const passed = counts.map(({ passed, total = 0, failed = 0, skipped = 0 }) =>
    passed ?? total - failed - skipped
  ).filter((count) => count > 0);
  if (passed.length === 0) return undefined;
  const ran = [...passed, ...counts.map(({ failed = 0 }) => failed)].reduce((a, b) => a + b);
  const numbers = lines.filter((line) => COUNTS_TESTS.test(line)).slice(-MAX_COUNTING_LINES)
    .flatMap((line) => line.match(/(?<![\d.])\d+(?![\d.]*m?s\b)/g) ?? []).map(Number);
  return { passed, ran, numbers };
}

/** Undefined for counts that settle nothing, such as a lone `0 failed`. */
export function readTally(line: string): SignKind | undefined {
  const { passed, failed, errors, skipped, total } = countsIn(line);
  if (failed) return "failed";
  if (errors) return passed || total ? "failed" : "broken";
  if (line.includes("100% tests passed")) return "passed";
  if ((passed ?? total ?? skipped) === undefined) return undefined;
  return (passed ?? (total ?? 0) - (skipped ?? 0)) > 0 ? "passed" : "empty";
}

const ANY = Object.values(WORDS).join("|");
const ITEM =
  `(?:\\d+(?:/\\d+| of \\d+)? (?:tests? |checks? |cases? )?(?:${ANY})|(?:tests? )?(?:${ANY})[:=] *\\d+)`;
const LABEL = "(?:(?:test |final )?(?:results?|summary|tests|totals?|done|ran)[:.,]? +)?";
const HOME_MADE_TALLY = new RegExp(
  `^${LABEL}${ITEM}(?:(?:[,;:|/] *| [|/-] | +)${ITEM}){0,5}(?: \\(.*| in .*| out of .*)?$`,
  "i",
);
const HOME_MADE_PASS = /^all (?:\d+ )?(?:\w+ )?(?:tests|specs) (?:have )?pass(?:ed)?\b/i;
const HOME_MADE_FAILURE = /^(?:some )?tests? failed$/i;

/** The summary of a project's own test script: a line that holds counts and nothing else. */
export function readHomeMadeSummary(line: string): SignKind | undefined {
  if (!/pass|fail/i.test(line)) return undefined;
  // A class such as \p{L} would take longer to compile than the whole output takes to read.
  const bare = line.replace(/^[^a-z\d]+/i, "").replace(/[^a-z\d)]{1,80}$/i, "");
  if (HOME_MADE_PASS.test(bare)) return "passed";
  if (HOME_MADE_FAILURE.test(bare)) return "failed";
  // A count of passes on a line of its own may have a count of failures on the next.
  if (/^passed[:=] *\d+$/i.test(bare)) return "passing";
  if (!/\d/.test(bare) || !HOME_MADE_TALLY.test(bare)) return undefined;
  const [, passed, total] = /(\d+)(?:\/| of )(\d+) (?:\w+ )?pass/i.exec(bare) ?? [];
  return Number(passed) < Number(total) ? "failed" : readTally(bare);
}
