// The commands that change the shell itself.
import { byName, parseOptions } from "../options.ts";
import { purposeOfProgram } from "../purpose.ts";
import { isKnown, type Run, UNKNOWN } from "../run.ts";
import { locate, OPAQUE, type ShellOutcome, SILENT } from "../state.ts";
import { exportVariable, lookUp, setVariable, type ShellContext } from "./context.ts";
import { evaluateTest } from "./tests.ts";

type Builtin = (args: readonly string[], context: ShellContext, name: string) => ShellOutcome;

/** What follows by `&&` is judged in the target, even if that is missing: it may not be, at last. */
function changeFolder(target: string | undefined, { shell, tracer }: ShellContext): ShellOutcome {
  const from = shell.cwd;
  shell.variables.set("OLDPWD", [from]);
  const isPattern = target !== undefined && tracer.trace.globs.has(target);
  shell.cwd = locate(isPattern ? UNKNOWN : target ?? UNKNOWN, from, tracer.start);
  const { disk } = tracer.start;
  const isMissing = disk && isKnown(shell.cwd) && !disk.isFolder(shell.cwd) && disk.isFolder(from);
  if (isMissing && tracer.trace.runs.every(makesNoFolder)) shell.stranded ??= from;
  return SILENT;
}

const makesNoFolder = ({ program, argv }: Run): boolean =>
  /^(rm|set|export|pushd|popd|)$/.test(program) ||
  purposeOfProgram([program, ...argv.slice(1)]) === "looks";

const declare: Builtin = (args, { shell }, name) => {
  const options = parseOptions(args);
  for (const operand of options.operands) {
    const [, variable, value] = /^(\w+)(?:=(.*))?$/s.exec(operand) ?? [];
    const isLocal = /^(local|declare|typeset)$/.test(name) && !options.has("-g");
    if (variable && isLocal && !shell.shadowed?.has(variable)) {
      shell.shadowed?.set(variable, shell.variables.get(variable));
    }
    if (value !== undefined) setVariable(shell, variable, [value]);
    if (variable && (name === "export" || options.has("-x"))) exportVariable(shell, variable);
  }
  return SILENT;
};

const read: Builtin = (args, { shell, position }) => {
  const options = parseOptions(args, "-a -d -n -N -p -t -u");
  const names = options.operands.length > 0 ? options.operands : ["REPLY"];
  const line = (position.stdin ?? UNKNOWN).split("\n", 1)[0].trim();
  // With other separators than spaces, IFS has been set, which is not followed.
  const isPlain = isKnown(line) && !/[,:;=|]/.test(line);
  const fields = names.length === 1 ? [line] : isPlain ? line.split(/[ \t]+/, 1000) : undefined;
  names.forEach((name, i) => {
    const own = fields?.slice(i, i === names.length - 1 ? undefined : i + 1).join(" ");
    setVariable(shell, name, [own ?? UNKNOWN]);
  });
  for (const name of options.values("-a")) setVariable(shell, name, [UNKNOWN]);
  return SILENT;
};

export function setOptions(args: readonly string[], shell: ShellContext["shell"]): void {
  args.forEach((arg, i) => {
    if (!/^[-+][a-zA-Z]+$/.test(arg)) return;
    const named = arg.endsWith("o") ? args[i + 1] : undefined;
    if (arg.includes("e") || named === "errexit") shell.errexit = arg[0] === "-";
    if (named === "pipefail") shell.pipefail = arg[0] === "-";
  });
}

export const BUILTINS: ReadonlyMap<string, Builtin> = byName<Builtin>({
  "cd chdir": (args, context) => {
    const [target] = parseOptions(args).operands;
    const variable = target === undefined ? "HOME" : target === "-" ? "OLDPWD" : undefined;
    return changeFolder(variable ? lookUp(variable, context)?.[0] : target, context);
  },
  pushd: (args, context) => {
    context.shell.folderStack.push(context.shell.cwd);
    return changeFolder(parseOptions(args).operands[0], context);
  },
  popd: (_args, context) => changeFolder(context.shell.folderStack.pop(), context),
  "export declare typeset local readonly": declare,
  unset: (args, { shell }) => {
    for (const name of parseOptions(args).operands) setVariable(shell, name, [""]);
    return SILENT;
  },
  read,
  "mapfile readarray": (args, { shell, position }) => {
    const lines = (position.stdin ?? UNKNOWN).split("\n", 1000).filter(Boolean);
    setVariable(shell, args.at(-1) ?? "MAPFILE", lines);
    return SILENT;
  },
  set: (args, { shell }) => {
    const cut = args.indexOf("--");
    setOptions(cut < 0 ? args : args.slice(0, cut), shell);
    if (cut >= 0) shell.variables.set("@", args.slice(cut + 1));
    return SILENT;
  },
  shift: ([amount = "1"], { shell }) => {
    shell.variables.set("@", shell.variables.get("@")?.slice(Number(amount)) ?? [UNKNOWN]);
    return SILENT;
  },
  trap: (args, { shell }) => {
    const [action, signal] = parseOptions(args).operands;
    if (signal && action !== "-") shell.traps.push(action);
    return OPAQUE;
  },
  "continue break": () => ({ output: "", leaves: true }),
  "test [": (args, context, name) => evaluateTest(name === "[" ? args.slice(0, -1) : args, context),
});
