import { launch, record } from "../launch.ts";
import { type Redirect, UNKNOWN } from "../run.ts";
import { OPAQUE, type ShellOutcome, SILENT } from "../state.ts";
import { callIn, lookUp, setVariable, type Walk } from "./context.ts";
import { withRedirects } from "./redirects.ts";
import type { Assignment, Command } from "./syntax.ts";
import { expandText, expandWord } from "./words.ts";

export function followCommand(node: Command, context: Walk): ShellOutcome {
  const { tracer, shell } = context;
  const argv = (node.name ? [node.name, ...node.args] : []).flatMap((word) => {
    if (word.type === "Word") return expandWord(word, context);
    const values = assignedValues(word, context);
    if (word.value.type === "Word") return `${word.name}=${values[0]}`;
    setVariable(shell, word.name, values);
    return word.name;
  });
  let assignments = shell.exported;
  for (const prefix of node.prefix) {
    if (prefix.type !== "Assignment") continue;
    const values = assignedValues(prefix, context);
    if (argv.length === 0) setVariable(shell, prefix.name, values);
    else assignments = new Map(assignments).set(prefix.name, values[0] ?? "");
    tracer.budget.step(0, assignments.size >> 6);
  }
  return withRedirects(node.redirects, context, (redirects, position) => {
    if (shell.functions.has(argv[0])) return call(argv, redirects, { ...context, position });
    if (argv.length === 0 && redirects.length === 0) return SILENT;
    return launch({ argv, cwd: shell.cwd, assignments, redirects, position }, tracer, shell);
  });
}

function assignedValues({ name, value, append, index }: Assignment, context: Walk): string[] {
  const before = append ? lookUp(name, context) : [];
  if (value.type === "ArrayValue") {
    return [...before ?? [], ...value.elements.flatMap((word) => expandWord(word, context))];
  }
  const text = expandText(value, context);
  return [index ? UNKNOWN : context.tracer.budget.text((before ?? [UNKNOWN]).join("") + text)];
}

/** A function is followed once: a call to itself is only noted. */
function call(argv: string[], redirects: Redirect[], context: Walk): ShellOutcome {
  const { tracer, shell, position } = context;
  const [name, ...args] = argv;
  if (position.calls.includes(name)) {
    const multiplies = position.forked && position.unbranched && args.length === 0;
    record(callIn(context, redirects, argv), tracer, multiplies);
    return OPAQUE;
  }
  if (redirects.length > 0) record(callIn(context, redirects), tracer);
  const outer = shell.variables.get("@") ?? [UNKNOWN];
  shell.variables.set("@", args);
  const calls = [...position.calls, name];
  const { shadowed } = shell;
  const own = shell.shadowed = new Map();
  const { output } = shell.functions.get(name)!(shell, { ...position, calls, forked: false });
  for (const [variable, values] of own) {
    if (values) shell.variables.set(variable, values);
    else shell.variables.delete(variable);
  }
  shell.shadowed = shadowed;
  shell.variables.set("@", outer);
  return { output };
}
