// Follows a POSIX script in the order in which a shell would run it.
import { record } from "../launch.ts";
import { MAX_DEPTH } from "../limits.ts";
import { type Bearing, type RunsIf, UNKNOWN } from "../run.ts";
import {
  copyShell,
  OPAQUE,
  type Position,
  type ShellOutcome,
  SILENT,
  withStatus,
} from "../state.ts";
import { callIn, type ShellContext, type Walk } from "./context.ts";
import {
  absentIf,
  exitCodeOf,
  followCase,
  followFor,
  followIf,
  followWhile,
  given,
  withAbsent,
} from "./control.ts";
import { withRedirects } from "./redirects.ts";
import { followCommand } from "./simple_command.ts";
import { type AndOr, type CompoundList, parse, type Pipeline } from "./syntax.ts";
import type { PipelineNode, Statement } from "./syntax.ts";
import { combine, evaluateBracketTest, negate } from "./tests.ts";
import { runSubstitutions } from "./words.ts";

type List = { readonly commands: readonly Statement[] };

/** Syntax errors are passed over: a shell runs what comes before one, so what was read is judged. */
export function followScript(source: string, place: ShellContext): ShellOutcome {
  const { budget } = place.tracer;
  // The parser reads the text anew for each level, so hopeless depth is turned away before it.
  if (opensMoreThan(10 * MAX_DEPTH, budget.text(source))) budget.step(Infinity);
  return followToExit(parse(source), { ...place, follow: followList, substitute });
}

function opensMoreThan(limit: number, source: string): boolean {
  let open = 0;
  for (let at = source.indexOf("$("); at >= 0 && at < source.length && open <= limit; at++) {
    if (source[at] === ")") open = Math.max(open - 1, 0);
    else if (source[at] === "(" && source[at - 1] === "$") open++;
  }
  return open > limit;
}

function followToExit(list: List, context: Walk): ShellOutcome {
  const { output } = followList(list, context);
  const { depth } = context.position;
  const position = { ...withStatus(context.position, "sequence"), depth: depth + 1 };
  for (const trap of context.shell.traps.splice(0)) followScript(trap, { ...context, position });
  return { output };
}

function followList({ commands }: List, outer: Walk): ShellOutcome {
  let context = outer;
  let output = "";
  let last = SILENT;
  for (const [i, { command, background }] of commands.entries()) {
    if (background) {
      const position = { ...withStatus(context.position, "background"), forked: true };
      last = follow(command, inSubshell({ ...context, position }));
    } else {
      const status = statusInList(command, commands[i + 1], context);
      last = follow(command, { ...context, position: withStatus(context.position, status) });
    }
    output += last.output;
    goOnAfterFailedChange(command, context);
    if (last.leaves) break;
    if (last.leavesAbsent && !background) {
      context = { ...context, position: withAbsent(context.position, last.leavesAbsent) };
    }
  }
  return { ...last, output, leavesAbsent: undefined };
}

/** Unless the script deals with the failure of a `cd`, its next command runs where it was. */
function goOnAfterFailedChange(command: Statement["command"], { shell, position }: Walk): void {
  const isHandled = position.status === "condition" ||
    (command.type === "AndOr"
      ? command.operators.includes("||") && !isMessage(command.commands.at(-1)!)
      : shell.errexit);
  if (!isHandled) shell.cwd = shell.stranded ?? shell.cwd;
  shell.stranded = undefined;
}

function statusInList(own: Statement["command"], next: Statement | undefined, context: Walk) {
  if (!next || /^(\$\?|)$/.test(exitCodeOf(next.command) ?? "none")) return "decides";
  // `set -e` does not apply to the early parts of an `&&` list.
  return context.shell.errexit && own.type !== "AndOr" ? "and" : "sequence";
}

function follow(node: PipelineNode | AndOr | CompoundList, outer: Walk): ShellOutcome {
  const depth = outer.position.depth + 1;
  outer.tracer.budget.step(depth);
  const context = { ...outer, position: { ...outer.position, depth } };
  const { tracer, shell } = context;
  switch (node.type) {
    case "Command":
      return followCommand(node, context);
    case "AndOr":
      return followAndOr(node, context);
    case "Pipeline":
      return followPipeline(node, context);
    case "CompoundList":
      return followList(node, context);
    case "BraceGroup":
    case "ArithmeticFor":
      return followList(node.body, context);
    case "Subshell":
      return followToExit(node.body, inSubshell(context));
    case "Coproc":
      return follow(node.body, inSubshell(context));
    case "Redirected":
      return withRedirects(node.redirects, context, (redirects, position) => {
        if (redirects.length > 0) record(callIn({ ...context, position }, redirects), tracer);
        return follow(node.command, { ...context, position });
      });
    case "If":
      return followIf(node, context);
    case "Case":
      return followCase(node, context);
    case "For":
    case "Select":
      return followFor(node, context);
    case "While":
      return followWhile(node, context);
    case "Function":
      shell.functions.set(node.name.value, (shell, caller) => {
        const position = { ...caller, unbranched: isStraight(node.body) };
        return follow(node.body, { ...context, shell, position });
      });
      return SILENT;
    case "TestCommand":
      return evaluateBracketTest(node.expression, context);
    case "ArithmeticCommand":
      runSubstitutions(node, context);
      return SILENT;
  }
}

