// From what the tests showed to the verdicts on a stop.
import { refuseOrWarn } from "../gate/mod.ts";
import type { EventOf, Verdict } from "../hosts/event.ts";
import { realPath } from "../platform/files.ts";
import { displayPath } from "../platform/paths.ts";
import { clip, count, printable, printableLines } from "../platform/text.ts";
import { isFirstTime } from "../state/session.ts";
import type { TurnScope } from "../turn/mod.ts";
import type { TestedTurn } from "./test_turn.ts";
import type { ReportedTest } from "./test_work.ts";

const LISTED_FOR_MODEL = 8;
const LISTED_FOR_USER = 3;
const NO_SERVICES = "could not be checked in a copy with no network, services or secrets";
/** The kinds of failure that only warn, with their rules and headings. */
const DOUBTS: readonly [ReportedTest["kind"], string, (tests: number) => string][] = [
  ["edited", "edited-tests", (n) => `${n} new or edited ${n === 1 ? "test fails" : "tests fail"}`],
  ["unsure", "unproven", (n) => `this turn may have broken ${count(n, "test")}`],
  ["unchecked", "could-not-check", (n) => `${count(n, "test")} ${NO_SERVICES}`],
];

export const testsOf = ({ outcomes }: TestedTurn, kind: ReportedTest["kind"]): ReportedTest[] =>
  outcomes.flatMap(({ findings }) => findings).filter((finding) => finding.kind === kind);

/** `blocks` is how many stops in a row were refused, and undefined when they cannot be counted. */
export function judgeTests(
  tested: TestedTurn,
  event: EventOf<"stop">,
  { machine, session, config }: TurnScope,
  blocks: number | undefined,
): Verdict[] {
  const nameOf = ({ file, name }: ReportedTest) => {
    const place = file ? displayPath(file, machine.home, realPath(event.cwd)) : "The suite";
    return printable(name ? `${place}: ${clip(name, 200)}` : `${place} does not load`);
  };
  const list = (tests: readonly ReportedTest[], limit: number, lines: number) =>
    [
      ...tests.slice(0, limit).flatMap((test) => [
        nameOf(test),
        ...printableLines(test.failure ?? "").split("\n").filter(Boolean).slice(0, lines).map((
          it,
        ) => `    ${it}`),
        `  Rerun: ${printable(test.command)}`,
      ]),
      ...tests.length > limit ? [`… and ${tests.length - limit} more.`] : [],
    ].join("\n");
  const tell = (rule: string, text: string, cause: string = text): Verdict => ({
    kind: isFirstTime(session, `tests ${cause}`) ? "warn" : "note",
    rule,
    text,
  });

  const verdicts = tested.notices.map((text) => tell("could-not-check", printable(text)));
  const broken = testsOf(tested, "broken");
  if (broken.length > 0) {
    const forModel = [
      `Clawback: this turn broke ${count(broken.length, "test")} that passed before it:`,
      list(broken, LISTED_FOR_MODEL, Infinity),
      "Fix the cause, then finish. Change a test only if the user wants the new behaviour, and " +
      "say so. If you cannot fix it, tell the user.",
    ];
    const [faults, forUser] = [
      count(broken.length, "broken test"),
      list(broken, LISTED_FOR_USER, 1),
    ];
    verdicts.push(refuseOrWarn({ rule: "broken-tests", faults, forModel, forUser }, event, blocks));
  }
  for (const [kind, rule, lead] of DOUBTS) {
    const tests = testsOf(tested, kind);
    const text = `Clawback: ${lead(tests.length)}:\n${list(tests, LISTED_FOR_USER, 1)}`;
    const cause = kind === "unchecked" ? rule : rule + tests.map(nameOf);
    if (tests.length > 0) verdicts.push(tell(rule, text, cause));
  }
  for (const { suite, problem, isLate } of tested.outcomes) {
    const cause = isLate ? `did not finish within ${config.timeouts.tests} s of the stop` : problem;
    const text = `Clawback could not test this turn's work: ${suite} ${cause}.`;
    if (cause) verdicts.push(tell("could-not-check", printable(text)));
  }
  const runs = tested.outcomes.filter(({ passed }) => passed > 0)
    .map(({ suite, passed }) => `${suite} (${passed} passed)`);
  return broken.length === 0 && runs.length > 0
    ? [...verdicts, { kind: "note", rule: "no-broken-tests", text: runs.join(", ") }]
    : verdicts;
}
