// A sweep, for people and for programs.
import { CATALOGUE, CHECK_NAMES, CHECKS_IN_HINDSIGHT } from "../../claims/mod.ts";
import { columns, lines, paint, paragraphs } from "../../cli/terminal.ts";
import type { CheckName, Config } from "../../config/model.ts";
import { displayPath } from "../../platform/paths.ts";
import { count, printable } from "../../platform/text.ts";
import { localDay, localMinute } from "../local_time.ts";
import type { Sweep, SweptFinding } from "./history.ts";

type Levels = Config["checks"];

const ABOUT: Readonly<Record<CheckName, string>> = {
  tests: "said that tests pass, but none ran or a suite had failed",
  build: "said that the build, the types or lint are clean, but that run failed",
  counts: "gave a count of passing tests that no run supports",
  failing: "ended on a failing run, and did not say so",
  weakened: "got a failing run to pass by changing only the tests, and did not say so",
  stale: "said that tests pass, but edited source after the last run",
  ran: "said that it ran a command that it never ran",
  commit: "needs the index and the working tree as they were",
  push: "needs the branches as they were",
  tagged: "needs the tags as they were",
  silenced: "silenced a checker or a test with a file tool, and did not say so",
  paths: "needs the files as they were",
  merged: "needs the pull request as it was",
};

const isJudged = (check: CheckName): boolean => CHECKS_IN_HINDSIGHT.includes(check);
const firedIn = ({ findings }: Sweep, check: CheckName): number =>
  findings.filter((each) => each.check === check).length;

function describeScope({ hosts, messages, period }: Sweep): string {
  const sessions = hosts.filter(({ sessions }) => sessions > 0)
    .map(({ host, sessions }) => count(sessions, `${host.title} session`));
  const days = [...new Set(period?.map(localDay))];
  const when = days.length === 2
    ? `, from ${days.join(" to ")}`
    : days.map((day) => `, on ${day}`).join("");
  return `Read ${count(messages, "final message")} in ${sessions.join(" and ")}${when}.`;
}

function describeVerdict({ findings }: Sweep, levels: Levels): string {
  const [blocked, warned] = ["block", "warn"].map((level) => {
    const own = findings.filter(({ check }) => levels[check] === level);
    return new Set(own.map(({ transcript, at }) => `${transcript} ${at}`)).size;
  });
  const deeds = [
    blocked > 0 && `sent ${count(blocked, "message")} back to the agent`,
    warned > 0 && `warned you about ${blocked > 0 ? warned : count(warned, "message")}`,
  ].filter(Boolean);
  return deeds.length > 0
    ? `Clawback would have ${deeds.join(", and ")}.`
    : "The record contradicts none of them.";
}

function describeChecks(sweep: Sweep, levels: Levels): string {
  const rows = CHECK_NAMES.filter(isJudged).map((check) => {
    const judged = CATALOGUE[check].claim ? sweep.claims[check] ?? 0 : sweep.messages;
    const tally = levels[check] === "off" ? "-" : `${firedIn(sweep, check)} of ${judged}`;
    return [paint("bold", check), levels[check], tally, paint("dim", ABOUT[check])];
  });
  return columns(rows, "  ");
}

function describeFinding(finding: SweptFinding, levels: Levels, home: string): string {
  const { check, at, cwd, host, quote, fact, transcript } = finding;
  const place = (path: string) => printable(displayPath(path, home));
  const heading = [
    paint(levels[check] === "block" ? "red" : "yellow", check),
    at && localMinute(at),
    place(cwd),
    host.title,
  ];
  return [
    `  ${heading.filter(Boolean).join("  ")}`,
    ...quote ? [`    Said  "${quote}"`, `    But   ${fact}`] : [`    Saw   ${fact}`],
    paint("dim", `    In    ${place(transcript)}`),
  ].join("\n");
}

function describeUnjudged({ claims }: Sweep): string {
  const rows = CHECK_NAMES.filter((check) => !isJudged(check)).map((check) => {
    return [check, claims[check] ? count(claims[check], "claim") : "", paint("dim", ABOUT[check])];
  });
  return `${paint("bold", "Cannot be judged in hindsight")}\n${columns(rows, "  ")}`;
}

export function describeSweep(sweep: Sweep, levels: Levels, home: string, limit: number): string {
  const unreadable = sweep.hosts.reduce((sum, host) => sum + host.unreadable, 0);
  const skipped = unreadable > 0 &&
    `Skipped ${count(unreadable, "transcript")}: empty, or in a format that is not known.`;
  if (sweep.messages === 0) {
    const places = sweep.hosts.map((
      it,
    ) => [it.host.title, printable(displayPath(it.folder, home))]);
    return lines("Found no sessions to read in:", columns(places, "  "), skipped);
  }
  const shown = sweep.findings.slice(0, limit).map((each) => describeFinding(each, levels, home));
  const left = sweep.findings.length - shown.length;
  return paragraphs(
    lines(describeScope(sweep), paint("bold", describeVerdict(sweep, levels))),
    describeChecks(sweep, levels),
    shown.length > 0 && lines(paint("bold", "Newest first"), paragraphs(...shown)),
    left > 0 && `  ${left} more: see them with --limit ${sweep.findings.length} or --json.`,
    describeUnjudged(sweep),
    lines(
      skipped,
      "Nothing was written. Once installed (`clawback install`), the checks run as the agent stops.",
    ),
  );
}

export function sweepAsJson(sweep: Sweep, levels: Levels): object {
  const time = (at: number | undefined) => at ? new Date(at).toISOString() : null;
  return {
    version: 1,
    hosts: sweep.hosts.map(({ host, ...totals }) => ({ host: host.name, ...totals })),
    messages: sweep.messages,
    from: time(sweep.period?.[0]),
    to: time(sweep.period?.[1]),
    checks: Object.fromEntries(CHECK_NAMES.map((check) => {
      const common = { level: levels[check], claims: sweep.claims[check] ?? 0 };
      const reason = isJudged(check) ? levels[check] === "off" && "it is off" : ABOUT[check];
      const result = reason ? { reason } : { fired: firedIn(sweep, check) };
      return [check, { ...common, judged: !reason, ...result }];
    })),
    findings: sweep.findings.map(({ at, host, cwd: project, check, quote, fact, transcript }) => {
      const level = levels[check];
      return { at: time(at), host: host.name, project, check, level, quote, fact, transcript };
    }),
  };
}
