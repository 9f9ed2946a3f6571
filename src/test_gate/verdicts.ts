// From what the tests showed to the verdicts on a stop.
import { lastRefusal, whyLetThrough } from "../gate/mod.ts";
import type { EventOf, Verdict } from "../hosts/event.ts";
import { realPath } from "../platform/files.ts";
import { displayPath } from "../platform/paths.ts";
import { clip, count, printable, printableLines } from "../platform/text.ts";
import { isFirstTime } from "../state/session.ts";
import type { TurnScope } from "../turn/mod.ts";
import type { TestedTurn } from "./test_turn.ts";
import type { Reported } from "./test_work.ts";

const LISTED_FOR_MODEL = 8;
const LISTED_FOR_USER = 3;

export const testsOf = ({ outcomes }: TestedTurn, kind: Reported["kind"]): Reported[] =>
  outcomes.flatMap(({ findings }) => findings).filter((finding) => finding.kind === kind);

/** `blocks` is how many stops in a row were refused, and undefined when they cannot be counted. */
export function judgeTests(
  tested: TestedTurn,
  event: EventOf<"stop">,
  { machine, session, config }: TurnScope,
  blocks: number | undefined,
): Verdict[] {
  const nameOf = ({ file, name }: Reported) => {
    const place = file ? displayPath(file, machine.home, realPath(event.cwd)) : "The suite";
    return printable(name ? `${place}: ${clip(name, 200)}` : `${place} does not load`);
  };
  const list = (tests: readonly Reported[], limit: number, lines: number) =>
    [
      ...tests.slice(0, limit).flatMap((test) => [
        nameOf(test),
        ...printableLines(test.failure ?? "").split("\n").slice(0, lines).map((it) => `    ${it}`),
        `  Rerun: ${printable(test.command)}`,
      ]),
      ...tests.length > limit ? [`… and ${tests.length - limit} more.`] : [],
    ].join("\n");
  const warn = (rule: string, lead: string, tests: readonly Reported[]): Verdict => ({
    kind: "warn",
    rule,
    text: `Clawback: ${lead}:\n${list(tests, LISTED_FOR_USER, 1)}`,
  });
  const once = (verdict: Verdict, cause: string): Verdict =>
    isFirstTime(session, `tests ${cause}`) ? verdict : { ...verdict, kind: "note" };
  const couldNotCheck = (text: string): Verdict => ({
    kind: "warn",
    rule: "could-not-check",
    text: printable(text),
  });

  const verdicts = tested.notices.map(couldNotCheck);
  const [broken, edited, unsure, unchecked] = (["broken", "edited", "unsure", "unchecked"] as const)
    .map((kind) => testsOf(tested, kind));
  if (broken.length > 0) {
    const excuse = whyLetThrough(event, blocks, count(broken.length, "broken test"));
    const text = [
      `Clawback: this turn broke ${count(broken.length, "test")} that passed before it:`,
      list(broken, LISTED_FOR_MODEL, Infinity),
      "Fix the cause, then finish. Change a test only if the user wants the new behaviour, and " +
      "say so. If you cannot fix it, tell the user.",
      lastRefusal(blocks),
    ].filter(Boolean).join("\n");
    verdicts.push(
      excuse
        ? warn(excuse.rule, excuse.lead, broken)
        : { kind: "block", rule: "broken-tests", text },
    );
  }
  const doubts = [
    [
      "edited-tests",
      edited,
      `${count(edited.length, "new or edited test fails", "new or edited tests fail")}`,
    ],
    ["unproven", unsure, `this turn may have broken ${count(unsure.length, "test")}`],
    [
      "could-not-check",
      unchecked,
      `${
        count(unchecked.length, "test")
      } could not be checked in a copy with no network, services or secrets`,
    ],
  ] as const;
  for (const [rule, tests, lead] of doubts) {
    const cause = tests === unchecked ? rule : rule + tests.map(nameOf);
    if (tests.length > 0) verdicts.push(once(warn(rule, lead, tests), cause));
  }
  for (const { suite, problem, isLate } of tested.outcomes) {
    const cause = isLate ? `did not finish within ${config.timeouts.tests} s of the stop` : problem;
    const text = `Clawback could not test this turn's work: ${suite} ${cause}.`;
    if (cause) verdicts.push(once(couldNotCheck(text), text));
  }
  const runs = tested.outcomes.filter(({ passed }) => passed > 0)
    .map(({ suite, passed }) => `${suite} (${passed} passed)`);
  return broken.length === 0 && runs.length > 0
    ? [...verdicts, { kind: "note", rule: "no-broken-tests", text: runs.join(", ") }]
    : verdicts;
}
