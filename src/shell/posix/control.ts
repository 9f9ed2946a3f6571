// Branches and loops. Every branch that may run is followed.
import { record } from "../launch.ts";
import { isKnown, searchIndex, UNKNOWN } from "../run.ts";
import {
  copyShell,
  type Position,
  type ShellOutcome,
  type ShellState,
  withStatus,
} from "../state.ts";
import { matchesWildcard } from "../../platform/wildcard.ts";
import { callIn, lookUp, setVariable, type Walk } from "./context.ts";
import type { Case, CompoundList, For, If, Select, Statement, While } from "./syntax.ts";
import { expandText, expandWord } from "./words.ts";

const MAX_ITEMS = 200;

export function absentIf({ absent }: ShellOutcome, success: boolean): string | undefined {
  return absent?.when === success ? absent.path : undefined;
}

export function withAbsent(position: Position, path: string | undefined): Position {
  return path ? { ...position, ifAbsent: [...position.ifAbsent.slice(-10), path] } : position;
}

/** The position of what runs only if `test` succeeded, or only if it failed. */
export function given(test: ShellOutcome, success: boolean, position: Position): Position {
  return withAbsent(position, absentIf(test, success));
}

/** The argument of an `exit`, as typed. */
export function exitCodeOf(node: Statement["command"] | undefined): string | undefined {
  if (node?.type === "BraceGroup") return exitCodeOf(node.body.commands.at(-1)?.command);
  if (node?.type !== "Command" || node.name?.value !== "exit") return undefined;
  return node.args[0]?.text ?? "";
}

export function followIf(node: If, context: Walk): ShellOutcome {
  const branches: [CompoundList, Position][] = [];
  let { position } = context;
  let leavesAbsent: string | undefined;
  for (const { clause, then } of [node, ...node.elif]) {
    const test = context.follow(clause, {
      ...context,
      position: withStatus(position, "condition"),
    });
    if (test.succeeds && branches.length === 0) return context.follow(then, context);
    position = { ...position, runsIf: "maybe" };
    if (test.succeeds !== false) branches.push([then, given(test, true, position)]);
    position = given(test, false, position);
    if (clause === node.clause && exitCodeOf(then.commands.at(-1)?.command) !== undefined) {
      leavesAbsent = absentIf(test, false);
    }
  }
  if (node.else && branches.length === 0) return context.follow(node.else, context);
  if (node.else) branches.push([node.else, position]);
  return { ...followBranches(branches, context), leavesAbsent };
}

export function followCase(node: Case, context: Walk): ShellOutcome {
  const word = expandText(node.word, context);
  const branches: [CompoundList, Position][] = [];
  for (const { pattern, body, terminator } of node.items) {
    const patterns = pattern.map((each) => expandText(each, context));
    const isPlain = isKnown(word) && patterns.every(isKnown) && (terminator ?? ";;") === ";;";
    if (isPlain && branches.length === 0) {
      if (patterns.some((each) => matchesWildcard(each, word))) {
        return context.follow(body, context);
      }
    } else branches.push([body, { ...context.position, runsIf: "maybe" }]);
  }
  return followBranches(branches, context);
}

/** Afterwards, what the branches changed in different ways is unknown. */
function followBranches(
  branches: readonly [CompoundList, Position][],
  context: Walk,
): ShellOutcome {
  const { tracer, shell } = context;
  const before = copyShell(shell, tracer);
  const outputs = branches.map(([body, position]) => {
    const own = copyShell(before, tracer);
    const { output } = context.follow(body, { ...context, shell: own, position });
    adoptChanges(shell, own, before);
    return output;
  });
  return { output: outputs.join("") };
}

function adoptChanges(shell: ShellState, branch: ShellState, before: ShellState): void {
  if (branch.cwd !== before.cwd) shell.cwd = shell.cwd === before.cwd ? branch.cwd : UNKNOWN;
  if (branch.exported !== before.exported) shell.exported = branch.exported;
  for (const [name, values] of branch.variables) {
    const old = before.variables.get(name);
    if (values === old) continue;
    shell.variables.set(name, shell.variables.get(name) === old ? values : [UNKNOWN]);
  }
  for (const [name, body] of branch.functions) shell.functions.set(name, body);
  shell.traps.push(...branch.traps);
}

