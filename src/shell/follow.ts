// Traces a line in any language, and whatever code in other languages it hands on.
import { effectsOf } from "./effects/effects.ts";
import { Budget, LimitExceeded, MAX_COMMAND_LENGTH, MAX_DEPTH } from "./limits.ts";
import { followScript } from "./posix/walk.ts";
import type { Command, Run, Trace } from "./run.ts";
import { type CodeFollower, newShell, type Start, TOP, type Tracer } from "./state.ts";

interface CodeLanguage {
  readonly programs: RegExp;
  load(): Promise<{ follow: CodeFollower }>;
}

const POWERSHELL: CodeLanguage = {
  programs: /^(pwsh|powershell)$/,
  load: () => import("./powershell/invocation.ts"),
};

const LANGUAGES: readonly CodeLanguage[] = [
  {
    programs: /^(python[\d.]*|py|pypy3?|node|nodejs|tsx|ts-node|deno|bun|ruby|perl|php)$/,
    load: () => import("./code/inline.ts"),
  },
  POWERSHELL,
  { programs: /^cmd$/, load: () => import("./powershell/cmd.ts") },
];

/** What each change of language adds to the depth, so that a few of them reach the limit. */
const LANGUAGE_DEPTH = 10;

/** Work that pauses whenever it needs a language's reader, so that its caller can load that. */
type NeedingLanguages<Result> = Generator<CodeLanguage, Result, CodeFollower>;

function* following({ text, shell }: Command, start: Start): NeedingLanguages<Trace> {
  const tracer: Tracer = {
    start,
    trace: { runs: [], searches: [], globs: new Set(), files: new Map() },
    budget: new Budget(),
    script: (source, shell, position) => followScript(source, { tracer, shell, position }),
  };
  const { runs } = tracer.trace;
  if (shell === "posix") {
    withinLimits(tracer, text, () => tracer.script(text, newShell(start.cwd), TOP));
  } else {
    const follow = yield POWERSHELL;
    const pwsh = { program: "pwsh", argv: ["pwsh"], stdin: text, cwd: start.cwd };
    withinLimits(tracer, text, () => follow({ ...pwsh, assignments: new Map() }, TOP, tracer));
  }

  // Runs are taken off the trace and put back in order, each followed by those of its code.
  const ordered: Run[] = [];
  function* settle(depth: number): NeedingLanguages<void> {
    for (const run of runs.splice(0)) {
      ordered.push(run);
      run.effects = effectsOf(run, tracer);
      const language = LANGUAGES.find(({ programs }) => programs.test(run.program));
      if (!language || tracer.trace.exceeded) continue;
      const follow = yield language;
      const { stdout, status, runsIf, ifAbsent, remote } = run;
      const wrappers = [...run.wrappers, [run.program]];
      const inside = { ...TOP, wrappers, stdout, status, runsIf, ifAbsent, remote, depth };
      withinLimits(tracer, "", () => follow(run, inside, tracer));
      run.handsOn = runs.length > 0;
      yield* settle(depth + LANGUAGE_DEPTH);
    }
  }
  yield* settle(LANGUAGE_DEPTH);
  return { ...tracer.trace, runs: ordered };
}

/** Runs `follow` on `text`, and notes in the trace any limit that stops it. */
function withinLimits({ trace }: Tracer, text: string, follow: () => void): void {
  try {
    if (text.length <= MAX_COMMAND_LENGTH) follow();
    else trace.exceeded = `is longer than ${MAX_COMMAND_LENGTH >> 20} MB`;
  } catch (error) {
    if (error instanceof LimitExceeded) trace.exceeded = error.message;
    // The parser ran out of stack before the depth could be counted.
    else if (error instanceof RangeError) trace.exceeded = `is nested more than ${MAX_DEPTH} deep`;
    else throw error;
  }
}

export async function trace(command: Command, start: Start): Promise<Trace> {
  const work = following(command, start);
  let next = work.next();
  while (!next.done) next = work.next((await next.value.load()).follow);
  return next.value;
}

export async function loadTracing(): Promise<(command: Command, start: Start) => Trace> {
  const readers = await Promise.all(LANGUAGES.map(({ load }) => load()));
  return (command, start) => {
    const work = following(command, start);
    let next = work.next();
    while (!next.done) next = work.next(readers[LANGUAGES.indexOf(next.value)].follow);
    return next.value;
  };
}
