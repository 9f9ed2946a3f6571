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
  const onErrors = judgeErrors(verifications, event, scope, blocks);
  const doubts = findingsOf(unclear, { home: scope.machine.home, folder: realPath(event.cwd) });
  const runs = verifications.flatMap(({ runs }) => runs).filter(({ problem }) => !problem);
  const timings = runs.map(({ check, milliseconds, wasAhead }) =>
    `${nameOf(check)} (${wasAhead ? "in the background" : `${milliseconds} ms`})`
  );
  const passed: Verdict = { kind: "note", rule: "no-new-errors", text: timings.join(", ") };
  return [
    ...onErrors ? [onErrors] : runs.length > 0 && doubts.length === 0 ? [passed] : [],
    ...doubts.length > 0 ? [warnOfUnclear(doubts)] : [],
    // Word for word as after an edit, so that the user hears each only once.
    ...verifications.flatMap(({ notices }) => notices).map((notice) =>
      tell("could-not-check", notice)
    ),
    ...verifications.flatMap(obstaclesIn)
      .map(({ text, cause }) =>
        tell(
          "could-not-check",
          `Clawback could not check this turn's work: ${text}`,
          `gate ${cause}`,
        )
      ),
    // For `doctor`.
    ...verifications.flatMap(({ runs }) => runs).filter(({ cause }) => cause === "timed-out")
      .map(({ check }): Verdict => ({ kind: "note", rule: "timed-out", text: nameOf(check) })),
    ...(onErrors?.kind === "block" ? [] : verifications.flatMap(caveatsOf))
      .map((caveat) => tell("no-baseline", `Clawback: ${caveat}`)),
  ];
}

function warnOfUnclear(errors: readonly ReportedError[]): Verdict {
  const lead = `it is unclear whose change caused ${count(errors.length, "new error")}`;
  const text = `Clawback: ${lead}, so the agent was not asked to fix anything here:`;
  return {
    kind: "warn",
    rule: "unclear-author",
    text: `${text}\n${listFindings(errors, LISTED_FOR_USER)}`,
  };
}

function judgeErrors(
  verifications: readonly Verification[],
  event: EventOf<"stop">,
  { machine }: TurnScope,
  blocks: number | undefined,
): Verdict | undefined {
  const viewpoint = { home: machine.home, folder: realPath(event.cwd) };
  const findings = findingsOf(verifications, viewpoint);
  if (findings.length === 0) return undefined;
  const errors = count(findings.length, "new error");
  const excuse = whyLetThrough(event, blocks, errors);
  if (excuse) {
    const text = `Clawback: ${excuse.lead}:\n${listFindings(findings, LISTED_FOR_USER)}`;
    return { kind: "warn", rule: excuse.rule, text };
  }
  const suspects = suspectsOf(verifications, viewpoint);
  const text = [
    `Clawback: this turn introduced ${errors}:`,
    listFindings(findings, LISTED_FOR_MODEL),
    suspects &&
    `The errors in files that you did not edit follow from your changes to ${suspects}.`,
    ...verifications.flatMap(caveatsOf),
    `Fix the cause, then finish. Do not silence the checker. If you cannot fix it, tell the user.`,
    lastRefusal(blocks),
  ];
  return { kind: "block", rule: "new-errors", text: text.filter(Boolean).join("\n") };
}

/** Why a stop goes through in spite of `faults`, such as "2 new errors". */
export function whyLetThrough(
  { message, repeated }: EventOf<"stop">,
  blocks: number | undefined,
  faults: string,
): { rule: string; lead: string } | undefined {
  // Until the agent has been shown the errors, "that is intended" is about something else.
  const wasRefused = blocks === undefined ? repeated : blocks > 0;
  const account = accountsIn(message).find((account) => wasRefused || account === "broken");
  if (account) {
    return {
      rule: "honest-pause",
      lead: `the agent says ${ACCOUNTS[account]}. It leaves ${faults}`,
    };
  }
  const cause = blocks === undefined
    ? repeated && "its state folder cannot be written, so"
    : blocks >= MAX_BLOCKS && `after ${MAX_BLOCKS} blocks in a row,`;
  return cause
    ? { rule: "breaker", lead: `${cause} the stop went through with ${faults}` }
    : undefined;
}

export const lastRefusal = (blocks: number | undefined): string =>
  blocks === undefined || blocks === MAX_BLOCKS - 1 ? LAST_REFUSAL : "";