export function followFor(node: For | Select, context: Walk): ShellOutcome {
  const { tracer: { trace, start }, shell } = context;
  const words = node.wordlist?.flatMap((word) => expandWord(word, context)) ??
    lookUp("@", context) ?? [UNKNOWN];
  // A lone command does to each match what it would do to the pattern, which says more.
  const [first, second] = node.body.commands;
  const keepsStar = !second && first?.command.type === "Command";
  const picksByContents = testsIn(node.body).some((test) => READS_CONTENTS.test(test));
  const items = words.flatMap((word) => {
    if (!trace.globs.has(word) || (keepsStar && /(^|\/)\*$/.test(word))) return word;
    if (picksByContents && /(^|\/)\*[^/]*$/.test(word)) return UNKNOWN;
    const matches = start.disk?.glob(word, shell.cwd) ?? [];
    return matches.length > 0 ? matches : word;
  });
  return repeat(sifted(items, node.body), context, (item, position) => {
    setVariable(shell, node.name.value, [item]);
    return context.follow(node.body, { ...context, position });
  });
}

/** `while read` is followed for each line of its input; any other loop, once. */
export function followWhile(node: While, context: Walk): ShellOutcome {
  const test = node.clause.commands[0]?.command;
  const { stdin } = context.position;
  const reads = test?.type === "Command" && test.name?.value === "read" && stdin !== undefined;
  if (spawnsWithoutEnd(node)) record(callIn(context), context.tracer, true);
  const lines = reads ? stdin.split("\n", MAX_ITEMS + 1).filter(Boolean) : [UNKNOWN];
  return repeat(sifted(lines, node.body), context, (line, position) => {
    const input = { ...context.position, stdin: reads ? line : stdin };
    context.follow(node.clause, { ...context, position: withStatus(input, "condition") });
    return context.follow(node.body, { ...context, position: { ...position, runsIf: "maybe" } });
  });
}

/** `while true; do work & done`, in which nothing waits. */
function spawnsWithoutEnd({ clause, body, kind }: While): boolean {
  const [{ command: test = undefined } = {}] = clause.commands;
  const endless = kind === "until" ? /^false$/ : /^(true|:)$/;
  return test?.type === "Command" && endless.test(test.name?.value ?? "") &&
    body.commands.length > 0 && body.commands.every(({ background }) => background);
}

const READS_CONTENTS = /^([ef]?grep|rg|cmp|diff|file|jq|git)$/;

/** The programs by which a loop's body picks among its items. A test of existence picks none. */
function testsIn({ commands }: CompoundList): string[] {
  return commands.flatMap(({ command }) => {
    if (command.type === "Case") return "case";
    if (command.type !== "If" && command.type !== "AndOr") return [];
    let test = command.type === "If" ? command.clause.commands[0]?.command : command;
    while (test?.type === "AndOr" || test?.type === "Pipeline") test = test.commands[0];
    if (test?.type === "TestCommand") {
      const { expression } = test;
      if (expression.type === "TestUnary") return [];
      return expression.type === "TestBinary" && expression.operator === "=~" ? "grep" : "test";
    }
    const name = test?.type === "Command" ? test.name?.value ?? "" : "";
    const compares = test?.type === "Command" && /^(\[|test)$/.test(name) && test.args.length > 3;
    return compares || READS_CONTENTS.test(name) ? name : [];
  });
}

/** Which of a search's results such a body goes on with cannot be known. */
function sifted(items: readonly string[], body: CompoundList): readonly string[] {
  if (testsIn(body).length === 0) return items;
  return items.map((item) => searchIndex(item) === undefined ? item : UNKNOWN);
}

function repeat(
  items: readonly string[],
  { tracer, shell, position }: Walk,
  round: (item: string, position: Position) => ShellOutcome,
): ShellOutcome {
  let output = "";
  for (const [i, item] of items.entries()) {
    const isLast = i === items.length - 1;
    const givesUp = !tracer.budget.iterate() || i === MAX_ITEMS;
    const status = isLast ? "decides" : shell.errexit ? "and" : "sequence";
    output += round(givesUp && !isLast ? UNKNOWN : item, withStatus(position, status)).output;
    if (givesUp) break;
  }
  return { output };
}