function isStraight(node: PipelineNode | CompoundList): boolean {
  return (node.type === "BraceGroup" || node.type === "Subshell") &&
    node.body.commands.every(({ command }) => /^(Command|Pipeline|Subshell)$/.test(command.type));
}

function followAndOr({ commands, operators }: AndOr, context: Walk): ShellOutcome {
  // `|| exit 1` passes a failure on.
  const lastOr = operators.findLastIndex((operator, i) =>
    operator === "||" && (exitCodeOf(commands[i + 1]) ?? "0") === "0"
  );
  let [output, last, position] = ["", SILENT, context.position];
  let leavesAbsent: string | undefined;
  for (const [i, command] of commands.entries()) {
    const onSuccess = operators[i - 1] === "&&";
    if (i > 0 && last.succeeds === !onSuccess) continue;
    const isCertain = i === 0 || last.succeeds === onSuccess;
    if (i > 0) {
      const base = operators[i - 2] === operators[i - 1] ? position : context.position;
      const own: RunsIf = onSuccess ? "success" : "failure";
      const runsIf = onSuccess && base.runsIf !== "always" ? base.runsIf : own;
      position = { ...given(last, onSuccess, base), runsIf };
    }
    if (i === operators.length && exitCodeOf(command) !== undefined) {
      leavesAbsent = absentIf(last, !onSuccess);
    }
    const status: Bearing = i <= lastOr ? "or" : i < operators.length ? "and" : "decides";
    // What is done only after a failure, such as `|| cd ..`, is not taken to have happened.
    const own = i > 0 && !onSuccess && !isCertain ? inSubshell(context) : context;
    const outcome = follow(command, { ...own, position: withStatus(position, status) });
    if (own === context) output += outcome.output;
    if (isCertain) last = outcome;
    // In `test && echo … || other`, only the test can have failed.
    else if (onSuccess && isMessage(command)) last = { output: "", absent: last.absent };
    else last = combine(last, outcome, onSuccess);
  }
  return { ...last, output, leavesAbsent };
}

function isMessage(node: PipelineNode): boolean {
  return node.type === "Command" && /^(echo|printf|true|:)$/.test(node.name?.value ?? "");
}

function followPipeline({ commands, prefixes }: Pipeline, context: Walk): ShellOutcome {
  const isNegated = prefixes.filter(({ type }) => type === "Negation").length % 2 === 1;
  const whole = isNegated ? withStatus(context.position, "negation") : context.position;
  const { shell: { pipefail }, tracer: { trace: { runs } } } = context;
  let { stdin, upstream } = whole;
  let outcome = SILENT;
  for (const [i, command] of commands.entries()) {
    if (commands.length === 1) outcome = follow(command, { ...context, position: whole });
    else {
      const isLast = i === commands.length - 1;
      const position: Position = {
        ...withStatus(whole, pipefail ? "and" : isLast ? "decides" : "pipe"),
        ...{ stdin, upstream, forked: true, stdout: isLast ? whole.stdout : "pipe" },
      };
      outcome = { output: follow(command, inSubshell({ ...context, position })).output };
      [stdin, upstream] = [outcome.output, runs.at(-1)];
    }
  }
  return isNegated ? negate(outcome) : outcome;
}

function inSubshell(context: Walk): Walk {
  return { ...context, shell: copyShell(context.shell, context.tracer) };
}

const substitute: Walk["substitute"] = (script, context, stdin = context.position.stdin) => {
  if (!script) return OPAQUE;
  const outer = withStatus(context.position, "substitution");
  const position: Position = { ...outer, stdin, stdout: "captured" };
  const { output } = followToExit(script, inSubshell({ ...context, position }));
  // `$(<file)` runs no program, and gives the file's text.
  const [only] = script.commands;
  const isBare = only?.command.type === "Command" && !only.command.name;
  return { output: isBare && !output ? UNKNOWN : output };
};
