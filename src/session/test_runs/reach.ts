// How much of a program's exit status and output reaches the record.
import { isKnown, type Run, UNKNOWN } from "../../shell/mod.ts";
import { NEVER_FAIL } from "./names.ts";

export interface StatusReach {
  /** `own`: the line's status is this program's. `shared`: something after it may fail the line. */
  readonly status: "own" | "shared" | "hidden";
  /** Whether nothing that can fail had to succeed before it. */
  readonly isFirst: boolean;
  /** Whether the line can succeed without running it. */
  readonly isConditional: boolean;
}

export const canFail = ({ program }: Run): boolean => program !== "" && !NEVER_FAIL.has(program);

export function reachOf(runs: readonly Run[]): StatusReach[] {
  const first = runs.findIndex(canFail);
  const last = runs.findLastIndex(canFail);
  return runs.map(({ status, runsIf }, i) => ({
    status: status === "decides" || (status === "and" && i >= last)
      ? "own"
      : status === "and"
      ? "shared"
      : "hidden",
    isFirst: i <= Math.max(first, 0) || (runsIf === "always" && runs[i - 1].status !== "and"),
    isConditional: runsIf === "failure" || runsIf === "maybe",
  }));
}

/** The reach of a program inside a task or a script. */
export function reachThrough(outer: StatusReach, inner: StatusReach): StatusReach {
  const statuses = [outer.status, inner.status];
  return {
    status: statuses.includes("hidden") ? "hidden" : statuses.includes("shared") ? "shared" : "own",
    isFirst: outer.isFirst && inner.isFirst,
    isConditional: outer.isConditional || inner.isConditional,
  };
}

function pipedFrom(run: Run, runs: readonly Run[]): Run[] {
  const stages: Run[] = [];
  for (const each of runs) if (each.upstream === (stages.at(-1) ?? run)) stages.push(each);
  return stages;
}

/** A search that lets through the line of every package that passed. */
const KEEPS_PASSES =
  /^grep(?: -[Eei]+)* (?:[^-].{0,80}\|)?\(?\^?\(?(?:test result:?|ok|pass(?:ed)?)(?:$|\\?\|)/;

/** Whether no pass that `run` printed was filtered out or cut off. */
export function isShownWhole(
  run: Run,
  runs: readonly Run[],
  output: string,
  padding: number = 0,
): boolean {
  if (/truncated|<persisted-output>/.test(output) || output.length > 25_000) return false;
  const stages = pipedFrom(run, runs);
  if ((stages.at(-1) ?? run).stdout !== "shown") return false;
  return stages.every(({ program, argv }) => {
    const stage = [program, ...argv.slice(1)].join(" ");
    if (program === "tee" || program === "cat" || KEEPS_PASSES.test(stage)) return true;
    const limit = /^(?:tail|head)(?: (?:-n ?|-)(\d+))?$/.exec(stage);
    return limit !== null && output.trimEnd().split("\n").length + padding < Number(limit[1] ?? 10);
  });
}

export function isEndShown(run: Run, runs: readonly Run[]): boolean {
  return pipedFrom(run, runs).every(({ program }) => /^(?:tail|tee|cat)$/.test(program));
}

const isEcho = (run: Run | undefined): run is Run =>
  run?.program === "echo" && run.stdout === "shown";
const textOfEcho = ({ argv }: Run): string => argv.slice(1).join(" ").trim();

/** What the line itself prints, which is no word of a runner's. */
export function echoedLines(runs: readonly Run[]): Set<string> {
  const printed = runs.filter(({ program }) => /^(?:echo|printf|write-host)$/.test(program))
    .flatMap((run) => [textOfEcho(run), ...run.argv.slice(1)]);
  return new Set(printed.flatMap((text) => text.split(/\n|\\n/)).map((line) => line.trim()));
}

/** The status of `run` where the line prints it: `; echo $?`, or `&& echo ok || echo failed`. */
export function echoedStatus(
  run: Run,
  runs: readonly Run[],
  text: string,
  lines: readonly string[],
): number | undefined {
  const stages = pipedFrom(run, runs);
  const after = runs.indexOf(stages.at(-1) ?? run) + 1;
  const [next, second] = runs.slice(after, after + 2);
  if (!isEcho(next)) return undefined;
  const [prefix, suffix, ...more] = textOfEcho(next).split(UNKNOWN);
  if (suffix !== undefined) {
    const isOwn = stages.length === 0 || /pipefail/.test(text)
      ? text.includes("$?")
      : /PIPESTATUS(?:\[0\]|\b(?!\[))/.test(text);
    if (!isOwn || more.length > 0) return undefined;
    const codes = lines.filter((line) => line.startsWith(prefix) && line.endsWith(suffix))
      .map((line) => line.slice(prefix.length, line.length - suffix.length)).filter((code) =>
        /^\d{1,3}$/.test(code)
      );
    return codes.length === 1 ? Number(codes[0]) : undefined;
  }
  if (stages.length > 0) return undefined;
  const wasPrinted = (echo: Run | undefined, runsIf: Run["runsIf"]) =>
    isEcho(echo) && echo.runsIf === runsIf && isKnown(textOfEcho(echo)) &&
    lines.includes(textOfEcho(echo));
  if (wasPrinted(next, "success")) return 0;
  return wasPrinted(next, "failure") || (next.runsIf === "success" && wasPrinted(second, "failure"))
    ? 1
    : undefined;
}
