// The plain cases of `python -c`, `node -e` and their kin, and of such code on standard input.
import { record } from "../launch.ts";
import { parseOptions } from "../options.ts";
import { DOWNLOADED } from "../run.ts";
import { type CodeFollower, type Interpreter, locate, type Tracer } from "../state.ts";
import { semanticsFor } from "./calls.ts";
import { evaluate } from "./evaluate.ts";
import { tokenize } from "./tokens.ts";

const JAVASCRIPT = /^(node|nodejs|tsx|ts-node|deno|bun)$/;

const FORKS_FOREVER =
  /^(import os[;\s]{1,9})?(fork(\(\))? while (fork|1)|(loop|while ?\(1\)) ?\{ ?fork|while (True|1) ?:\s{0,9}os\.fork\(\)$)/;

export const follow: CodeFollower = (run, outer, tracer) => {
  const code = codeOf(run, tracer);
  if (!code) return;
  const { cwd, assignments } = run;
  // The name of the home folder is no part of what the code means to do.
  const position = { ...outer, code: code.replaceAll(tracer.start.home, "~") };
  const note = (name: string, multiplies?: boolean) =>
    record({ argv: [name], cwd, assignments, redirects: [], position }, tracer, multiplies);
  if (code.startsWith(DOWNLOADED)) note(DOWNLOADED);
  else if (FORKS_FOREVER.test(code.trim())) note("fork", true);
  else {
    const tokens = tokenize(tracer.budget.text(code), JAVASCRIPT.test(run.program));
    evaluate(tokens, semanticsFor(run, argumentsOf(run, code), position, tracer), tracer.budget);
  }
};

/** What follows the code, or the `-` that stands for it. */
function argumentsOf({ argv }: Interpreter, code: string): readonly string[] {
  const at = argv.findIndex((word) => word === code || word === "-");
  return at < 0 ? [] : argv.slice(at);
}

function codeOf(
  { program, argv, stdin, cwd }: Interpreter,
  { trace, start }: Tracer,
): string | undefined {
  const inline = program.startsWith("py")
    ? "-c"
    : program === "php"
    ? "-r"
    : "-e -E --eval --print";
  const isJavaScript = JAVASCRIPT.test(program);
  const args = argv.slice(1).map((arg) => isJavaScript && /^-pe?$/.test(arg) ? "-e" : arg);
  const options = parseOptions(args, `${inline} -m -W -X -r -M -I --require --import`, {
    leading: true,
  });
  // A filter of lines is mostly patterns, which would be taken for code.
  if (/^(perl|ruby)$/.test(program) && options.has("-p")) return undefined;
  // What follows a module's name is for that module.
  const isModule = program.startsWith("py") && args.find((arg) => /^-\w?[cm]$/.test(arg)) === "-m";
  if (options.has(inline) && !isModule) return options.values(inline).join("\n");
  if (options.has("-m --version -V -v --check -c")) return undefined;
  const [first = "-", ...rest] = options.operands;
  const operand = parseOptions(rest).operands[0];
  if (program === "deno" && first === "eval") return operand;
  const file = isJavaScript && first === "run" ? operand ?? "" : first;
  return file === "-" ? stdin : trace.files.get(locate(file, cwd, start));
}
