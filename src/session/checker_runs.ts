// The builds, type checks and linters of one command line, and how each went.
import type { CommandResult } from "../hosts/record.ts";
import { byName, programName, type Run, taskCall } from "../shell/mod.ts";
import { byConvention, type CheckerKind } from "../stacks/conventions.ts";
import { PRINTERS, wordsOf } from "./test_runs/names.ts";
import { failedScriptsIn, MISUSED, says, type TracedLine } from "./test_runs/outcome.ts";
import { canFail, echoedStatus, reachOf } from "./test_runs/reach.ts";
import { linesOf } from "./test_runs/signs.ts";

export type { CheckerKind };

export interface CheckerResult {
  readonly checks: readonly CheckerKind[];
  /** Undefined for a task, which may run any tool of its kind. */
  readonly tool?: string;
  /** The same for the tools of one language. */
  readonly language?: number;
  /** What shows that it failed, as a phrase. Undefined if it passed, or may have. */
  readonly failure?: string;
}

type CheckerCall = Omit<CheckerResult, "failure">;

export const KINDS: readonly CheckerKind[] = ["build", "types", "lint"];

/** A program, or a program and its verb. */
const TOOLS = new Map(
  byConvention((it) => it.checkerKinds).flatMap((names, language) =>
    KINDS.flatMap((kind) => names[kind]?.split(" ").map((it) => [it, { kind, language }]) ?? [])
  ) as [string, { kind: CheckerKind; language: number }][],
);
/** With these verbs a build tool builds on the way, as in `go vet` and `cargo run`. */
const BUILDS_FIRST = /^(?:run|install|test|nextest|bench|vet|clippy|publish)$/;
/** These may redo the build of any other tool. */
const COMPILES = /^(?:(?:docker|podman) (?:compose )?build|gcc|[cg]\+\+|cc|clang\S*|javac|rustc) /;
const TASKS = byName<CheckerKind>({
  lint: "lint",
  "typecheck type types": "types",
  "build compile": "build",
});
const RUNS_ALL = /^(?:check|checks|ci|verify|validate|all|qa|precommit|preflight|fix)$/;

const COMPLAINTS = Object.fromEntries(
  KINDS.map((kind) => [kind, byConvention((it) => it.complaints?.[kind])]),
);
const NEVER_STARTED =
  /command not found|: not found$|[Mm]issing script|Script not found|No rule to make|no task .*found|No module named/;

function checkersOf({ program, argv }: Run): CheckerCall[] {
  // As in `python -m mypy` and `node node_modules/typescript/bin/tsc`.
  const at = /^python[\d.]*$/.test(program) ? 2 * +(argv[1] === "-m") : 0;
  const isScript = program === "node" && argv[1]?.includes("node_modules/");
  const [spelled = "", ...args] = argv.slice(isScript ? 1 : at);
  const name = programName(spelled).replace(/\.[cm]?js$/, "");
  if (args.some((arg) => /^(?:--help|-h|--version|--init|--showConfig)$/.test(arg))) return [];
  const verb = args.slice(0, 4).find((arg) => TOOLS.has(`${name}:${arg}`));
  const { kind, language } = TOOLS.get(verb ? `${name}:${verb}` : name) ?? {};
  if (kind) {
    const emits = name === "tsc" && !args.includes("--noEmit");
    const tool = verb && TOOLS.has(verb) ? verb : name;
    return [{ checks: emits ? ["types", "build"] : [kind], tool, language }];
  }
  return (taskCall(name, args)?.names ?? []).flatMap((task): CheckerCall[] => {
    if (name === "make" && /^(?:all)?$/.test(task)) return [{ checks: ["build"] }];
    const checks = wordsOf(task).flatMap((word) => TASKS.get(word) ?? TOOLS.get(word)?.kind ?? []);
    return checks.length > 0 ? [{ checks }] : [];
  });
}

/** A commit hook, a script or a task such as `check`, which may run any checker unseen. */
function mayRunAny({ runs, candidates }: TracedLine, output: () => string): boolean {
  return runs.some(({ program, argv }) =>
    /^(?:pre-commit|prek|lefthook|lint-staged)$/.test(program) ||
    taskCall(program, argv.slice(1))?.names.some((name) => RUNS_ALL.test(name))
  ) || candidates.some(({ certainty, ecosystem, run }) =>
    !ecosystem && checkersOf(run).length === 0 &&
    (certainty === "possible" || /lint|type-?check|\btsc\b|build/i.test(output()))
  );
}

/** The newest first. */
export function checkerResultsIn(line: TracedLine, result: () => CommandResult): CheckerResult[] {
  const found = line.runs.flatMap((run) => checkersOf(run).map((checker) => ({ run, checker })));
  const unseen = mayRunAny(line, () => result().output) ? [{ checks: KINDS }] : [];
  const builders = line.runs.flatMap(({ program, argv }): CheckerResult[] => {
    if (COMPILES.test(`${program} ${argv.slice(1, 3).join(" ")} `)) return [{ checks: ["build"] }];
    const builds = TOOLS.has(`${program}:build`) && BUILDS_FIRST.test(argv[1]);
    return builds ? [{ checks: ["build"], tool: program }] : [];
  });
  if (found.length + unseen.length + builders.length === 0) return [];
  if (result().ending === "denied") return [];
  const lines = linesOf(result().output);
  if (lines.slice(0, 5).some((each) => NEVER_STARTED.test(each) || MISUSED.test(each))) return [];
  const results = found.map(({ run, checker }) => (
    { ...checker, failure: failureOf(run, checker, line, result(), lines) }
  ));
  // Its own status may be that of a test or of the product, so only a complaint speaks against it.
  const built = complaintIn(lines, "build") ? [] : builders;
  return [...results.reverse(), ...built, ...unseen];
}

const complaintIn = (lines: readonly string[], kind: CheckerKind): string | undefined =>
  lines.findLast((line) => COMPLAINTS[kind].some((sign) => sign.test(line)));

function failureOf(
  run: Run,
  { checks }: CheckerCall,
  { runs, text, candidates }: TracedLine,
  { ending }: CommandResult,
  lines: readonly string[],
): string | undefined {
  const reach = reachOf(runs)[runs.indexOf(run)];
  const echoed = echoedStatus(run, runs, text, lines);
  if (echoed === 0 || (ending === 0 && reach.status !== "hidden")) return undefined;
  const complains = (kind: CheckerKind) => complaintIn(lines, kind);
  const complaint = checks.map(complains).find(Boolean);
  const status = echoed ?? (reach.status === "own" && reach.isFirst ? ending : undefined);
  // From 124 on, a status tells of a timeout, a missing program or a signal.
  if (typeof status === "number" && status > 0 && status < 124) {
    return complaint ? says(complaint) : `it exited with code ${status}`;
  }
  const script = failedScriptsIn(lines).find((name) => run.argv.includes(name));
  if (script) return complaint ? says(complaint) : `its script "${script}" failed`;
  // The words must be its own: no other program on the line may complain in the same ones.
  const mayComplain = (other: Run) =>
    other !== run && !other.upstream && (canFail(other) || PRINTERS.has(other.program)) &&
    (PRINTERS.has(other.program) ||
      checkersOf(other).some((each) => each.checks.some((kind) => complains(kind) === complaint)) ||
      (candidates.some((each) => each.run === other && each.certainty === "certain") &&
        !/^(?:✖|Found|\d+ issues)/.test(complaint ?? "")));
  return complaint && !runs.some(mayComplain) ? says(complaint) : undefined;
}
