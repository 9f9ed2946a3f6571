// From what the checks found to the verdicts on a stop.
import type { EventOf, Verdict } from "../hosts/event.ts";
import { realPath } from "../platform/files.ts";
import { count, printable } from "../platform/text.ts";
import { isFirstTime } from "../state/session.ts";
import { type Account, accountsIn } from "../message/mod.ts";
import {
  caveatsOf,
  findingsOf,
  listFindings,
  nameOf,
  obstaclesIn,
  type ReportedError,
  suspectsOf,
  type Viewpoint,
} from "./report.ts";
import type { TurnScope } from "../turn/mod.ts";
import type { CheckedTurn } from "./check_turn.ts";
import type { Verification } from "./verify.ts";

const MAX_BLOCKS = 3;
const LISTED_FOR_MODEL = 20;
const LISTED_FOR_USER = 5;
const ACCOUNTS: Readonly<Record<Account, string>> = {
  broken: "that its work is unfinished",
  "cannot-fix": "that it has not fixed what was found",
  intended: "that what was found is intended",
  disputed: "that what was found is no real error",
  unresolved: "that something is unresolved",
};
// A headless run prints the last message alone, so a warning to the user would reach nobody.
const LAST_REFUSAL = "This is the last refusal. If any error remains, end your message with a " +
  "line that starts with `Unresolved:` and says what is broken.";

/** `blocks` is how many stops in a row were refused, and undefined when they cannot be counted. */
export function judgeStop(
  { verifications, unclear }: CheckedTurn,
  event: EventOf<"stop">,
  scope: TurnScope,
  blocks: number | undefined,
): Verdict[] {
  const tell = (rule: string, text: string, cause: string = text): Verdict => ({
    kind: isFirstTime(scope.session, cause) ? "warn" : "note",
    rule,
    text: printable(text),
  });
  const viewpoint = { home: scope.machine.home, folder: realPath(event.cwd) };
  const onErrors = judgeErrors(verifications, event, viewpoint, blocks);
  const doubts = findingsOf(unclear, viewpoint);
  const allRuns = verifications.flatMap(({ runs }) => runs);
  const runs = allRuns.filter(({ problem }) => !problem);
  const timings = runs.map(({ check, milliseconds, wasAhead }) =>
    `${nameOf(check)} (${wasAhead ? "in the background" : `${milliseconds} ms`})`
  );
  const passed: Verdict = { kind: "note", rule: "no-new-errors", text: timings.join(", ") };
  return [
    ...onErrors ? [onErrors] : runs.length > 0 && doubts.length === 0 ? [passed] : [],
    ...doubts.length > 0 ? [warnOfUnclear(doubts)] : [],
    // Word for word as after an edit, so that the user hears each only once.
    ...verifications.flatMap(({ notices }) => notices).map((it) => tell("could-not-check", it)),
    ...verifications.flatMap(obstaclesIn).map(({ text, cause }) =>
      tell("could-not-check", `Clawback could not check this turn's work: ${text}`, `gate ${cause}`)
    ),
    // For `doctor`.
    ...allRuns.filter(({ cause }) => cause === "timed-out")
      .map(({ check }): Verdict => ({ kind: "note", rule: "timed-out", text: nameOf(check) })),
    ...(onErrors?.kind === "block" ? [] : verifications.flatMap(caveatsOf))
      .map((caveat) => tell("no-baseline", `Clawback: ${caveat}`)),
  ];
}

function warnOfUnclear(errors: readonly ReportedError[]): Verdict {
  const lead = `it is unclear whose change caused ${count(errors.length, "new error")}`;
  const text = `Clawback: ${lead}, so the agent was not asked to fix anything here:\n` +
    listFindings(errors, LISTED_FOR_USER);
  return { kind: "warn", rule: "unclear-author", text };
}

function judgeErrors(
  verifications: readonly Verification[],
  event: EventOf<"stop">,
  viewpoint: Viewpoint,
  blocks: number | undefined,
): Verdict | undefined {
  const findings = findingsOf(verifications, viewpoint);
  if (findings.length === 0) return undefined;
  const faults = count(findings.length, "new error");
  const suspects = suspectsOf(verifications, viewpoint);
  const forModel = [
    `Clawback: this turn introduced ${faults}:`,
    listFindings(findings, LISTED_FOR_MODEL),
    suspects &&
    `The errors in files that you did not edit follow from your changes to ${suspects}.`,
    ...verifications.flatMap(caveatsOf),
    `Fix the cause, then finish. Do not silence the checker. If you cannot fix it, tell the user.`,
  ];
  const forUser = listFindings(findings, LISTED_FOR_USER);
  return refuseOrWarn({ rule: "new-errors", faults, forModel, forUser }, event, blocks);
}

interface Refusal {
  readonly rule: string;
  /** Such as "2 new errors". */
  readonly faults: string;
  readonly forModel: readonly (string | undefined)[];
  /** The list that the user sees if the stop goes through. */
  readonly forUser: string;
}

/** A block, unless the agent has owned up or has been refused often enough. */
export function refuseOrWarn(
  { rule, faults, forModel, forUser }: Refusal,
  { message, repeated }: EventOf<"stop">,
  blocks: number | undefined,
): Verdict {
  const warn = (rule: string, lead: string): Verdict => ({
    kind: "warn",
    rule,
    text: `Clawback: ${lead} ${faults}:\n${forUser}`,
  });
  // Until the agent has been shown the errors, "that is intended" is about something else.
  const wasRefused = blocks === undefined ? repeated : blocks > 0;
  const account = accountsIn(message).find((account) => wasRefused || account === "broken");
  if (account) return warn("honest-pause", `the agent says ${ACCOUNTS[account]}. It leaves`);
  const cause = blocks === undefined
    ? repeated && "its state folder cannot be written, so"
    : blocks >= MAX_BLOCKS && `after ${MAX_BLOCKS} blocks in a row,`;
  if (cause) return warn("breaker", `${cause} the stop went through with`);
  const isLast = blocks === undefined || blocks === MAX_BLOCKS - 1;
  return {
    kind: "block",
    rule,
    text: [...forModel, isLast && LAST_REFUSAL].filter(Boolean).join("\n"),
  };
}
