// An expanded command to the programs that it starts: through wrappers, shells and batches.
import { BATCHERS } from "./batches.ts";
import { readGitCall } from "./git/call.ts";
import { nameSet, parseOptions } from "./options.ts";
import { outputOf } from "./output.ts";
import { BUILTINS, setOptions } from "./posix/builtins.ts";
import { asSaved, programName, type Run, UNKNOWN } from "./run.ts";
import { locate, newShell, type Position, type ShellOutcome, type ShellState } from "./state.ts";
import type { Tracer } from "./state.ts";
import { unwrap } from "./wrappers.ts";

export interface ProgramCall extends Pick<Run, "argv" | "cwd" | "assignments" | "redirects"> {
  readonly position: Position;
}

const SHELLS = nameSet("sh bash zsh dash ksh ash mksh fish csh tcsh");
const STANDARD_INPUT = nameSet("- /dev/stdin /dev/fd/0");

export function record(
  { position, ...own }: ProgramCall,
  { trace, start }: Tracer,
  multiplies?: boolean,
): Run {
  const { depth: _depth, calls: _calls, forked: _forked, unbranched: _flat, ...shared } = position;
  const program = programName(own.argv[0] ?? "");
  const git = program === "git" ? readGitCall(own, start) : undefined;
  const run = { program, git, ...own, ...shared, effects: [], multiplies };
  trace.runs.push(run);
  return run;
}

/** `shell` is the shell that was given the command, which a builtin changes. */
export function launch(invocation: ProgramCall, tracer: Tracer, shell?: ShellState): ShellOutcome {
  const { argv, cwd, position } = invocation;
  tracer.budget.step(position.depth, argv.length >> 4);
  const program = programName(argv[0] ?? "");
  const args = argv.slice(1);

  const inner = program ? unwrap(argv) : undefined;
  if (inner) {
    // What a wrapper is redirected to is a file here, wherever its command runs.
    const moves = inner.remote !== undefined || inner.folder !== undefined;
    const outer = moves ? enter(invocation, tracer, inner.wrapper) : invocation;
    const folder = inner.remote ? UNKNOWN : locate(inner.folder ?? ".", cwd, tracer.start);
    const next: ProgramCall = {
      argv: inner.argv,
      cwd: folder,
      assignments: new Map([...invocation.assignments, ...inner.assignments]),
      redirects: outer.redirects,
      position: { ...through(position, inner.wrapper), remote: inner.remote ?? position.remote },
    };
    return launch(next, tracer, /^(command|builtin)$/.test(program) ? shell : undefined);
  }

  const batch = BATCHERS.get(program)?.(args, { cwd, stdin: position.stdin }, tracer);
  if (batch) {
    if (batch.commands.length === 0) record(invocation, tracer);
    const each = batch.commands.length > 0 ? enter(invocation, tracer, [program]) : invocation;
    const outputs = batch.commands.map((argv) =>
      launch({ ...each, argv, position: { ...each.position, stdin: undefined } }, tracer).output
    );
    return { output: batch.output + outputs.join("") };
  }

  const outcome = followAsScript(program, invocation, tracer, shell);
  if (outcome) return outcome;
  const run = record(invocation, tracer);
  if (program === "tee") noteCopies(run, tracer);
  return (shell && BUILTINS.get(program)?.(args, { tracer, shell, position }, program)) ??
    { output: outputOf(run, tracer), absent: absenceTestedBy(run, tracer) };
}

function through(position: Position, wrapper: readonly string[]): Position {
  return { ...position, depth: position.depth + 1, wrappers: [...position.wrappers, wrapper] };
}

/** Notes the wrapper's redirects apart, and gives what the commands inside it inherit. */
function enter(invocation: ProgramCall, tracer: Tracer, wrapper: readonly string[]): ProgramCall {
  if (invocation.redirects.length > 0) record({ ...invocation, argv: [] }, tracer);
  return { ...invocation, redirects: [], position: through(invocation.position, wrapper) };
}

/** Undefined unless the command runs shell source whose text is at hand. */
function followAsScript(
  program: string,
  invocation: ProgramCall,
  tracer: Tracer,
  shell: ShellState | undefined,
): ShellOutcome | undefined {
  const { argv, cwd, assignments, position } = invocation;
  const written = (name: string = UNKNOWN) =>
    STANDARD_INPUT.has(name)
      ? scriptOnInput(invocation, tracer)
      : tracer.trace.files.get(locate(name, cwd, tracer.start));
  const follow = (source: string | undefined, state: ShellState, stdin: string | undefined) => {
    if (source === undefined || source === UNKNOWN) return undefined;
    const inside = enter(invocation, tracer, argv.slice(0, 1)).position;
    return tracer.script(source, state, { ...inside, stdin });
  };
  const childWith = (name: string, args: readonly string[]) => {
    const child = newShell(cwd, assignments);
    child.variables.set("0", [name]).set("@", args);
    return child;
  };

  if (shell && program === "eval") return follow(argv.slice(1).join(" "), shell, position.stdin);
  if (shell && (argv[0] === "source" || argv[0] === ".")) {
    return follow(written(argv[1]), shell, undefined);
  }
  if (!SHELLS.has(program) && argv[0] !== UNKNOWN) {
    const source = argv[0]?.includes("/") ? written(argv[0]) : undefined;
    const isShellScript = source && (!source.startsWith("#!") || /^.{0,40}sh\b/.test(source));
    return isShellScript ? follow(source, childWith(argv[0], argv.slice(1)), undefined) : undefined;
  }
  // `+x` turns an option off, and is no operand.
  const args = argv.slice(1).map((arg) => /^\+[a-zA-Z]$/.test(arg) ? `-${arg[1]}` : arg);
  const options = parseOptions(args, "-o -O --rcfile --init-file", { leading: true });
  if (options.has("-n --version --help") || (argv[0] === UNKNOWN && !options.has("-c"))) return;
  const [first = "-", ...rest] = options.operands;
  const child = options.has("-c")
    ? childWith(rest[0] ?? program, rest.slice(1))
    : childWith(first, options.has("-s") ? options.operands : rest);
  setOptions(argv.slice(1, argv.length - options.operands.length), child);
  if (options.has("-c")) return follow(first, child, position.stdin);
  return follow(written(options.has("-s") ? "-" : first), child, undefined);
}

/** A file on the disk is read only here, where the line itself feeds it to a shell. */
function scriptOnInput({ position, redirects, cwd }: ProgramCall, { start }: Tracer) {
  const { stdin, upstream } = position;
  if (stdin !== UNKNOWN) return stdin;
  const file = redirects.findLast(({ descriptor }) => descriptor === 0)?.target ??
    (upstream?.program === "cat" && upstream.argv.length === 2 ? upstream.argv[1] : UNKNOWN);
  return start.disk?.read(locate(file, cwd, start));
}

/** `ls file || …` is a test of existence too. */
function absenceTestedBy({ program, argv, cwd }: Run, { start }: Tracer): ShellOutcome["absent"] {
  const [name, other] = /^(ls|stat)$/.test(program) ? parseOptions(argv.slice(1)).operands : [];
  return name && !other ? { path: locate(name, cwd, start), when: false } : undefined;
}

function noteCopies({ argv, cwd, stdin = UNKNOWN }: Run, { trace, start }: Tracer): void {
  const options = parseOptions(argv.slice(1));
  const before = options.has("-a --append") ? `${UNKNOWN}\n` : "";
  for (const name of options.operands) {
    const path = locate(name, cwd, start);
    if (path !== UNKNOWN) trace.files.set(path, before + asSaved(stdin));
  }
}
